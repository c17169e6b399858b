-- Carries a value from a battle's Lua state to a test's. Tables keep their order, their sharing and their cycles.
-- Copying runs no metamethod and leaves no trace that the mod could see.
local budget = require "dialect.budget"
local buffer = require "string.buffer"
local objects = require "dialect.objects"
local tables = require "dialect.tables"

local ROW_SIZE = 3

local copy = {}

---@param value any
---@param found table[] the tables so far, and the place of each
---@return any packed in which a table is its place, in braces
local function pack_value(value, found)
    local kind = type(value)
    if kind == "function" or kind == "thread" then return "<" .. kind .. ">" end
    if kind ~= "table" then return value end
    local class = objects.class_of(value)
    if class then return "<" .. class.name .. ">" end
    if not found[value] then found[value], found[#found + 1] = { #found + 1 }, value end
    return found[value]
end

---@param script Script
---@param name string
---@return string packed rows of a table's place, a key and a value
function copy.pack_variable(script, name)
    local found, rows, place = { tables.adopt { (rawget(script.globals, name)) } }, {}, 1
    while found[place] do
        for key, value in tables.next, found[place] do
            budget.spend(ROW_SIZE)
            local count = #rows
            rows[count + 1], rows[count + 2], rows[count + 3] = place, pack_value(key, found), pack_value(value, found)
        end
        place = place + 1
    end
    return (buffer.encode(rows))
end

---@param packed string
---@return any
function copy.unpack(packed)
    local rows, made = buffer.decode(packed) --[[@as table]], { tables.new() }
    budget.spend(#rows)
    local function unpack_value(value)
        if type(value) ~= "table" then return value end
        made[value[1]] = made[value[1]] or tables.new()
        return made[value[1]]
    end
    for row = 1, #rows, ROW_SIZE do
        tables.set(made[rows[row]], unpack_value(rows[row + 1]), unpack_value(rows[row + 2]))
    end
    return (rawget(made[1], 1))
end

return copy
