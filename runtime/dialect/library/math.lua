local foreign = require "dialect.foreign"
local native = require "dialect.native"
local operators = require "dialect.operators"
local running = require "dialect.running"
local values = require "dialect.values"

local floor, log, min, max, pi = math.floor, math.log, math.min, math.max, math.pi
local check_number, check_integer, power = values.check_number, values.check_integer, operators.power

local library = { pi = pi, huge = 1.7976931348623157e308 }

for _, name in ipairs {
    "abs", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "frexp", "ldexp",
    "sin", "sinh", "sqrt", "tan", "tanh",
} do
    library[name] = math[name]
end

---LuaJIT's min and max treat NaN and signed zeroes by the order of their operands, which a trace may swap.
---@param name string
---@param pick fun(a: number, b: number): number
---@return number
local function extreme(name, pick, a, b)
    a, b = check_number(a, 1, name), check_number(b, 2, name)
    if a ~= a or b ~= b then return 0 / 0 end
    return pick(a, b) + 0
end

---@param name string
---@param pick fun(a: number, b: number): number
---@param result number
---@param ... any
---@return number
local function extreme_of_many(name, pick, result, ...)
    local numbers = { ... }
    for i = 1, select("#", ...) do result = extreme(name, pick, result, check_number(numbers[i], i + 4, name)) end
    return result
end

--- The corners of a box are the usual case, and a loop here would give each caller a side trace.
---@param name string
---@param pick fun(a: number, b: number): number
---@param a any
---@param b any
---@param c any
---@param d any
---@param ... any
---@return number
local function extreme_of_all(name, pick, a, b, c, d, ...)
    local result = extreme(name, pick, extreme(name, pick, a, b), check_number(c, 3, name))
    if d == nil then return result end
    result = extreme(name, pick, result, check_number(d, 4, name))
    if select("#", ...) == 0 then return result end
    return (extreme_of_many(name, pick, result, ...))
end

---@param a any
---@param b any
---@param c any
---@param ... any
---@return number
function library.min(a, b, c, ...)
    if c == nil then return (extreme("min", min, a, b or a)) end
    return (extreme_of_all("min", min, a, b, c, ...))
end

---@param a any
---@param b any
---@param c any
---@param ... any
---@return number
function library.max(a, b, c, ...)
    if c == nil then return (extreme("max", max, a, b or a)) end
    return (extreme_of_all("max", max, a, b, c, ...))
end

---@param x any
---@return number
function library.deg(x)
    return check_number(x, 1, "deg") * 180 / pi
end

---@param x any
---@return number
function library.rad(x)
    return check_number(x, 1, "rad") * pi / 180
end

---@param x any
---@param base any
---@return number
function library.log(x, base)
    local natural = log(check_number(x, 1, "log"))
    return base == nil and natural or natural / log(check_number(base, 2, "log"))
end

function library.pow(a, b)
    return (power(check_number(a, 1, "pow"), check_number(b, 2, "pow")))
end

---@param a any
---@param b any
---@return number
function library.fmod(a, b)
    return (foreign.remainder(check_number(a, 1, "fmod"), check_number(b, 2, "fmod")))
end

---@param x any
---@return number, number
function library.modf(x)
    x = check_number(x, 1, "modf")
    return floor(x), x - floor(x)
end

-- L'Ecuyer's combination of two multiplicative generators. Every product is exact in a double, so the
-- interpreter and compiled code agree, and neither has to leave Lua.
local MULTIPLIER1, MODULUS1, MULTIPLIER2, MODULUS2 = 40014, 2147483563, 40692, 2147483399
local INVERSE1, INVERSE2 = 1 / MODULUS1, 1 / MODULUS2

---@return number unit from 0 up to, but not including, 1
local function next_unit()
    local script = running.script
    local seed1, seed2 = script.seed1 * MULTIPLIER1, script.seed2 * MULTIPLIER2
    seed1, seed2 = seed1 - floor(seed1 * INVERSE1) * MODULUS1, seed2 - floor(seed2 * INVERSE2) * MODULUS2
    script.seed1, script.seed2 = seed1, seed2
    return (seed1 - seed2) * INVERSE1 % 1
end

---@param low any
---@param high any
---@return number
function library.random(low, high)
    if low == nil and high == nil then return (next_unit()) end
    low, high = check_integer(low, 1, "random"), high == nil and 1 or check_integer(high, 2, "random")
    if low > high then low, high = high, low end
    return low + floor(next_unit() * (high - low + 1))
end

---@param seed any
function library.randomseed(seed)
    running.script.seed1, running.script.seed2 = native.seeds(check_number(seed, 1, "randomseed"))
end

return library
