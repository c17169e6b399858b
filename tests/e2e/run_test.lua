local t = require "harness"

t.test("the report has every field", function()
    local report = t.report(t.mod { encounter = "DEBUG('hello')" }, "--frames", 2)
    assert(report.digest:find "^%x+$" and #report.digest == 16)
    report.digest = nil
    t.equal(report, {
        outcome = "running", frames = 2, state = "ACTIONSELECT", compat = "cyf", states_seen = { "ACTIONSELECT" },
        waves_seen = {}, turns = {}, deaths_prevented = 0, player = { hp = 20, x = 48, y = 25 },
        enemies = { { name = "Moth", hp = 30, sprite = "ut-heart" } },
        debug = { "hello" }, warnings = {}, status = 0, err = "",
    })
end)

t.test("a run lasts a minute, and prints DEBUG lines as they come", function()
    local done = t.call("run", t.mod { encounter = "DEBUG('a') DEBUG('b')" })
    t.equal({ done.status, done.out }, { 0, "a\nb\n" })
    t.contains(done.err, "running after 3600 frames")
end)

t.test("an error has its place and the mod's own frames", function()
    local report = t.report(t.mod {
        encounter = "\nlocal helper = require 'helper'\nfunction Update()\n helper.fail()\nend",
        files = { ["Lua/Libraries/helper.lua"] = "return { fail = function()\n return CreateSprite('ut-hert')\nend }" },
    })
    t.equal({ report.status, report.outcome, report.frames }, { 1, "error", 1 })
    t.equal({ report.error.file, report.error.line }, { "Lua/Libraries/helper.lua", 2 })
    t.contains(report.error.message, "Attempted to load /Mods/Moth Fight/Sprites/ut-hert.png")
    t.contains(report.error.message, "ut-heart")
    t.contains(report.error.traceback, "Lua/Encounters/encounter.lua:4")
    assert(not report.error.traceback:find "engine", report.error.traceback)
    t.contains(report.err, "Lua/Libraries/helper.lua:2: ")
    t.contains(report.err, "Lua/Encounters/encounter.lua:4")
end)

t.test("a warning has its place, on the fast path too", function()
    local mod = t.mod { encounter = "\nfunction Update() for _ = 1, 200 do\nAudio.PlaySound('nope') end end" }
    local report = t.report(mod, "--frames", 5)
    t.equal({ report.status, #report.warnings }, { 0, 1 })
    t.contains(report.warnings[1], "Lua/Encounters/encounter.lua:3: ")
    t.equal(t.report(mod, "--strict").error.line, 3)
end)

t.test("wrong usage exits 2 and says why", function()
    local mod = t.mod {}
    for why, words in pairs {
        ['nearest name is "--frames"'] = { "run", mod, "--frame", 1 },
        ["whole number"] = { "run", mod, "--frames", "-1" },
        ["--seed needs"] = { "run", mod, "--seed", "x" },
        ["none, fight, random and dodge"] = { "run", mod, "--bot", "x" },
        ["cyf-0.6.5"] = { "run", mod, "--compat", "x" },
        ["needs a value"] = { "run", mod, "--screenshot" },
        ["needs MOD"] = { "run" },
        ["nowhere"] = { "run", t.path "nowhere" },
    } do
        local done = t.call(unpack(words))
        t.equal({ done.status, done.out }, { 2, "" })
        t.contains(done.err, why)
    end
end)

t.test("several encounters are listed, and one is chosen by name", function()
    local mod = t.mod { files = { ["Lua/Encounters/Second Act.lua"] = "DEBUG('two') enemies = {'moth'}" } }
    local done = t.call("run", mod)
    t.equal(done.status, 2)
    t.contains(done.err, "\n    Second Act")
    t.equal(t.report(mod, "--encounter", "second act", "--frames", 0).debug, { "two" })
    t.contains(t.call("run", mod, "--encounter", "Secund").err, 'no encounter "Secund"')
end)

t.test("an input script presses keys on its frames", function()
    local mod = t.mod { encounter = "wavetimer = 9 function EncounterStarting() State 'DEFENDING' end" }
    local report = t.report(mod, "--frames", 60, "--input", t.write(t.path "keys", "40 hold Left\n50 release Left\n"))
    t.equal(report.player.x, 300)
    local bad = t.report(mod, "--input", t.write(t.path "keys", "1 press Confirm\n2 tap Z\n"))
    t.equal({ bad.status, bad.error.line }, { 1, 2 })
end)

t.test("the fight bot wins, and the random bot tries every menu", function()
    t.equal(t.report(t.mod {}, "--bot", "fight").outcome, "won")
    local mod = t.mod {
        monster = "hp = 1e6",
        encounter = "flee = false function EncounterStarting() Inventory.AddItem 'Stick' end "
            .. "function HandleSpare() State 'ENEMYDIALOGUE' end",
    }
    local states = table.concat(t.report(mod, "--bot", "random", "--frames", 20000).states_seen, " ")
    for state in ("ATTACKING ACTMENU ITEMMENU MERCYMENU DEFENDING"):gmatch "%S+" do
        t.contains(states, state)
    end
end)

t.test("the digest follows from the seed, whatever the process or the JIT", function()
    local function digest(...)
        return t.report("mods/OpeningNight", "--bot", "random", "--invincible", ...).digest
    end
    t.equal(digest("--seed", 3), digest("--seed", 3))
    t.equal(digest("--seed", 3), digest("--seed", 3, "--no-jit"))
    assert(digest("--seed", 3) ~= digest("--seed", 4))
end)

t.test("a screenshot is 640 by 480, whatever the mod does to the window", function()
    local mod = t.mod { encounter = "function EncounterStarting() Misc.ResizeWindow(800, 600) end" }
    t.report(mod, "--frames", 1, "--screenshot", t.path "a.png")
    t.equal(t.shell("identify -format %wx%h " .. t.path "a.png").out, "640x480")
    t.equal(t.report(mod, "--frames", 1, "--screenshot", t.path "no/folder.png").status, 1)
end)

t.test("saved data is kept only in a data folder", function()
    local mod = t.mod { encounter = "n = (GetAlMightyGlobal 'n' or 0) + 1 SetAlMightyGlobal('n', n) DEBUG(n)" }
    local function count(...) return t.report(mod, "--frames", 1, ...).debug[1] end
    t.equal({ count(), count() }, { "1", "1" })
    t.equal({ count("--data-dir", t.path "saves"), count("--data-dir", t.path "saves") }, { "1", "2" })
end)

-- Release 0.1.0 wrote the sample's data by running its mod. The hashes in it are part of the format.
t.test("saved data of version 1 opens whole, also after the mod is renamed", function()
    t.shell(t.quote("cp", "-r", "tests/samples/saved-data-version-1", t.path "sample"))
    local function kept(mod)
        return t.report(t.path("sample/" .. mod), "--frames", 1, "--data-dir", t.path "sample/data").debug
    end
    t.equal(kept "Keeper", { "Zoë", "0 255", "3 false" })
    assert(os.rename(t.path "sample/Keeper", t.path "sample/Renamed"))
    t.equal(kept "Renamed", { "Zoë", "0 255", "3 false" })
end)

t.test("a mod's text cannot send escape sequences", function()
    local mod = t.mod { encounter = "DEBUG('\\27[2J\\155') error('\\27]0;x\\7')" }
    local plain, json = t.call("run", mod), t.call("run", mod, "--json")
    assert(not (plain.out .. plain.err .. json.out .. json.err):find "[\7\27\155]")
    t.equal(t.json(json.out).debug, { "\27[2J\194\155" })
end)

t.test("a battle that sticks after a prevented death says so", function()
    local mod = t.mod { encounter = "function EncounterStarting() State('NONE') Player.hp = 0 end" }
    t.equal(t.report(mod, "--invincible", "--frames", 60).warnings, {})
    t.contains(t.report(mod, "--invincible").warnings[1], "stuck in NONE (--invincible prevented a death")
    mod = t.mod { encounter = "nextwaves, wavetimer = {}, 90 "
        .. "function EncounterStarting() State('DEFENDING') Player.hp = 0 end" }
    t.equal(t.report(mod, "--invincible").warnings, {})
end)
