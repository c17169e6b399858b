-- --until, --wave and --setup, and going back in a mod's tests.
local t = require "harness"

local TWO_WAVES = "local turn = 0 function EnemyDialogueEnding() turn = turn + 1 "
    .. "nextwaves = { turn < 3 and 'wave' or 'late' } end"

local function long_fight(parts)
    parts = parts or {}
    parts.encounter, parts.monster = TWO_WAVES .. " " .. (parts.encounter or ""), "hp = 1e6"
    parts.files = parts.files or {}
    parts.files["Lua/Waves/late.lua"] = parts.late or "DEBUG 'late'"
    return t.mod(parts)
end

t.test("--until stops where a wave, a state or a turn first begins", function()
    local mod = long_fight()
    local wave = t.report(mod, "--bot", "fight", "--until", "wave:late")
    t.equal({ wave.status, #wave.turns, wave.turns[3].waves, wave.turns[3].frame }, { 0, 3, { "late" }, wave.frames })
    t.equal(t.report(mod, "--bot", "fight", "--until", "wave:Late.lua").digest, wave.digest)
    t.equal(t.report(mod, "--bot", "fight", "--until", "turn:3").digest, wave.digest)
    t.equal(t.report(mod, "--bot", "fight", "--until", "state:defending").frames, wave.turns[1].frame)
end)

t.test("--until allows an hour, and not getting there is a failure that says how far it got", function()
    local mod = long_fight()
    local far = t.report(mod, "--bot", "fight", "--until", "turn:30")
    assert(far.status == 0 and far.frames > 3600, far.err)
    local missed = t.report(mod, "--bot", "fight", "--until", "wave:late", "--frames", 400)
    t.equal({ missed.status, missed.frames }, { 1, 400 })
    t.contains(missed.err, 'the wave "late" never began: stopped after 400 frames')
    t.contains(t.report(mod, "--until", "turn:1", "--frames", 5).err, "try --bot fight")
    t.contains(t.call("run", mod, "--until", "wave:lat").err, 'there is no wave "lat"')
    for _, bad in ipairs { "late", "turn:0", "turn:x", "wave:" } do
        t.equal(t.call("run", mod, "--until", bad).status, 2)
    end
end)

t.test("several waves run together, and the setup runs before each loop and in a replay", function()
    local mod = long_fight { wave = "DEBUG('wave ' .. Encounter.GetVar 'loops') CreateProjectile('px', 50, 50)" }
    local setup, replay = t.write(t.path "set up.lua", "\239\187\191loops = (loops or 0) + 1\r\n"), t.path "a.replay"
    local done = t.call("run", mod, "--wave", "wave", "--wave", "late", "--setup", setup,
        "--frames", 70, "--record", replay)
    t.equal({ done.status, done.out }, { 0, "wave 1\nlate\nwave 2\nlate\n" })
    assert(not done.err:find "%-%-until", done.err)
    os.remove(setup)
    local again = t.call("run", mod, "--replay", replay)
    t.equal({ again.status, again.out }, { 0, done.out })
end)

t.test("a mistake in the setup names its file and line", function()
    local mod, setup = long_fight(), t.write(t.path "setup.lua", "\nnothing()")
    local report = t.report(mod, "--wave", "wave", "--setup", setup)
    t.equal({ report.status, report.error.file, report.error.line }, { 1, "setup.lua", 2 })
    t.contains(t.call("run", mod, "--setup", setup).err, "--setup needs --wave")
    t.equal(t.call("run", mod, "--wave", "wave", "--setup", t.path "absent.lua").status, 2)
end)

t.test("--wave clears an intro's bullets and shows the arena", function()
    local intro = "function EncounterStarting() %s State 'NONE' end"
    local wave = "b = CreateProjectile('ut-heart', 50, 50)"
    local function picture(name, lua)
        local mod = t.mod { encounter = intro:format(lua), wave = wave }
        t.equal(t.report(mod, "--wave", "wave", "--frames", 30, "--screenshot", t.path(name)).status, 0)
        return t.read(t.path(name))
    end
    assert(picture("intro.png", "CreateProjectileAbs('ut-heart', 99, 400) Arena.Hide()") == picture("plain.png", ""))
end)

t.test("a wave that fails or shows nothing points to --until, once", function()
    local mod = long_fight { late = "local n = Encounter.GetVar 'level' + 1" }
    t.contains(t.call("run", mod, "--wave", "late").err, "the wave failed. It may need something")
    local err = t.call("run", mod, "--wave", "wave", "--frames", 400).err
    t.equal({ select(2, err:gsub("has made no bullets[^\n]*%-%-until", "")) }, { 1 })
end)

t.test("a mistyped --wave is not blamed on the fight, though the intro began a wave", function()
    local err = t.call("run", t.mod { encounter = "function EncounterStarting() State 'DEFENDING' end" },
        "--wave", "nosuch").err
    t.contains(err, 'there is no wave "nosuch"')
    t.equal(err:find "until", nil)
end)

t.test("a mod's test can restore in any order, rewind, and start several waves", function()
    local mod = long_fight {
        encounter = "n = 0 function Update() n = n + 1 SetAlMightyGlobal('n', n) "
            .. "if n % 100 == 0 then Audio.PlaySound 'menumove' end end",
        wave = "mine = 1",
        late = "mine = 2",
        files = { ["Tests/back_test.lua"] = [[
            test("restores", function(battle)
                battle:step(10)
                local early = battle:snapshot()
                battle:hold "Left"
                battle:step(290)
                local late, sounds = battle:snapshot(), battle:sounds()
                for _ = 1, 2 do
                    battle:restore(early)
                    expect.equal({ battle:get "n", battle:saves().almighty.n, #battle:sounds() < #sounds },
                        { 10, 10, true })
                    battle:run "n = 5000"
                    battle:step(3)
                    battle:restore(late)
                    expect.equal({ battle:get "n", late.frame, battle:sounds() }, { 300, 300, sounds })
                end
                expect.fails(function() battle:restore {} end, "what battle:snapshot() gave")
            end)
            test("rewinds", function(battle)
                battle:play(550)
                local sounds, state = battle:sounds(), battle:state()
                battle:play(450)
                battle:rewind(200)
                battle:rewind(250)
                expect.equal({ battle:get "n", battle:sounds(), battle:state() }, { 550, sounds, state })
                expect.fails(function() battle:rewind(551) end, "from frame 550")
                battle:rewind(550)
                expect.equal(battle:get "n", 0)
            end)
            test("starts waves", function(battle)
                battle:start_wave("wave", "late")
                expect.equal({ battle:get("mine", "wave"), battle:get("mine", "late") }, { 1, 2 })
                battle:start_wave { "late", "wave" }
                expect.equal(battle:get("mine", "wave"), 2)
                expect.fails(function() battle:start_wave { "wave", 3 } end, "must be a string")
            end)]] },
    }
    local done = t.call("test", mod, "--output", t.path "results")
    assert(done.status == 0, done.out .. done.err)
    t.contains(done.out, "3 passed")
end)
