local t = require "harness"

local function explore(mod, seeds, ...)
    return t.call("test", mod, "--explore", seeds, "--output", t.path "results", ...)
end

local function count(text, pattern)
    return select(2, text:gsub(pattern, ""))
end

local TWO_FAULTS = {
    monster = "hp, commands = 9999, { 'Wave', 'Poke' }\n"
        .. "function HandleCustomCommand(command) if command == 'POKE' then error('poked ' .. math.random(99)) end end",
    encounter = "turns = 0\nfunction DefenseEnding() turns = turns + 1 assert(turns < 2, 'too long') end",
}

t.test("errors are grouped by place, and each has a short replay that reaches it", function()
    local mod = t.mod(TWO_FAULTS)
    local done = explore(mod, 24, "--junit", t.path "junit.xml")
    t.equal({ done.status, count(done.out, "FAIL "), count(t.read(t.path "junit.xml"), "<failure") }, { 1, 2, 2 })
    local places, battles = {}, 0
    for failed in done.err:gmatch "(%d+) of 24 battles failed here" do battles = battles + failed end
    assert(battles > 12 and battles <= 24, done.err)
    for replay in done.err:gmatch "replay: ([^\n]+)" do
        local report = t.report(mod, "--replay", replay)
        t.equal(report.first_difference, nil)
        places[report.error.file .. ":" .. report.error.line] = report.frames
    end
    assert(places["Lua/Encounters/encounter.lua:2"], done.err)
    assert(places["Lua/Monsters/moth.lua:2"] < 20, "the bots take over 30 frames to reach Poke")
end)

t.test("the findings do not depend on the number of jobs", function()
    local mod = t.mod { monster = TWO_FAULTS.monster }
    local alone = explore(mod, 8, "--frames", 100, "--jobs", 1).err
    t.contains(alone, "poked")
    t.equal(explore(mod, 8, "--frames", 100, "--jobs", 3).err, alone)
end)

t.test("waves and commands that were never reached are listed", function()
    local done = explore(t.mod {
        monster = "function Never() commands = { '[color:ff0000]Secret' } end",
        encounter = "function HandleSpare() State('ENEMYDIALOGUE') end",
        wave = "require 'Waves/shared'",
        files = { ["Lua/Waves/finale.lua"] = "x = 1", ["Lua/Waves/shared.lua"] = "x = 1" },
    }, 24)
    t.equal({ done.status, done.err, count(done.out, "never reached") }, { 0, "", 2 })
    t.contains(done.out, "wave never reached: Lua/Waves/finale.lua")
    t.contains(done.out, 'command never reached: "Secret" of Lua/Monsters/moth.lua')
end)

t.test("every encounter is explored, unless one is named", function()
    local mod = t.mod { files = { ["Lua/Encounters/broken.lua"] = "\nerror('at once')" } }
    local done = explore(mod, 2, "--frames", 60)
    t.contains(done.out, "ok      Lua/Encounters/encounter.lua")
    t.contains(done.err, "Lua/Encounters/broken.lua:2: at once")
    t.equal(explore(mod, 2, "--frames", 60, "--encounter", "encounter").status, 0)
    t.equal(explore(mod, 2, "--encounter", "absent").status, 2)
end)

t.test("the example mods have no faults", function()
    local done = t.shell(t.quote(t.program, "test", "--explore", 4, "--output", t.path "results") .. " mods/*")
    t.equal({ done.status, done.err }, { 0, "" })
end)
