-- A mod's tables, for engine code. All of this is raw: it calls no metamethod. Read them with rawget.
local budget = require "dialect.budget"
local metatables = require "dialect.metatables"
local order = require "dialect.order"

local type, setmetatable = type, setmetatable
local plain, order_set, order_next, copied = order.plain, order.set, order.next, metatables.copied

local tables = { next = order_next, length = order.length, metatable = metatables.get }

---@return table
function tables.new()
    return (setmetatable({}, plain))
end

---@generic T: table
---@param list T whose keys are 1 to n, with no gap
---@return T list
function tables.adopt(list)
    return (setmetatable(list, plain))
end

---Adopts a table of string keys, in alphabetical order.
---@generic T: table
---@param fields T
---@return T fields
function tables.adopt_fields(fields)
    local names = {}
    for name in pairs(fields) do names[#names + 1] = name end
    table.sort(names)
    if #names > 0 then rawset(fields, "\255", table.concat(names, "\255") .. "\255") end
    return (setmetatable(fields, plain))
end

---@param t table
---@param key any
---@param value any
local function set(t, key, value)
    order_set(t, key, value)
    if type(key) == "string" and copied[key] then metatables.refresh(t) end
end
tables.set = set

---@param t table
---@param from table
function tables.update(t, from)
    for key, value in order_next, from do
        budget.spend(4)
        set(t, key, value)
    end
end

---@param t table
---@return table copy shallow, and without a metatable
function tables.copy(t)
    local copy, layout = {}, order.of(t)
    if type(layout) == "table" then
        tables.update(setmetatable(copy, plain), t)
        return copy
    end
    budget.spend(#t + #(layout or ""))
    for key, value in order_next, t do copy[key] = value end
    copy["\255"] = layout
    return (setmetatable(copy, plain))
end

return tables
