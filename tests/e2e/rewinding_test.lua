-- Reaching any moment of a long fight in the window.
local t = require "harness"
local author = require "author_window"

local ENCOUNTER = "Lua/Encounters/encounter.lua"
local TURNS = [[
    first_late, turn = 3, 0
    function EncounterStarting() State "NONE" end
    function Update()
        count = (count or 0) + 1
        if count % 200 > 0 then return end
        turn = turn + 1
        nextwaves = { turn == first_late and "late" or "wave" }
        State "DEFENDING"
    end]]

local function turns(late)
    return t.mod { encounter = TURNS, files = { ["Lua/Waves/late.lua"] = late or "speed = 1" } }
end

t.test("--until hurries to a wave, pauses, and takes the keys from the bot", function()
    local mod = t.mod { monster = "hp = 1e6" }
    local game = author.open(mod, "--json", "--bot", "fight", "--invincible", "--until", "turn:2")
    local frame = game.hear "skipped to frame (%d+), in turn 2 %(wave%)"
    local place = game.ask "Player.x, Player.y"
    for _ = 1, 30 do game.press "F6" end
    game.ask "0" -- waits for the steps, which on a busy machine would see the next line's A as a move
    t.equal(game.ask "Player.x, Player.y", place)
    local report = game.leave()
    t.equal({ report.status, report.frames }, { 0, frame + 30 })
    local missed = t.call("play", mod, "--until", "turn:1", "--frames", 50)
    t.equal(missed.status, 1)
    t.contains(missed.err, "turn 1 never began")
end)

t.test("a rewind on the way gives up --until, and that is no failure", function()
    local slow = author.counter "1 for i = 1, 1e5 do count = count % 7 end"
    local game = author.open(t.mod { encounter = slow }, "--until", "turn:2")
    game.see("242034", 430, 249) -- the empty end of the bar of progress
    game.press "Prior"
    game.hear "rewound to frame"
    t.equal(game.leave().status, 0)
end)

t.test("holding Page Up runs backwards, and the bar goes to a frame or a turn's start", function()
    local game = author.open(turns(), "--start-at", 1232)
    game.hear "skipped"
    game.xdotool("keydown", "Prior")
    game.hear "rewound to frame 1172"
    local tapped = game.capture(t.path "tapped.png")
    local seen = {}
    t.wait("several pictures", function()
        seen[t.shell("identify -format %# " .. t.quote(game.capture(tapped))).out] = true
        return next(seen, next(seen)) and next(seen, (next(seen, next(seen))))
    end)
    game.xdotool("keyup", "Prior")
    local frame = tonumber(game.hear "rewound to frame (%d+)")
    assert(frame < 1172, frame)
    local function point(x) game.xdotool("mousemove", "--window", game.id, x, 470) end
    point(12 + 250)
    game.xdotool("click", 1)
    game.hear "moved to frame 50[01]"
    game.xdotool("mousedown", 1)
    point(12 + 402)
    game.see("FFD24A", 12 + 400, 470)
    game.xdotool("mouseup", 1)
    game.hear "moved to frame 800"
    t.equal(game.ask "count, turn", "800  4")
    game.leave()
end)

t.test("F10 loops a turn, a save starts it again, and Shift+F10 pauses at its start", function()
    local game = author.open(turns "n = 0 function Update() n = n + 1 if n == 5 then DEBUG 'moving' end end",
        "--watch", "--start-at", 630)
    game.hear "skipped"
    game.press "F10"
    game.hear "looping turn 3"
    t.wait("three loops", function() return select(2, game.out():gsub("moving", "")) >= 3 end)
    game.edit("Lua/Waves/late.lua", "'moving'", "'edited'")
    game.hear "reloaded: the wave starts again"
    game.wait_for_line "edited"
    game.press "shift+F10"
    game.hear "back at frame 600, in turn 3 %(late%)"
    game.leave()
end)

t.test("an edit that gives the looped turn another wave says so", function()
    local game = author.open(turns(), "--watch", "--start-at", 630)
    game.hear "skipped"
    game.press "F10"
    game.hear "looping turn 3"
    game.edit(ENCOUNTER, "3, 0", "2, 0")
    game.hear "the edit shifted the battle: frame 600 is now in turn 3 %(wave%), not in turn 3 %(late%)"
    game.press "shift+F10"
    game.hear "frame 400, in turn 2 %(late%)"
    game.leave()
end)

t.test("--until goes on to its wave once a mistake on the way is mended", function()
    local game = author.open(turns "error 'unfinished'", "--watch", "--until", "wave:late")
    game.hear "unfinished"
    game.edit("Lua/Waves/late.lua", "error 'unfinished'", "speed = 1")
    game.hear "skipped to frame 600, in turn 3 %(late%)"
    game.leave()
end)

t.test("notes reload nothing, and an edit that shifts the battle offers the wave's new start", function()
    local mod = turns()
    local game = author.open(mod, "--watch", "--start-at", 630)
    game.hear "skipped"
    t.write(mod .. "/notes.txt", "to do")
    t.write(mod .. "/Lua/Waves/zz.lua", "broken(")
    game.hear "reload failed"
    t.write(mod .. "/notes.txt", "still to do")
    os.remove(mod .. "/Lua/Waves/zz.lua")
    game.hear "reloaded: back at frame 630"
    for _, moved in ipairs { { "3, 0", "2, 0", 400 }, { "2, 0", "5, 0", 1000 } } do
        game.edit(ENCOUNTER, moved[1], moved[2])
        game.hear "the edit shifted the battle: frame %d+ is now in turn %d %(wave%), not in turn %d %(late%)"
        game.press "shift+F10"
        game.hear("frame " .. moved[3] .. ", in turn %d %(late%)")
    end
    t.equal(select(2, game.leave().err:gsub("reloaded", "")), 3)
end)

t.test("with --wave, console lines outlast a save, and saving the setup reloads", function()
    local mod = t.mod { wave = "DEBUG('a ' .. Encounter.GetVar 'level' .. ' ' .. tostring(Encounter.GetVar 'typed'))" }
    local setup = t.write(t.path "setup.lua", "level = 1")
    local game = author.open(mod, "--wave", "wave", "--setup", setup)
    game.wait_for_line "a 1 nil"
    game.ask "typed = 7 return typed"
    t.write(setup, "level = 22")
    game.hear "reloaded: the wave starts again"
    game.wait_for_line "a 22 7"
    game.leave()
end)
