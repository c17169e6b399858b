-- The table library. It honours __len, but reads and writes elements raw.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local helpers = require "dialect.helpers"
local operators = require "dialect.operators"
local order = require "dialect.order"
local sort = require "dialect.library.sort"
local values = require "dialect.values"

local type, select, rawget, rawset, getmetatable = type, select, rawget, rawset, getmetatable
local concat, unpack = table.concat, unpack
local plain, order_set, spend, spend_bulk = order.plain, order.set, budget.spend, budget.spend_bulk
local check_integer, list = values.check_integer, helpers["\255list"]

local MOST_RESULTS = 8000 -- LuaJIT refuses more

local library = {}

---@param t any
---@param name string
---@return integer
local function length_of(t, name)
    if getmetatable(t) == plain then return #t end
    values.check_table(t, 1, name)
    local length = check_integer(values.length(t), 1, name)
    return length > 0 and length or 0
end

---Copies elements one place up (`step` -1) or down (1), overwriting from `first` to `last`.
---@param t table
---@param first integer
---@param last integer
---@param step integer
local function shift_any(t, first, last, step)
    spend((last - first) * step + 1)
    for i = first, last, step do order_set(t, i, (rawget(t, i + step))) end
end

-- A nil third argument counts as absent, so insert(t, 1, nil) appends 1.
---@param t any
---@param position any
---@param value any
---@return table
function library.insert(t, position, value)
    local length = length_of(t, "insert")
    local is_plain = getmetatable(t) == plain
    if value == nil then
        if is_plain then rawset(t, length + 1, position) else order_set(t, length + 1, position) end
        return t
    end
    position = check_integer(position, 2, "insert")
    if position < 1 or position > length + 1 then
        errors.raise("bad argument #2 to 'insert' (position out of bounds)")
    end
    if not is_plain then
        shift_any(t, length + 1, position + 1, -1)
    elseif position <= length then
        spend_bulk(length - position)
        rawset(t, length + 1, t[length])
        for i = length, position + 1, -1 do t[i] = t[i - 1] end
    end
    order_set(t, position, value)
    return t
end

---@param t any
---@param position any
---@return any
function library.remove(t, position)
    local length = length_of(t, "remove")
    if position == nil and length == 0 then return nil end
    position = position == nil and length or check_integer(position, 2, "remove")
    if position < 1 or position > length then errors.raise("bad argument #1 to 'remove' (position out of bounds)") end
    local removed = rawget(t, position)
    if getmetatable(t) ~= plain then
        shift_any(t, position, length - 1, 1)
        order_set(t, length, nil)
        return removed
    end
    if position < length then
        spend_bulk(length - position)
        for i = position, length - 1 do t[i] = t[i + 1] end
    end
    t[length] = nil
    return removed
end

---@param t table
---@param first integer
---@param last integer
---@return string[]
local function to_strings(t, first, last)
    local strings = {}
    for i = first, last do
        local value = rawget(t, i)
        if type(value) ~= "string" and type(value) ~= "number" then
            errors.raise("invalid value (%s) at index %d in table for 'concat'", values.type(value), i)
        end
        strings[i] = values.tostring(value)
    end
    spend(4 * (last - first))
    return strings
end

---@param t any
---@param separator any
---@param first any
---@param last any
---@return string
function library.concat(t, separator, first, last)
    local length = length_of(t, "concat")
    separator = separator == nil and "" or values.check_string(separator, 2, "concat")
    first = first == nil and 1 or check_integer(first, 3, "concat")
    last = last == nil and length or check_integer(last, 4, "concat")
    if first > last then return "" end
    local bytes, are_strings = 0, true
    for i = first, last do
        local value = rawget(t, i)
        if type(value) == "string" then bytes = bytes + #value else are_strings = false end
        if value == nil then break end
    end
    if not are_strings then t = to_strings(t, first, last) end
    bytes = bytes + (last - first) * #separator
    spend_bulk(4 * (last - first))
    budget.spend_on_string(bytes)
    return (concat(t, separator, first, last))
end

---@param t any
---@param first any
---@param last any
---@return any ...
function library.unpack(t, first, last)
    local length = length_of(t, "unpack")
    first = first == nil and 1 or check_integer(first, 2, "unpack")
    last = last == nil and length or check_integer(last, 3, "unpack")
    -- LuaJIT's unpack ends a trace, so the usual sizes do without it.
    local more = last - first
    if more < 0 then return nil end -- one value, as in MoonSharp
    local a, b, c, d = rawget(t, first), rawget(t, first + 1), rawget(t, first + 2), rawget(t, first + 3)
    if more == 0 then return a end
    if more == 1 then return a, b end
    if more == 2 then return a, b, c end
    if more == 3 then return a, b, c, d end
    spend_bulk(more < MOST_RESULTS and 4 * more or 0)
    return values.results(unpack(t, first, last))
end

---@param ... any
---@return table
function library.pack(...)
    local count = select("#", ...)
    local t = list({ ... }, count)
    t.n = count
    return t
end

---@param t any
---@param comparator any
---@return table
function library.sort(t, comparator)
    local length = length_of(t, "sort")
    comparator = comparator or operators.less
    if type(comparator) ~= "function" then values.bad_argument(comparator, 2, "sort", "function") end
    spend(length)
    local items = {}
    for i = 1, length do items[i] = rawget(t, i) end
    items = sort(items, length, comparator)
    for i = 1, length do order_set(t, i, items[i]) end
    return t
end

return library
