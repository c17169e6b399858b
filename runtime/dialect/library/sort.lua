-- A merge sort: ties keep their order, and a comparator that contradicts itself can do no harm.
local budget = require "dialect.budget"
local errors = require "dialect.errors"

local min = math.min

---Merges from[left..middle - 1] with from[middle..last] into the same places of `to`.
---@param from any[]
---@param to any[]
---@param left integer
---@param middle integer
---@param last integer
---@param precedes fun(a: any, b: any): any
local function merge(from, to, left, middle, last, precedes)
    local right = middle
    for i = left, last do
        local a, b = from[left], from[right]
        if right <= last and (left == middle or precedes(b, a)) then
            -- MoonSharp asks both ways, and so refuses `<=` where there are ties.
            if left < middle and precedes(a, b) then errors.raise("invalid order function for sorting") end
            to[i], right = b, right + 1
        else
            to[i], left = a, left + 1
        end
    end
end

---@param items any[]
---@param count integer
---@param precedes fun(a: any, b: any): any
---@return any[] sorted which may be another table
return function(items, count, precedes)
    local spare, width = {}, 1
    while width < count do
        budget.spend(count)
        for left = 1, count, 2 * width do
            merge(items, spare, left, min(left + width, count + 1), min(left + 2 * width - 1, count), precedes)
        end
        items, spare, width = spare, items, 2 * width
    end
    return items
end
