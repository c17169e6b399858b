local t = require "harness"
local window = require "window"

-- Everything comes to rest once the soul has reached the left wall, so that any later frame looks the same.
local STILL_LIFE = {
    encounter = [[
        wavetimer = 1e9
        function EnteringState(state) DEBUG(state) end
        function Update() if Input.Left == -1 then DEBUG "let go" end end
        function HandleSpare() State "DEFENDING" end]],
    wave = [[
        local b = CreateProjectile("ut-heart-broken", 30.5, 20)
        b.sprite.rotation, b.sprite.color = 90, {0.2, 0.8, 1, 0.5}
        local waited = 0
        function Update()
            if Player.x < -69 then waited = waited + 1 end
            if waited == 10 then DEBUG "at the wall" end
        end]],
}

for _, renderer in ipairs { "opengl", "software" } do
    t.test("real keys reach a wave and move the soul, and " .. renderer .. " shows what a headless run does", function()
        local mod, replay = t.mod(STILL_LIFE), t.path "played.replay"
        local game = window.open("play", mod, "--renderer", renderer, "--record", replay)
        game.wait_for_line "ACTIONSELECT"
        game.key "Left"
        game.wait_for_line "let go"
        game.key "z"
        game.wait_for_line "MERCYMENU"
        game.key("Return", "F9")
        game.wait_for_line "DEFENDING"
        game.xdotool("keydown", "Left")
        game.wait_for_line "at the wall"
        game.xdotool("keyup", "Left")
        game.capture(t.path "window.png")
        game.leave_by_escape()
        t.equal(game.finish().status, 0)

        local whole = t.report(mod, "--replay", replay)
        t.equal({ whole.status, whole.outcome }, { 0, "done" })
        local still = t.report(mod, "--replay", replay, "--frames", whole.frames - 1, "--screenshot", t.path "run.png")
        t.equal({ still.state, still.player.x }, { "DEFENDING", 250.5 })
        t.equal(window.difference(t.path "window.png", t.path "run.png"), 0)
    end)
end

t.test("play reports as run does", function()
    local mod = t.mod {}
    local game = window.open("play", mod, "--json", "--frames", 90, "--seed", 1, "--bot", "fight")
    local played, run = t.json(game.finish().out), t.report(mod, "--frames", 90, "--seed", 1, "--bot", "fight")
    t.equal({ played.frames, played.digest }, { 90, run.digest })
end)

t.test("an error stays on the screen until Escape", function()
    local game = window.open("play", t.mod { encounter = "\nfunction Update() error 'snapped' end" })
    t.wait("the error", function() return game.err():find("Lua/Encounters/encounter.lua:2: snapped", 1, true) end)
    t.equal(game.status(), nil)
    game.key "Escape"
    t.equal(game.finish().status, 1)
end)

t.test("without a display, play says so", function()
    local done = t.shell("env -u DISPLAY " .. t.quote(t.program, "play", t.mod {}))
    t.equal(done.status, 2)
    t.contains(done.err, "display")
end)

t.test("a sound device that cannot be opened costs no message", function()
    if not os.getenv "DISPLAY" then t.skip "no display" end
    t.write(t.path "alsoft.conf", "[alsa]\ndevice = no-such-device\n")
    local play = t.quote(t.program, "play", t.mod {}, "--frames", 10)
    local done = t.shell(("ALSOFT_DRIVERS=alsa ALSOFT_CONF=%s %s"):format(t.path "alsoft.conf", play))
    t.equal({ done.status, done.err }, { 0, "" })
end)

t.test("a mod is told the real system in a window, and always the same one headless", function()
    local mod = t.mod { encounter = "DEBUG(Misc.OSType .. ' ' .. tostring(windows))" }
    t.equal(t.report(mod, "--frames", 1).debug, { "Linux false" })
    window.open("play", mod).wait_for_line(t.is_windows and "Windows true" or "Linux false")
end)
