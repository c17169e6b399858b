local t = require "harness"
local author = require "author_window"

local ENCOUNTER, WAVE = "Lua/Encounters/encounter.lua", "Lua/Waves/wave.lua"

local function watch(mod, frame, ...)
    local game = author.open(mod, "--watch", "--json", "--start-at", frame, ...)
    game.hear("skipped to frame " .. frame)
    return game
end

t.test("a save shows the same frame with the new code, as if it had run from the start", function()
    local mod = t.mod { encounter = author.counter(1) }
    local game = watch(mod, 400, "--bot", "fight")
    game.edit(ENCOUNTER, "count + 1", "count + 3 Player.hp = 7")
    game.hear "reloaded: back at frame 400 "
    t.equal(game.ask "count", "1200")
    local played, run = game.leave(), t.report(mod, "--frames", 400, "--seed", 1, "--bot", "fight")
    t.equal({ played.status, played.frames, played.player.hp, played.digest }, { 0, 400, 7, run.digest })
end)

t.test("a running game keeps the player's keys, repeats no line, and carries on", function()
    local mod = t.mod { encounter = [[
        function EnteringState(state) DEBUG(state) end
        function Update() if Input.Left == -1 then DEBUG "let go" end end]] }
    local game = author.open(mod, "--watch")
    game.hear "watching"
    game.key "Left"
    game.wait_for_line "let go"
    game.key "z"
    game.wait_for_line "MERCYMENU"
    t.write(mod .. "/" .. ENCOUNTER, t.read(mod .. "/" .. ENCOUNTER) .. " function HandleSpare() DEBUG 'new' end")
    game.hear "reloaded: back at frame"
    game.key "z"
    game.wait_for_line "new"
    t.equal(select(2, game.leave().out:gsub("MERCYMENU", "")), 1)
end)

t.test("a changed image is shown", function()
    local mod = t.mod { encounter = "function EncounterStarting() CreateSprite('card', 'Top') end" }
    local function paint(color)
        t.shell(t.quote("convert", "-size", "40x40", "xc:" .. color, "png32:" .. t.path "card.png"))
        t.write(mod .. "/Sprites/card.png", t.read(t.path "card.png"))
    end
    paint "#FF0000"
    local game = watch(mod, 5)
    game.see("FF0000", 320, 240)
    paint "#0000FF"
    game.see("0000FF", 320, 240)
end)

t.test("a large image, which is read ahead, is shown as changed, and as changed back", function()
    local mod = t.mod { encounter = "function EncounterStarting() CreateSprite('wall', 'Top') end" }
    local function paint(color)
        t.shell(t.quote("convert", "-size", "640x480", "xc:#" .. color, "png32:" .. t.path "wall.png"))
        assert(os.rename(t.path "wall.png", mod .. "/Sprites/wall.png"))
    end
    t.write(mod .. "/Sprites/wall.png", "")
    paint "FF0000"
    local game = watch(mod, 5)
    game.see("FF0000", 320, 240)
    for _, color in ipairs { "0000FF", "FF0000" } do
        paint(color)
        game.see(color, 320, 240)
    end
    local played = game.leave()
    t.equal({ played.status, played.digest }, { 0, t.report(mod, "--frames", 5, "--seed", 1).digest })
end)

local SAVER = [[
    function EncounterStarting()
        SetAlMightyGlobal("visits", (GetAlMightyGlobal "visits" or 0) + 1)
        SetAlMightyGlobal("old", true)
        Misc.OpenFile("diary.txt", "rw").Write("x", true)
    end]]

local function saved_data()
    local reader = "DEBUG(GetAlMightyGlobal 'visits') DEBUG(GetAlMightyGlobal 'old') "
        .. "DEBUG(Misc.OpenFile('diary.txt', 'r').ReadLine(1))"
    return t.report(t.mod { encounter = reader }, "--frames", 0, "--data-dir", t.path "saves").debug
end

