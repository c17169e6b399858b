-- Run as a mod by objects_test.c. `Make` gives an object with an indexer; `Plain` is one without.
-- luacheck: std lua52+mod, globals Make Plain
local function fails(action, part)
    local succeeded, message = pcall(action)
    assert(not succeeded and message:find(part, 1, true), message)
end

local dot, other = Make(), Make()

for _ = 1, 200 do -- until it is compiled
    dot.MoveTo(1, 2)
    assert(dot.x == 1 and dot.Last == "1 2")
    dot:MoveTo(3, 4)
    assert(dot.Last == "3 4")
    dot:moveTo(5, 6)
    assert(dot.last == "5 6")
    dot.move_to(7, 8)
    assert(dot.Last == "7 8")

    local bound = dot.MoveTo
    bound(9, 1)
    assert(dot.Last == "9 1" and type(bound) == "function")
    local holder = { MoveTo = bound, go = bound }
    holder:MoveTo(2, 2)
    assert(dot.Last == "2 2")
    holder:go(3, 3)
    assert(dot.Last == "3 3")
    holder.MoveTo(4, 4)
    assert(dot.Last == "4 4")
    dot.MoveTo(dot, 1)
    assert(dot.Last == "Dot 1")
    bound(dot, 2)
    assert(dot.Last == "Dot 2")
    dot.moveTo(other, 3)
    assert(dot.Last == "Dot 3" and other.x == 0)

    local key = "x"
    dot.x, dot[key], dot[1] = 5, "stored", "one"
    assert(dot.x == 5 and dot["x"] == "stored" and dot[key] == "stored" and dot["1"] == "one" and dot[1] == "one")
    dot[key], dot[1] = nil, nil
    assert(dot[key] == nil and dot[1] == nil and dot["MoveTo"] == nil)
    Plain[key] = 8
    assert(Plain.x == 8 and Plain["x"] == 8)
end

assert(load "local dot = ... dot[2, 3] = 'cell' return dot[2, 3]"(dot) == "cell")
assert(select("#", dot.MoveTo(0, 0)) == 0)
assert(type(dot) == "userdata" and tostring(dot) == "Dot" and getmetatable(dot) == nil)
assert(debug.getmetatable(dot) == nil and dot ~= other and ({ [dot] = 1 })[dot] == 1)
assert(setmetatable({}, { __index = other }).x == 0)

fails(function() return dot.moveto end, "cannot access field moveto of userdata<Dot>; try x")
fails(function() return dot.X end, "cannot access field X of userdata<Dot>")
fails(function() dot.Missing() end, "cannot access field Missing of userdata<Dot>")
fails(function() dot.y = 1 end, "cannot access field y of userdata<Dot>")
fails(function() dot.y = nil end, "cannot access field y of userdata<Dot>")
fails(function() dot.Last = "" end, "cannot access field Last of userdata<Dot>")
fails(function() dot.MoveTo = print end, "cannot access field MoveTo of userdata<Dot>")
fails(function() return Plain[1] end, "cannot access field 1 of userdata<Single>")
fails(function() return #dot end, "attempt to get length of a userdata value")
fails(function() return dot .. "" end, "attempt to concatenate a userdata value")
fails(function() return dot + 1 end, "attempt to perform arithmetic on a userdata value")
fails(function() dot() end, "attempt to call a userdata value")
fails(function() for _ in pairs(dot) do print() end end, "table expected, got userdata")
fails(function() for _ in ipairs(dot) do print() end end, "table expected, got userdata")

-- Nothing that reads or writes tables raw may treat an object as one.
for _, raw in ipairs {
    next, rawget, rawset, rawlen, setmetatable, debug.setmetatable, unpack, table.insert, table.remove, table.sort,
    table.concat, json.serialize, os.time,
} do
    fails(function() raw(dot) end, "table expected, got userdata")
end
fails(function() setmetatable({}, dot) end, "table expected, got userdata")

-- The byte that starts a private key cannot be spelt.
assert(dot["\255x"] == nil and dot[string.char(255) .. "x"] == nil and ({ a = 1 })["\255"] == nil)

return "passed"
