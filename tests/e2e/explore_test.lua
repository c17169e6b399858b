local t = require "harness"

local function explore(mod, seeds, ...)
    return t.call("test", mod, "--explore", seeds, "--output", t.path "results", ...)
end

local function count(text, pattern)
    return select(2, text:gsub(pattern, ""))
end

local function seconds_of(done)
    return tonumber(done.out:match "(%d+) s of battle")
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

t.test("what belongs to other encounters is not listed as missed", function()
    local mod = t.mod { files = {
        ["Lua/Encounters/other.lua"] = "enemies = { 'bat' } require 'Libraries/order'",
        ["Lua/Libraries/order.lua"] = "nextwaves = { 'swoop' .. 1, 'wave' }",
        ["Lua/Monsters/bat.lua"] = "commands = { 'Squeak' } function Never() Encounter['nextwaves'] = { 'bite' } end",
        ["Lua/Waves/swoop1.lua"] = "", ["Lua/Waves/bite.lua"] = "", ["Lua/Waves/nobodys.lua"] = "",
    } }
    local done = explore(mod, 1, "--encounter", "encounter", "--frames", 1000)
    t.equal(count(done.out, "never reached"), 1)
    t.contains(done.out, "wave never reached: Lua/Waves/nobodys.lua")
end)

t.test("one battle tries each command, and follows one that leads somewhere", function()
    local files = {}
    for _, name in ipairs { "1", "2", "3", "4", "5" } do files["Lua/Waves/" .. name .. ".lua"] = "" end
    local done = explore(t.mod { files = files, encounter = "wavetimer = 0.1", monster = [[
        commands = { "1", "2", "3", "4", "Wave" }
        function HandleCustomCommand(command)
            if not tonumber(command) then return end
            Encounter["nextwaves"], commands = { command }, command == "4" and { "5" } or {}
            BattleDialog("Done.")
        end]] }, 1, "--frames", 3000)
    t.equal({ done.status, count(done.out, "never reached") }, { 0, 0 })
end)

t.test("four battles share their frames, so that one goes further", function()
    local mod = t.mod { files = { ["Lua/Waves/late.lua"] = "" }, monster = "hp = 9999",
        encounter = "function EnemyDialogueEnding() if Time.time > 110 then nextwaves = { 'late' } end end" }
    t.contains(explore(mod, 3, "--frames", 6000).out, "wave never reached: Lua/Waves/late.lua")
    local done = explore(mod, 4, "--frames", 6000)
    t.equal({ done.status, count(done.out, "never reached") }, { 0, 0 })
    assert(seconds_of(done) <= 400, done.out)
end)

t.test("a branch that never ends does not use up the frames", function()
    local files = { ["Lua/Waves/trap.lua"] = "CreateProjectile('px', 0, 99)" }
    for turn = 1, 5 do files["Lua/Waves/" .. turn .. ".lua"] = "x = 1" end
    local done = explore(t.mod { files = files, monster = [[
        hp, commands, turn = 9999, { "Wave", "Taunt" }, 0
        function HandleCustomCommand(command)
            turn = math.min(turn + 1, 5)
            Encounter["wavetimer"] = command == "TAUNT" and math.huge or 0.1
            Encounter["nextwaves"] = { command == "TAUNT" and "trap" or tostring(turn) }
            BattleDialog("Done.")
        end]], encounter = "wavetimer = 0.1" }, 1, "--frames", 9000)
    t.equal({ done.status, count(done.out, "never reached") }, { 0, 0 })
end)

local FIGHTER = 1 -- a seed

t.test("the fighter goes on while new waves come, unless --frames is given", function()
    local files = {}
    for turn = 1, 12 do files["Lua/Waves/step" .. turn .. ".lua"] = "" end
    local mod = t.mod { files = files, monster = "hp = 9999", encounter = [[
        wavetimer, turn = 50, 0
        function EnemyDialogueEnding() turn = turn + 1 nextwaves = { turn > 12 and "wave" or "step" .. turn } end]] }
    t.equal(count(explore(mod, 1, "--seed", FIGHTER).out, "wave never reached"), 0)
    local limited = explore(mod, 1, "--seed", FIGHTER, "--frames", 10800)
    t.contains(limited.out, "wave never reached: Lua/Waves/step12.lua")
    t.equal(seconds_of(limited), 180)
end)