t.test("saved data is rolled back, so nothing is written twice", function()
    local game = watch(t.mod { encounter = SAVER }, 10, "--data-dir", t.path "saves")
    game.edit(ENCOUNTER, '"old"', '"new"')
    game.hear "reloaded"
    game.leave()
    t.equal(saved_data(), { "1", "nil", "x" })
end)

t.test("leaving after a failed reload keeps what was saved before it", function()
    local game = watch(t.mod { encounter = SAVER }, 10, "--data-dir", t.path "saves")
    game.edit(ENCOUNTER, "function", "error 'early' function")
    game.hear "reload failed at frame 0"
    t.equal(game.leave().status, 1)
    t.equal(saved_data(), { "1", "True", "x" })
end)

for name, ending in pairs { ["an end"] = "State 'DONE'", ["a death"] = "Player.hp = 0" } do
    t.test("a reload stops just before " .. name .. " that comes sooner, and the next returns to the frame", function()
        local game = watch(t.mod { encounter = author.counter "1 if count == 30 then --[[]] end" }, 100)
        game.edit(ENCOUNTER, "--[[]]", ending)
        game.hear "reloaded: the battle now ends at frame 30, so it is paused at frame 29"
        game.edit(ENCOUNTER, ending, "")
        game.hear "reloaded: back at frame 100 "
        local report = game.leave()
        t.equal({ report.frames, report.outcome }, { 100, "running" })
    end)
end

t.test("a syntax error, even in a wave yet to run, shows over the picture until the next save", function()
    local game = watch(t.mod { wave = "\nx = 1", files = { ["Lua/unused.lua"] = "broken from the start" } }, 50)
    game.see("000000", 2, 452)
    game.edit(WAVE, "= 1", "= = 1")
    game.hear "reload failed: Lua/Waves/wave.lua:2: "
    game.see("242034", 2, 452)
    t.equal(author.pixel(t.path "seen.png", 34, 300), "A09FA3") -- the arena's wall, dimmed
    game.edit(WAVE, "= = 1", "= 2")
    game.hear "reloaded: back at frame 50 "
    game.see("000000", 2, 452)
    t.equal(game.leave().status, 0)
end)

t.test("an error on the way does not lose the place", function()
    local game = watch(t.mod { encounter = author.counter "1 assert(count ~= -1)" }, 90)
    game.edit(ENCOUNTER, "-1", "20")
    game.hear "reload failed at frame 20\nLua/Encounters/encounter.lua:2: assertion failed"
    game.edit(ENCOUNTER, "~= 20", "> 0")
    game.hear "reloaded: back at frame 90 "
    t.equal(game.ask "count", "90")
end)

t.test("a mod that is away for a while comes back", function()
    local mod = t.mod { encounter = author.counter(1) }
    local game = watch(mod, 20)
    os.rename(mod, t.path "away")
    game.hear "reload failed"
    os.rename(t.path "away", mod)
    game.hear "reloaded: back at frame 20 "
    t.equal(game.ask "count", "20")
end)

t.test("--wave loops a wave, and starts it again on a save", function()
    local game = author.open(t.mod { encounter = "wavetimer = 0.1", wave = "DEBUG 'first'" }, "--wave", "wave")
    game.wait_for_line "first\nfirst\nfirst"
    game.press "F5"
    game.hear "paused"
    game.edit(WAVE, "first", "second")
    game.hear "reloaded: the wave starts again"
    game.wait_for_line "second"
    game.press "F5"
    game.hear "resumed at frame 0"
    game.wait_for_line "second\nsecond"
end)

t.test("a long replay shows its progress, and the window can be closed", function()
    local game = watch(t.mod { encounter = author.counter "1 for i = 1, 0 do count = count % 7 end" }, 100000)
    game.see("000000", 430, 249) -- the bar of the first skip has gone
    game.edit(ENCOUNTER, "1, 0 do", "1, 1e6 do")
    game.see("242034", 430, 249) -- the empty end of the bar
    author.click_close(game)
    local done = game.finish()
    assert(done.status == 0 and t.json(done.out).frames < 100000, done.err)
end)
