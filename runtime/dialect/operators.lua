-- The operators that emitted code cannot leave to LuaJIT.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local foreign = require "dialect.foreign"
local metatables = require "dialect.metatables"
local text = require "dialect.text"
local values = require "dialect.values"

local type, floor, abs = type, math.floor, math.abs
local compare_text, find_metamethod, number_text = text.compare, metatables.find, values.number_text
local remainder, spend_bulk = foreign.remainder, budget.spend_bulk

local LONGEST_UNCHARGED = 256
local LARGEST_EXACT = 2 ^ 52

local operators = { length = values.length }

---Prepares an operand of `..`. A whole number stays as it is, since LuaJIT writes it the same way.
---@param value any
---@return any
local function operand_text(value)
    local kind = type(value)
    if kind == "string" then
        if #value > LONGEST_UNCHARGED then spend_bulk(#value) end
    elseif kind == "number" then
        if value ~= floor(value) or abs(value) >= 1e14 then return (number_text(value)) end
        return value + 0 -- which makes a negative zero positive
    end
    return value
end
operators.text = operand_text

---@param a any
---@param b any
---@return any
function operators.concat(a, b)
    if type(a) == "table" or type(b) == "table" then return a .. b end
    return operand_text(a) .. operand_text(b)
end

---@param a any
---@param b any
---@param name string
---@return any
local function either_metamethod(a, b, name)
    return find_metamethod(a, name) or find_metamethod(b, name)
end

---@param a any
---@param b any
local function refuse_order(a, b)
    local a_type, b_type = values.type(a), values.type(b)
    if a_type == b_type then errors.raise("attempt to compare two %s values", a_type) end
    errors.raise("attempt to compare %s with %s", a_type, b_type)
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
    local a_type, b_type = type(a), type(b)
    if a_type == "number" and b_type == "number" then return a < b end
    if a_type == "string" and b_type == "string" then return compare_text(a, b) < 0 end
    return not not (either_metamethod(a, b, "__lt") or refuse_order)(a, b)
end

---@param a any
---@param b any
---@return boolean
local function less_equal(a, b)
    local a_type, b_type = type(a), type(b)
    if a_type == "number" and b_type == "number" then return a <= b end
    if a_type == "string" and b_type == "string" then return compare_text(a, b) <= 0 end
    local handler = either_metamethod(a, b, "__le")
    if handler then return not not handler(a, b) end
    return not (either_metamethod(b, a, "__lt") or refuse_order(a, b))(b, a)
end

operators.less, operators.less_equal = less, less_equal

---@param a any
---@param b any
---@return boolean
function operators.greater(a, b)
    return (less(b, a))
end

---@param a any
---@param b any
---@return boolean
function operators.greater_equal(a, b)
    return (less_equal(b, a))
end

---The IEEE remainder, plus the divisor if that is negative. For most whole divisors Lua's own rule agrees.
---@param a any
---@param b any
---@return any
function operators.modulo(a, b)
    if type(a) ~= "number" or type(b) ~= "number" then return a % b end
    if b > 0 and b == floor(b) and b + abs(a) < LARGEST_EXACT then return a % b end
    local result = remainder(a, b)
    return result < 0 and result + b or result + 0
end

---A trace squares by multiplying, where the interpreter calls pow, whose last bit sometimes differs.
---@param a any
---@param b any
---@return any
function operators.power(a, b)
    if b == 2 and type(a) == "number" then return a * a end
    return a ^ b
end

return operators