t.test("a battle with nothing more to find stops early, and later if a wave is named but never comes", function()
    local function seconds_with(encounter)
        local mod = t.mod { encounter = encounter, files = { ["Lua/Waves/spare.lua"] = "" } }
        return seconds_of(explore(mod, 1, "--seed", FIGHTER))
    end
    local plain = seconds_with "unused = { 'spare' }"
    for _, code in ipairs { "function Never() return 'spare' end", "Lib = { go = function() return 'spare' end }" } do
        local named = seconds_with(code)
        assert(plain < 120 and named > 200 and named < 400, plain .. " and " .. named)
    end
end)

t.test("the fighter reaches a late turn that runs no new line, and a later one with --frames", function()
    local function runs_out_after(turns)
        return t.mod { monster = "hp = 9999", encounter = "wavetimer, turn, lines = 4, 0, {} for i = 1, " .. turns
            .. " do lines[i] = 'x' end\n"
            .. "function DefenseEnding() turn = turn + 1 encountertext = lines[turn] .. '!' end" }
    end
    t.contains(explore(runs_out_after(15), 1, "--seed", FIGHTER).err, "encounter.lua:2: attempt to concatenate")
    local late = runs_out_after(40)
    t.equal(explore(late, 1, "--seed", FIGHTER).status, 0)
    t.contains(explore(late, 1, "--seed", FIGHTER, "--frames", 30000).err, "encounter.lua:2: attempt to concatenate")
end)

t.test("with --frames a battle does not stop for want of anything new", function()
    local done = explore(t.mod { monster = "hp = 9999" }, 1, "--frames", 18000)
    assert(seconds_of(done) >= 300, done.out)
end)

t.test("a battle that --timeout cuts short is mentioned", function()
    local mod = t.mod { monster = "hp = 9999" }
    local done = explore(mod, 1, "--frames", 2000000000, "--timeout", 1)
    t.equal(done.status, 0)
    t.contains(done.out, "1 of 1 battles ran out of time")
    t.equal(count(explore(mod, 1, "--frames", 60).out, "ran out of time"), 0)
end)

t.test("the fighter goes on while the enemy weakens, through each of its phases", function()
    local mod = t.mod { encounter = "wavetimer = 20", monster = [[
        hp, phases = 12, 3 function BeforeDamageCalculation() SetDamage(1) end
        function OnDeath() hp, phases = 12, phases - 1 assert(phases > 0, "beaten") end]] }
    t.contains(explore(mod, 1, "--seed", FIGHTER).err, "moth.lua:2: beaten")
end)

t.test("a command is repeated, though that runs no new line", function()
    local done = explore(t.mod { files = { ["Lua/Waves/secret.lua"] = "" }, monster = [[
        commands, streak = { "Wave", "Hum", "Nod" }, 0
        function HandleCustomCommand(command)
            streak = command == "HUM" and streak + 1 or -99
            Encounter["nextwaves"] = { streak == 7 and "secret" or "wave" }
            BattleDialog("Done.")
        end]] }, 1, "--seed", FIGHTER)
    t.equal({ done.status, count(done.out, "never reached") }, { 0, 0 })
end)

