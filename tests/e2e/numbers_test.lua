local t = require "harness"

-- Each line is a hash of every bit of 3,000 results, which is enough for LuaJIT to compile the loop.
local PROBE = [[
local function probe(name, f)
    local hash = 0
    for i = 1, 3000 do
        local fraction, exponent = math.frexp(f(i / 3001))
        hash = (hash * 31 + math.abs(fraction) * 2 ^ 53 % 1000003 + exponent) % 1000000007
    end
    DEBUG(name .. " " .. hash)
end
for _, name in ipairs { "acos", "asin", "atan", "cosh", "exp", "log", "sinh", "tanh" } do
    probe(name, function(x) return math[name](x) + math[name](x / 7) end)
end
probe("sin", function(x) return math.sin(x * 50) + math.sin(x * 1e9) end)
probe("cos", function(x) return math.cos(x * 50) + math.cos(x * 1e9) end)
probe("tan", function(x) return math.tan(x * 50) end)
probe("atan2", function(x) return math.atan2(x - 0.3, 0.6 - x) end)
probe("power", function(x) return x ^ 1.7 + 3 ^ (x * 9) + math.pow(x, -3) + x ^ 2 + x ^ 0.5 end)
probe("folded sin", function(x) local k = 0.48 return math.sin(k) * x end)
probe("folded power", function(x) return 23.29 ^ 1.7 * x end)
probe("multiply and add", function(x) return x * 1.1 - x * x + 0.3 end)
]]

local EXPECTED = {
    "acos 244061529", "asin 90969143", "atan 425734882", "cosh 395310831", "exp 728675693", "log 925157074",
    "sinh 719413628", "tanh 828539447", "sin 414899561", "cos 721406225", "tan 622488221", "atan2 169037325",
    "power 71317818", "folded sin 544719628", "folded power 868043361", "multiply and add 66845023",
}

t.test("scripts get the same bits as on every other system, with the JIT and without", function()
    local mod = t.mod { encounter = PROBE }
    t.equal(t.report(mod, "--frames", 1).debug, EXPECTED)
    t.equal(t.report(mod, "--frames", 1, "--no-jit").debug, EXPECTED)
end)

t.test("whole powers are exact", function()
    local mod = t.mod {
        encounter = [[for base = 2, 100 do
            local product, exponent = 1, 0
            while product < 2 ^ 53 do
                if base ^ exponent ~= product then DEBUG(base .. "^" .. exponent) end
                product, exponent = product * base, exponent + 1
            end
        end DEBUG(tostring(10 ^ -5 == 1e-5))]],
    }
    t.equal(t.report(mod, "--frames", 1).debug, { "true" })
end)

-- IEEE 754 or C leaves these no choice of result. For any other, use what runtime/base/maths.c defines.
local EXACT = " ceil copysign fabs floor fmax fmin fmod frexp ldexp llrint llround lrint lround modf nan nearbyint "
    .. "nextafter remainder rint round scalbn sqrt trunc "

t.test("the program takes only exact functions from the system's maths library", function()
    local libm = t.shell("ldd " .. t.quote(t.program)).out:match "/%S+/libm%.so%S*" or t.skip "no shared libm"
    local function symbols(option, file) return t.shell(t.quote("nm", "-Dj", option, file)).out end
    local offered, taken, inexact = "\n" .. symbols("--defined-only", libm), 0, {}
    for name in symbols("--undefined-only", t.program):gmatch "([%w_]+)%S*" do
        if offered:find("\n" .. name .. "@") then
            taken = taken + 1
            if not EXACT:find(" " .. name .. " ") and not EXACT:find(" " .. name:gsub("f$", "") .. " ") then
                inexact[#inexact + 1] = name
            end
        end
    end
    assert(taken > 0, "nm listed nothing")
    t.equal(inexact, {})
end)
