-- Script-heavy work that runs unchanged in a mod and on bare LuaJIT. Each function does about `n` steps, and returns
-- a whole number on which the two must agree. Results are kept in `ring`, or LuaJIT would not make them at all.
local RING = 256
local ring = {}
for i = 1, RING do ring[i] = false end

local NAMES = {}
for i = 1, 1000 do NAMES[i] = "key" .. i end

function Tables(n)
    local sum = 0
    for i = 1, n do
        local particle = { x = i, y = 2, speed = { 1, i % 5 } }
        ring[i % RING + 1] = particle
        sum = sum + particle.y + particle.speed[2]
    end
    return sum + ring[1].x
end

function Lists(n)
    local sum = 0
    for _ = 1, n / 50 do
        local list = {}
        for i = 1, 50 do table.insert(list, i) end
        for _, value in ipairs(list) do sum = sum + value end
        while #list > 0 do table.remove(list) end
    end
    return sum
end

function Strings(n)
    local length = 0
    for line = 1, n / 8 do
        local words = {}
        for i = 1, 8 do words[#words + 1] = NAMES[i] .. "/" .. (line + i) % 1000 end
        length = length + #("[voice:moth]" .. table.concat(words, " "))
    end
    return length
end

function Closures(n)
    local function counter(step)
        local total = 0
        return function()
            total = total + step
            return total
        end
    end
    local sum = 0
    for i = 1, n do
        local count = counter(i % 3)
        sum = sum + count() + count()
    end
    return sum
end

function Pairs(n)
    local sum, scores = 0, {}
    for i = 1, 20 do scores[NAMES[i]] = i end
    for _ = 1, n / 20 do
        for _, score in pairs(scores) do sum = sum + score end
    end
    return sum
end

-- Each key stays while the next `life` are added.
local function rotate_keys(n, names, life)
    local present, set = 0, {}
    for i = 1, n do
        set[NAMES[i % names + 1]] = i
        set[NAMES[(i - life) % names + 1]] = nil
        if set.key1 then present = present + 1 end
    end
    return present
end

function ManyKeys(n)
    return rotate_keys(n, #NAMES, 50)
end

function FewKeys(n)
    return rotate_keys(n, 64, 32)
end

function Patterns(n)
    local found = 0
    for i = 1, n do
        local line = "[color:ff0000]Moth takes " .. i % 100 .. " damage![w:10] It flutters."
        local plain = string.gsub(line, "%[.-%]", "")
        found = found + tonumber(string.match(plain, "(%d+) damage")) + string.find(plain, "!", 1, true)
        for _ in string.gmatch(plain, "%a+") do found = found + 1 end
    end
    return found
end

local function move(particle, dx)
    particle.x = (particle.x + dx) % 640
    return particle.x
end

function ProtectedCalls(n)
    local sum, particle = 0, { x = 0 }
    for i = 1, n do
        local succeeded, x = pcall(move, particle, i % 5)
        if succeeded then sum = sum + x end
    end
    return sum
end

function Errors(n)
    local failures = 0
    for i = 1, n do
        if not pcall(move, nil, i) then failures = failures + 1 end
    end
    return failures
end

function Coroutines(n)
    local sum = 0
    for _ = 1, n / 100 do
        local scene = coroutine.create(function()
            for beat = 1, 99 do coroutine.yield(beat) end
            return 0
        end)
        for _ = 1, 100 do sum = sum + select(2, coroutine.resume(scene)) end
    end
    return sum
end

local function count_spaces(text)
    local spaces = 0
    for i = 1, #text do
        if text:sub(i, i) == " " then spaces = spaces + 1 end
    end
    return spaces
end

function Letters(n)
    local spaces = 0
    for i = 1, n / 25 do spaces = spaces + count_spaces("A moth drifts by, " .. NAMES[i % 64 + 1] .. ".") end
    return spaces
end

-- The rest work on one thing of size `n`.

function Append(n)
    local list = {}
    for i = 1, n do table.insert(list, i) end
    return #list
end

function Length(n)
    local list = {}
    while #list < n do list[#list + 1] = true end
    return #list
end

function WalkAscii(n)
    return count_spaces(string.rep("moth ", n / 5))
end

function WalkAccents(n)
    return count_spaces(string.rep("môth ", n / 5))
end
