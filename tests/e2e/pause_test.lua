local t = require "harness"
local window = require "window"

-- Each turn lasts until a key: H hurts, K kills the player, N starts the next turn, and C wins.
-- No wave reads the keys in the frame between two turns, so a test waits until the next one says that it has begun.
local function fight(more)
    return t.mod {
        name = "Moth",
        encounter = [[
            wavetimer, turn = 1e9, 0
            function EncounterStarting() State "DEFENDING" end
            function EnteringState(state)
                if state == "ACTIONSELECT" then State "DEFENDING" end
                if state == "DIALOGRESULT" then DEBUG "won" State "DONE" end
            end ]] .. (more or ""),
        wave = [[
            Encounter["turn"] = Encounter["turn"] + 1
            local function say(what) DEBUG(("%s in turn %d with %d HP"):format(what, Encounter["turn"], Player.hp)) end
            if Encounter["turn"] > 1 then say "begun" end
            function Update()
                if Input.GetKey "H" == 1 then Player.Hurt(3, 0) say "hurt" end
                if Input.GetKey "K" == 1 then Player.Hurt(99, 0) DEBUG "struck" end
                if Input.GetKey "N" == 1 then
                    SetAlMightyGlobal("turns", (GetAlMightyGlobal "turns" or 0) + 1)
                    EndWave()
                end
                if Input.GetKey "Q" == 1 then say "here" end
                if Input.GetKey "Escape" == 1 then say "escape" end
                if Input.Menu == 1 then say "winning" Encounter.Call "Win" end
            end]],
    }
end

local WIN = "function Win() enemies[1].Call 'Kill' end "

local function open(mod, ...)
    local game = window.open("play", mod, ...)
    game.xdotool("mousemove", 1200, 1000)
    function game.play(key, line)
        game.wait_for_title "Moth - "
        game.key(key)
        game.wait_for_line(line)
    end
    function game.pause(title)
        game.key "Escape"
        game.wait_for_title(title or "PAUSED")
    end
    function game.quit(...)
        game.key(...)
        t.equal(game.finish().status, 0)
    end
    return game
end

local function stored(name)
    return t.json(t.read(t.path("data/understudy/" .. name))).values
end

t.test("a lost fight is won by retrying the turn, and only an unassisted win counts", function()
    local game = open(fight(WIN))
    game.play("h", "hurt in turn 1 with 17 HP")
    game.play("n", "begun in turn 2 with 17 HP")
    game.play("k", "struck")
    game.pause "GAME OVER"
    game.key "Return"
    game.play("c", "winning in turn 2 with 17 HP")
    game.wait_for_title "YOU WON"
    t.equal(stored "records.json", { ["Moth/encounter/attempts"] = 1 })

    game.key("Down", "Return")
    game.play("c", "winning in turn 1 with 20 HP")
    game.wait_for_title "YOU WON"
    game.quit "Return"
    local record = stored "records.json"
    assert(record["Moth/encounter/fewest_frames"] > 0)
    record["Moth/encounter/fewest_frames"] = nil
    t.equal(record,
        { ["Moth/encounter/attempts"] = 2, ["Moth/encounter/clears"] = 1, ["Moth/encounter/fewest_hits"] = 0 })
end)

t.test("an ending of the mod's own can be retried, and is a clear only if the player says so", function()
    local game = open(fight "function Win() State 'DONE' end")
    game.play("c", "winning in turn 1 with 20 HP")
    game.wait_for_title "THE END"
    t.equal(stored "records.json", { ["Moth/encounter/attempts"] = 1 })
    game.key "Return"
    game.wait_for_title "YOU WON"
    t.equal(stored("records.json")["Moth/encounter/clears"], 1)

    game.key("Down", "Return")
    game.play("h", "hurt in turn 1 with 17 HP")
    game.play("c", "winning in turn 1 with 17 HP")
    game.wait_for_title "THE END"
    game.key("Down", "Return")
    game.play("q", "here in turn 1 with 20 HP")
end)

t.test("Home asks before it throws turns away, and a button lets the mouse pause", function()
    local game = open(fight())
    game.play("n", "begun in turn 2 with 20 HP")
    game.play("h", "hurt in turn 2 with 17 HP")
    game.key "Home"
    game.wait_for_title "PAUSED"
    game.key "Return"
    game.play("q", "here in turn 2 with 17 HP")

    local x = 20
    t.wait("the pause button", function()
        x = 50 - x
        game.xdotool("mousemove", "--window", game.id, x, 20, "click", 1)
        return game.title():find "PAUSED"
    end)
    game.key("Down", "Down", "Down", "Return", "Right", "Return")
    game.play("q", "here in turn 1 with 20 HP")
end)