for game_over, wave in pairs {
    ["when HP would run out"] = [[
        function Update()
            frames = (frames or 0) + 1
            if frames % 20 == 0 and Player.hp <= 4 then return EndWave() end
            if frames % 20 == 0 then Player.hp = Player.hp - 4 end
            if frames == 300 then Encounter["nextwaves"] = { "second" } EndWave() end
        end]],
    ["at one hit"] = [[
        function Update()
            frames = (frames or 0) + 1
            if frames == 100 and (Player.x < 50 or Player.y < 40) then EndWave() end
            if frames == 200 and math.abs(Player.x) + math.abs(Player.y) > 8 then EndWave() end
            if frames == 300 then Encounter["nextwaves"] = { "second" } EndWave() end
        end]],
} do
    t.test("the fighter gets past a mod's own game over " .. game_over .. ", and its replay does too", function()
        local mod = t.mod { wave = wave, monster = "hp = 9999", encounter = "wavetimer = math.huge",
            files = { ["Lua/Waves/second.lua"] = "error('got here')" } }
        local done = explore(mod, 1, "--seed", FIGHTER)
        t.contains(done.err, "the replay is shortened")
        t.equal(count(done.err, "the bot filled up the player's HP"), count(wave, "Player.hp <="))
        local report = t.report(mod, "--replay", done.err:match "replay: ([^\n]+)")
        t.equal({ report.error.file, report.first_difference }, { "Lua/Waves/second.lua" })
    end)
end

t.test("a mod that waits for HP to fall is not called stuck because of healing", function()
    local done = explore(t.mod { encounter = "wavetimer = math.huge", wave = [[
        function Update()
            frames = (frames or 0) + 1
            if frames == 30 or frames == 60 then Player.hp = Player.hp - 11 + (frames - 30) / 10 end
            if Player.hp == 1 then EndWave() end
        end]] }, 1, "--seed", FIGHTER, "--frames", 2000)
    t.equal({ done.status, done.err }, { 0, "" })
end)

t.test("HP that a mod has made low on purpose is not filled up", function()
    local done = explore(t.mod { wave = "function Update() Player.Hurt(0, 0) end", encounter = [[
        function EnemyDialogueEnding() Player.hp = 1 end
        function DefenseEnding() assert(Player.hp == 1) end]] }, 1, "--seed", FIGHTER)
    t.equal({ done.status, done.err }, { 0, "" })
end)

t.test("healing in an earlier turn, which saved no life, does not hide a stuck battle", function()
    local done = explore(t.mod { monster = "hp = 9999",
        wave = "function Update() if not hurt then hurt = true Player.hp = Player.hp - 3 end end",
        encounter = "turn = 0 function DefenseEnding() turn = turn + 1 if turn == 5 then State('NONE') end end",
    }, 1, "--seed", FIGHTER)
    t.contains(done.err, "the battle is stuck in NONE")
end)

for state, parts in pairs {
    NONE = { encounter = "function DefenseEnding() State('NONE') end CreateText('[instant]Score', { 9, 9 }, 99)"
        .. ".progressmode = 'none' function Update() enemies[1]['monstersprite'].rotation = Time.time end" },
    DEFENDING = { encounter = "wavetimer = math.huge" },
} do
    t.test("a battle that is stuck in " .. state .. " fails, with a replay", function()
        local mod = t.mod(parts)
        local done = explore(mod, 2, "--frames", 1000)
        t.equal({ done.status, count(done.out, "FAIL ") }, { 1, 1 })
        t.contains(done.err, "Lua/Encounters/encounter.lua: the battle is stuck in " .. state)
        local report = t.report(mod, "--replay", done.err:match "replay: ([^\n]+)")
        t.equal({ report.status, report.state, report.waves_seen }, { 0, state, { "wave" } })
    end)
end

for screen, code in pairs {
    ["a cursor that follows the keys"] = "if Input.Left == 1 then Player.sprite.rotation = frames end",
    ["a wait for one key"] = "if Input.GetKey('Space') == 1 then State('ACTIONSELECT') end",
    ["a long silence"] = "if frames == 4000 then State('ACTIONSELECT') end",
    ["a last word"] = "if frames == 1 then CreateText('THE END', { 9, 9 }, 99).progressmode = 'none' end",
} do
    t.test("a mod's own screen with " .. screen .. " is not stuck", function()
        local done = explore(t.mod { encounter = "function DefenseEnding() frames = 0 State('NONE') end "
            .. "function Update() if frames then frames = frames + 1 " .. code .. " end end" }, 1, "--frames", 1000)
        t.equal({ done.status, done.err }, { 0, "" })
    end)
end
