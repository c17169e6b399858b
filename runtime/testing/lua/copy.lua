-- Carries a value from a battle's Lua state to a test's. Tables keep their order, their sharing and their cycles.
-- Copying runs no metamethod and leaves no trace that the mod could see.
local budget = require "dialect.budget"
local buffer = require "string.buffer"
local locals = require "dialect.locals"
local objects = require "dialect.objects"
local tables = require "dialect.tables"

local ROW_SIZE = 3

local copy = {}

---@class Found
---@field opens_objects boolean
---@field [any] table the tables so far in order, and the place of each table or opened object

---@param object Wrapper
---@return table properties among which any object is text
local function properties_of(object)
    local properties = tables.new()
    for _, property in ipairs(require("script.tools.describe").properties(object)) do
        local value = property.get()
        local class = type(value) == "table" and objects.class_of(value)
        tables.set(properties, property.name, class and "<" .. class.name .. ">" or value)
    end
    return properties
end

---@param value any
---@param found Found
---@return any packed in which a table is its place, in braces
local function pack_value(value, found)
    local kind = type(value)
    if kind == "function" or kind == "thread" then return "<" .. kind .. ">" end
    if kind ~= "table" then return value end
    local class = objects.class_of(value)
    if class and not found.opens_objects then return "<" .. class.name .. ">" end
    if not found[value] then
        found[value], found[#found + 1] = { #found + 1 }, class and properties_of(value) or value
    end
    return found[value]
end

---@param script Script
---@param name string
---@return any value of the global, or if there is none, of the local at the top level of the script's file
local function read_variable(script, name)
    local value = rawget(script.globals, name)
    if value ~= nil then return value end
    local variable = locals.find(locals.of_file(script, script.file), name)
    return variable and variable.get()
end

---@param script Script
---@param name string
---@param opens_objects boolean whether an engine object becomes a table of its properties
---@return string packed rows of a table's place, a key and a value
function copy.pack_variable(script, name, opens_objects)
    local found = { tables.adopt { (read_variable(script, name)) }, opens_objects = opens_objects }
    local rows, place = {}, 1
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
