local foreign = require "dialect.foreign"
local native = require "dialect.native"
local running = require "dialect.running"
local values = require "dialect.values"

local floor, log, pi, check_number, check_integer = math.floor, math.log, math.pi, values.check_number, values.check_integer

local library = { pi = pi, huge = 1.7976931348623157e308 }

for _, name in ipairs {
    "abs", "acos", "asin", "atan", "atan2", "ceil", "cos", "cosh", "exp", "floor", "frexp", "ldexp", "max", "min",
    "pow", "sin", "sinh", "sqrt", "tan", "tanh",
} do
    library[name] = math[name]
end

function library.deg(x)
    return check_number(x, 1, "deg") * 180 / pi
end

function library.rad(x)
    return check_number(x, 1, "rad") * pi / 180
end

function library.log(x, base)
    local natural = log(check_number(x, 1, "log"))
    return base == nil and natural or natural / log(check_number(base, 2, "log"))
end

function library.fmod(a, b)
    return (foreign.remainder(check_number(a, 1, "fmod"), check_number(b, 2, "fmod")))
end

function library.modf(x)
    x = check_number(x, 1, "modf")
    return floor(x), x - floor(x)
end

-- L'Ecuyer's combination of two multiplicative generators. Every product is exact in a double, so the
-- interpreter and compiled code agree, and neither has to leave Lua.
local MULTIPLIER1, MODULUS1, MULTIPLIER2, MODULUS2 = 40014, 2147483563, 40692, 2147483399

---@return number unit from 0 up to, but not including, 1
local function next_unit()
    local script = running.script
    local seed1, seed2 = script.seed1 * MULTIPLIER1 % MODULUS1, script.seed2 * MULTIPLIER2 % MODULUS2
    script.seed1, script.seed2 = seed1, seed2
    return (seed1 - seed2) / MODULUS1 % 1
end

function library.random(low, high)
    if low == nil and high == nil then return (next_unit()) end
    low, high = check_integer(low, 1, "random"), high == nil and 1 or check_integer(high, 2, "random")
    if low > high then low, high = high, low end
    return low + floor(next_unit() * (high - low + 1))
end

function library.randomseed(seed)
    running.script.seed1, running.script.seed2 = native.seeds(check_number(seed, 1, "randomseed"))
end

return library
