-- Run as a mod by damage_test.c. `reference` holds LuaJIT's own functions.
-- luacheck: std lua52+mod, globals reference
local ITEMS = {
    "a", "b", "q", ".", "%a", "%D", "%s", "[aq]", "[^q]", "[]", "]", "[", "%", "*", "+", "-", "?", "(", ")", "()", "^",
    "$", "%1", "%baq", "%b", "%f[q]", "(q)", "(.-)", "1", " ",
}
local CHARACTERS = { "a", "b", "q", "q", " ", "1" }

local function random_text(parts, most)
    local text = ""
    for _ = 1, math.random(0, most) do text = text .. parts[math.random(#parts)] end
    return text
end

local function outcome(succeeded, ...)
    return succeeded and table.concat({ ... }, "|") or "refused"
end

local function widen(text)
    return (text:gsub("q", "語"))
end

math.randomseed(1)
for _ = 1, 10000 do
    local subject, pattern, from = random_text(CHARACTERS, 8), random_text(ITEMS, 5), math.random(-3, 1)
    local found = outcome(pcall(reference.find, subject, pattern, from))
    assert(outcome(pcall(string.find, subject, pattern, from)) == found, subject .. " ~ " .. pattern)
    assert(outcome(pcall(string.find, widen(subject), widen(pattern), from)) == widen(found), pattern)

    -- An ASCII subject takes a path of its own through match.
    from = math.random(1, #subject + 1)
    local matched = outcome(pcall(reference.match, subject, pattern, from))
    assert(outcome(pcall(string.match, subject, pattern, from)) == matched, subject .. " ~ " .. pattern)
    assert(outcome(pcall(string.match, widen(subject), widen(pattern), from)) == widen(matched), pattern)

    local replaced = outcome(pcall(reference.gsub, subject, pattern, "<%1>"))
    assert(outcome(pcall(string.gsub, widen(subject), widen(pattern), "<%1>")) == widen(replaced), pattern)

    -- Formats take one of two paths, by their number of fields.
    local number = math.random(-20000, 20000) / 10 ^ math.random(0, 4)
    local quick = ("%.2f %03d %s"):format(number, number, number)
    assert(quick == ("%.2f %03d %s%s%s"):format(number, number, number, "", ""), quick)
end

return "passed"