t.test("practice goes back to an earlier turn without death, and its recording replays", function()
    local mod, replay = fight(WIN), t.path "practice.replay"
    local game = open(mod, "--record", replay)
    game.play("h", "hurt in turn 1 with 17 HP")
    game.play("n", "begun in turn 2 with 17 HP")
    game.pause()
    game.key("Down", "Down", "Return", "Down", "Down", "Down", "Return", "Home", "Left", "Return")
    game.play("q", "here in turn 1 with 20 HP")
    game.play("k", "struck")
    game.pause()
    game.quit("Up", "Return")
    local report = t.report(mod, "--replay", replay)
    t.equal({ report.status, report.outcome, report.deaths_prevented }, { 0, "done", 1 })
end)

t.test("a fight that was left is continued, and what was saved meanwhile stays", function()
    local mod = fight(WIN)
    local game = open(mod)
    game.play("h", "hurt in turn 1 with 17 HP")
    game.play("n", "begun in turn 2 with 17 HP")
    game.play("h", "hurt in turn 2 with 14 HP")
    game.quit("Escape", "Up", "Return")
    local other = t.mod { encounter = "SetAlMightyGlobal('other', 7)" }
    t.call("run", other, "--frames", 1, "--data-dir", t.path "data/understudy")

    game = open(mod)
    game.key "Return"
    game.play("q", "here in turn 2 with 17 HP")
    game.quit("Escape", "Up", "Return")
    t.equal(stored "globals.json", { turns = 1, other = 7 })
end)

t.test("practice after a win keeps what the win saved, and leaves nothing to continue", function()
    local mod = fight "function Win() SetAlMightyGlobal('beaten', true) enemies[1].Call 'Kill' end"
    local game = open(mod)
    game.play("c", "winning in turn 1 with 20 HP")
    game.wait_for_title "YOU WON"
    game.key("Down", "Down", "Return", "Return")
    game.play("n", "begun in turn 2 with 20 HP")
    game.quit("Escape", "Up", "Return")
    t.equal(stored "globals.json", { beaten = true })
    open(mod).play("q", "here in turn 1 with 20 HP")
end)

t.test("a request to terminate keeps the player's place", function()
    if t.is_windows then t.skip "no signals" end
    local mod = fight()
    local game = open(mod)
    game.play("n", "begun in turn 2 with 20 HP")
    t.shell("kill " .. game.pid)
    t.equal(game.finish().status, 143)
    game = open(mod)
    game.key "Return"
    game.play("q", "here in turn 2 with 20 HP")
end)

t.test("continuing a fight leaves the window where it is now", function()
    local mod = fight()
    local game = open(mod)
    game.play("q", "here in turn 1 with 20 HP")
    game.quit("Escape", "Up", "Return")

    game = open(mod)
    game.xdotool("windowmove", "--sync", game.id, 17, 29)
    local place = game.xdotool("getwindowgeometry", game.id)
    game.key "Return"
    game.play("q", "here in turn 1 with 20 HP")
    t.equal(game.xdotool("getwindowgeometry", game.id), place)
end)

t.test("a fight that has changed since it was left says so, and loses no saved data", function()
    local game = open(fight(WIN))
    game.play("n", "begun in turn 2 with 20 HP")
    game.play("q", "here in turn 2 with 20 HP")
    game.quit("Escape", "Up", "Return")

    game = open(fight(WIN .. "Player.hp = 11 SetAlMightyGlobal('turns', 50)"))
    -- The first Return continues, and the first after the message has appeared leaves.
    local status = t.wait("leaving", function()
        game.key "Return"
        return game.status()
    end)
    t.equal({ status, game.out(), stored "globals.json" }, { 0, "", { turns = 1 } })
end)

t.test("a mod that keeps Escape gets it, and Shift+Escape opens the menu, where keys can be changed", function()
    local game = open(fight(WIN .. "unescape = true"))
    game.play("Escape", "escape in turn 1 with 20 HP")
    game.key "shift+Escape"
    game.wait_for_title "PAUSED"
    game.key("Up", "Up", "Return", "Down", "Down", "Return", "m", "Escape")
    game.xdotool("mousemove", "--window", game.id, 300, 179, "click", 1)
    game.play("m", "winning in turn 1 with 20 HP")
end)
