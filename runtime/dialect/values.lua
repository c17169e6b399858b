-- Values as a mod sees them, and the checks that the library makes of its arguments.
local ffi = require "ffi"
local errors = require "dialect.errors"
local foreign = require "dialect.foreign"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local order = require "dialect.order"
local text = require "dialect.text"

local type, getmetatable, tonumber, tostring, select = type, getmetatable, tonumber, tostring, select
local floor, ceil, abs, huge, byte, format = math.floor, math.ceil, math.abs, math.huge, string.byte, string.format
local plain, find_metamethod, text_length = order.plain, metatables.find, text.length

local NUMBER_TEXT_SIZE = 32
local POINT, ZERO, NINE = byte(".09", 1, 3)
local LARGEST_POSITION = 2 ^ 31

local values = { to_utf8 = native.to_utf8, from_utf8 = native.from_utf8 }

---@param value any
---@return string
local function type_of(value)
    local name = type(value)
    if name ~= "table" then return name end
    local real = getmetatable(value)
    return real and real.methods and "userdata" or "table"
end
values.type = type_of

local number_buffer = ffi.new("char[?]", NUMBER_TEXT_SIZE)

---@param number number
---@return string
local function number_text(number)
    local size = abs(number)
    if size < 1e14 and number == floor(number) then return number == 0 and "0" or tostring(number) end
    if size < 1e14 and size >= 1e-4 then return (format("%.15g", number)) end
    return (ffi.string(number_buffer, foreign.number_text(number, number_buffer)))
end
values.number_text = number_text

-- Numbers given out in order of asking stand in for addresses, which differ from run to run.
local serials, serial_count = setmetatable({}, { __mode = "k" }), 0

---@param value table|function|thread
---@return string
local function identify(value)
    if not serials[value] then
        serial_count = serial_count + 1
        serials[value] = serial_count
    end
    return (format("%s: %08X", type(value), serials[value]))
end

---@param value any
---@return any text a string, unless a __tostring metamethod gives nil
function values.tostring(value)
    local kind = type_of(value)
    if kind == "string" then return value end
    if kind == "number" then return (number_text(value)) end
    if kind == "nil" or kind == "boolean" then return (tostring(value)) end
    if kind == "userdata" then
        local class = getmetatable(value)
        return class.tostring and class.tostring(value) or class.name
    end
    local handler = find_metamethod(value, "__tostring")
    if not handler then return (identify(value)) end
    local result = handler(value)
    if result ~= nil and type(result) ~= "string" then errors.raise("'tostring' must return a string") end
    return result
end

---The # operator.
---@param value any
---@return any
function values.length(value)
    if getmetatable(value) == plain then return #value end
    local kind = type_of(value)
    if kind == "string" then return (text_length(value)) end
    if kind ~= "table" then errors.raise("attempt to get length of a %s value", kind) end
    local handler = find_metamethod(value, "__len")
    if handler then return (handler(value)) end
    return (order.length(value))
end

local function no_result() end

---@param a any
---@return any
local function one_result(a)
    return a
end

---@param a any
---@param b any
---@return any, any
local function two_results(a, b)
    return a, b
end

---Returns its arguments. `return results(f())` keeps the caller's frame while f runs.
---
---A trace that starts at a function cannot end by returning from a vararg or built-in function that it has
---tail-called. LuaJIT would blacklist the caller, so the usual counts leave through a function of fixed arity.
---@param ... any
---@return any ...
function values.results(...)
    local count = select("#", ...)
    if count == 1 then return one_result(...) end
    if count == 0 then return no_result() end
    if count == 2 then return two_results(...) end
    return ...
end

---@param value any
---@param position integer
---@param name string of the function
---@param expected string
---@return any nothing
local function bad_argument(value, position, name, expected)
    errors.raise("bad argument #%d to '%s' (%s expected, got %s)", position, name, expected, type_of(value))
end
values.bad_argument = bad_argument

---@param value any
---@param position integer
---@param name string
function values.check_table(value, position, name)
    if getmetatable(value) ~= plain and type_of(value) ~= "table" then bad_argument(value, position, name, "table") end
end

---@param value any
---@param position integer
---@param name string
---@return string
function values.check_string(value, position, name)
    if type(value) == "string" then return value end
    if type(value) ~= "number" then bad_argument(value, position, name, "string") end
    return (number_text(value))
end

---LuaJIT reads a decimal the same way, and within a trace. Its other numerals start with a sign, a letter, 0x or 0b.
---@param s string
---@return number?
local function parse_number(s)
    local first = byte(s, 1) or 0
    local is_decimal = first > ZERO and first <= NINE or first == ZERO and (#s == 1 or byte(s, 2) == POINT)
    local number = is_decimal and #s < NUMBER_TEXT_SIZE and tonumber(s)
    if number and number < huge then return number end
    return (native.parse_number(s))
end
values.parse_number = parse_number

---@param value any
---@param position integer
---@param name string
---@return number
local function check_number(value, position, name)
    if type(value) == "number" then return value end
    return type(value) == "string" and parse_number(value) or bad_argument(value, position, name, "number")
end
values.check_number = check_number

---Truncates. The result is never NaN or infinite, so it can bound a loop.
---@param value any
---@param position integer
---@param name string
---@return integer
function values.check_integer(value, position, name)
    local number = type(value) == "number" and value or check_number(value, position, name)
    if number >= 0 then return number < LARGEST_POSITION and floor(number) or LARGEST_POSITION end
    return number > -LARGEST_POSITION and ceil(number) + 0 or -LARGEST_POSITION
end

return values
