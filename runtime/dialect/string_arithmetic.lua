-- The metamethods of strings, unless a script gives its own. LuaJIT calls one for a string that it cannot read as
-- a number, which MoonSharp still may: "1,000", "(5)", "5-".
local errors = require "dialect.errors"
local native = require "dialect.native"

local type, getmetatable = type, getmetatable

local OPERATIONS = {
    __add = function(a, b) return a + b end,
    __sub = function(a, b) return a - b end,
    __mul = function(a, b) return a * b end,
    __div = function(a, b) return a / b end,
    __mod = function(a, b) return a % b end,
    __pow = function(a, b) return a ^ b end,
    __unm = function(a) return -a end,
}

---@param value any
---@return number
local function operand(value)
    if type(value) == "number" then return value end
    return type(value) == "string" and native.parse_number(value)
        or errors.raise("attempt to perform arithmetic on a %s value", type(value))
end

---@type table<string, fun(a: any, b: any): any>
local string_arithmetic = {}

for name, operation in pairs(OPERATIONS) do
    string_arithmetic[name] = function(a, b)
        -- A string on the left is asked first, but must not hide a table's metamethod.
        local real = type(b) == "table" and getmetatable(b)
        if real and real[name] then return (real[name](a, b)) end
        return (operation(operand(a), operand(b)))
    end
end

return string_arithmetic
