-- Run as a mod by cases_test.c. Writes out the results of everything that a compiler might compute differently
-- from an interpreter, often enough for each to be compiled. Returns a checksum of the text.
-- luacheck: std lua52+mod
local MINUS_ZERO = -1 / math.huge / math.huge
local NUMBERS = { 0, MINUS_ZERO, 1, -1, 2, 3, -7, 0.1, -2.5, 1e15, 2 ^ 31, 2 ^ 53, 1 / 0, -1 / 0, 0 / 0 }

local EXPRESSIONS = {
    "a ^ b", "a ^ 2", "a ^ 3", "a ^ 0.5", "2 ^ a", "a ^ -1", "a % b", "a % 3", "a % 0.1", "-a", "a * 0", "a / 10",
    "math.min(a, b)", "math.max(a, b)", "math.max(a, 0, b)", "math.floor(a)", "math.ceil(a)", "math.abs(a)",
    "math.fmod(a, b)", "math.modf(a)", "math.sqrt(a)", "math.log(a, b)", "math.exp(a)", "math.sin(a)",
    "math.atan2(a, b)", "math.pow(a, b)", "math.random()", "math.random(a, b)", "a < b and 1 or 0",
    "a >= 1 and 1 or 0", "bit32.bxor(a, b)", "bit32.lshift(a, b)", "#('héllo'):sub(a, b)", "#('hello'):sub(a, b)",
    "#(a .. '')", "#('%d %.2f'):format(a, b)", "('hello'):byte(a) or 0",
}

local checksum = 0
for _, expression in ipairs(EXPRESSIONS) do
    local run = load([[
        local numbers, results = ..., {}
        for _, a in ipairs(numbers) do
            for round = 1, 2 * #numbers do
                local b = numbers[round % #numbers + 1]
                results[#results + 1] = ]] .. expression .. [[ end
        end
        return results]])
    for _, result in ipairs(run(NUMBERS)) do
        local text = ("%.17g %s"):format(result, 1 / result) -- the second shows the sign of a zero
        for i = 1, #text do checksum = (checksum * 31 + text:byte(i)) % 1000003 end
    end
end

-- The C library's pow rounds about one square in a thousand differently from a multiplication.
local two = 2
for i = 1, 20000 do
    local x = i * 0.37 - 500
    assert(x ^ 2 == x * x and x ^ two == x * x and math.pow(x, 2) == x * x, "a square differs")
end

return "agreed " .. checksum
