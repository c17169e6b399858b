local t = require "harness"
local window = require "window"

-- A mod whose encounters each say, as they start, who they are and what `report` gives.
local function mod(path, options)
    options = options or {}
    local function announce(name)
        return ("function EncounterStarting() DEBUG(%q .. (%s)) %s end %s"):format(
            name, options.report or "''", options.starting or "", options.more or "")
    end
    local name = path:match "[^/]*$"
    local folder = t.mod { name = path, encounter = announce(name) }
    for _, other in ipairs(options.others or {}) do
        local script = t.read(folder .. "/Lua/Encounters/encounter.lua") .. announce(name .. " " .. other)
        t.write(("%s/Lua/Encounters/%s.lua"):format(folder, other), script)
    end
    return folder
end

local function open(...)
    local game = window.open(...)
    game.xdotool("mousemove", 1200, 1000)
    -- The picker ignores Confirm and Cancel for a moment after a battle, and then takes the title back.
    function game.wait_for_picker()
        t.wait("the picker", function() return game.xdotool("getwindowname", game.id) == "Understudy\n" end)
    end
    function game.leave_battle()
        t.wait("the battle", function() return game.xdotool("getwindowname", game.id) ~= "Understudy\n" end)
        game.leave_by_escape()
        game.wait_for_picker()
    end
    function game.click(x, y) game.xdotool("mousemove", "--window", game.id, x, y, "click", 1) end
    function game.quit(...)
        game.key(...)
        local done = game.finish()
        t.equal(done.status, 0)
        return done
    end
    return game
end

local function stored(name)
    return t.json(t.read(t.path(name))).values
end

t.test("the picker goes through a battle and back, past a broken mod, and remembers the choice", function()
    t.write(t.path "data/understudy/mods/Archive.zip", "not a zip")
    mod "data/understudy/mods/Bee"
    mod("data/understudy/mods/Moth", {
        more = "function EnteringState(state) DEBUG(state) end function HandleSpare() State 'DONE' end "
            .. "function Update() if Input.Left == 1 then DEBUG 'left' end end",
    })
    local game = open()
    game.key("Return", "Down", "Down", "z")
    game.wait_for_line "ACTIONSELECT"
    game.key "Left"
    game.wait_for_line "left" -- or a busy machine may give the battle both keys in one frame
    game.key "z"
    game.wait_for_line "MERCYMENU"
    game.key "z"
    game.wait_for_picker()
    game.key("Up", "Return")
    game.wait_for_line "Bee"
    game.leave_battle()
    game.quit "Escape"

    game = open()
    game.key "Return"
    game.wait_for_line "Bee"
end)

t.test("typing finds one of 500 mods, and then one of its encounters", function()
    t.shell(("mkdir %s; cd %s; seq -f 'Filler %%g/Lua/Encounters' 499 | xargs -d '\\n' mkdir -p;"
        .. "for folder in */Lua/Encounters; do : >\"$folder/e.lua\"; done"):format(t.path "many", t.path "many"))
    mod("many/Wax Wizard", { others = { "rematch", "sequel" } })
    local game = open(t.path "many")
    game.xdotool("type", "Wax wizx")
    game.key("BackSpace", "Return")
    game.xdotool("type", "seq")
    game.key "Return"
    game.wait_for_line "Wax Wizard sequel"
    game.leave_battle()
    game.key("Up", "Return")
    game.wait_for_line "Wax Wizard rematch"
end)

t.test("the mouse chooses a row, plays it, and presses Quit", function()
    mod "list/Ant"
    mod "list/Bee"
    local game = open(t.path "list")
    game.click(100, 131)
    game.click(100, 131)
    game.leave_battle()
    game.click(550, 450)
    local done = game.finish()
    t.equal({ done.status, done.out }, { 0, "Bee\n" })
end)

t.test("the examples are listed beside the user's mods", function()
    mod "data/understudy/mods/Ant"
    local game = open()
    game.xdotool("type", "opening")
    game.key "Return"
    game.leave_battle()
    t.contains(stored("data/understudy/choices.json").last, "/OpeningNight")
end)

-- Starts a copy of the program that lies in the folder Understudy, with a file manager that notes what it is to show.
local function open_download(...)
    local built, bin = t.program, t.path "Understudy/bin"
    t.write(bin .. "/xdg-open", ('#!/bin/sh\necho "$1" >%s'):format(t.path "opened"))
    t.write(bin .. "/start", ('#!/bin/sh\nPATH=%s:$PATH exec understudy "$@"'):format(bin))
    t.shell(("chmod +x %s/*; cp %s %s"):format(bin, t.quote(built), bin))
    t.shell(("ln -s \"$(realpath %s)\" %s/.."):format(t.quote(built:match ".*/" .. "../share"), bin))
    t.program = bin .. "/start"
    local is_open, game = pcall(open, ...)
    t.program = built
    if not is_open then error(game, 0) end
    return game
end

t.test("a download lists its own Mods folder, opens it, and adds a mod that was dropped on the program", function()
    if t.is_windows then t.skip "Explorer cannot be replaced" end
    mod "Understudy/Mods/Bee"
    mod "Moth"
    t.shell(t.quote("tar", "czf", t.path "Moth.tar.gz", "-C", t.path "", "Moth"))
    local game = open_download(t.path "Moth.tar.gz")
    game.wait_for_line "Moth"
    game.leave_battle()
    game.key("Left", "Left", "Return")
    local original = t.read(t.path "Moth.tar.gz")
    t.wait("the copy", function() return t.read(t.path "Understudy/Mods/Moth.tar.gz") == original end)
    game.key("Left", "Left", "Return")
    t.wait("the folder", function() return t.read(t.path "opened") == t.path "Understudy/Mods\n" end)
    game.key("Home", "Return")
    game.wait_for_line "Bee"
end)

t.test("a screenshot goes into the picker's --data-dir", function()
    local game = open(mod "Moth", "--data-dir", t.path "elsewhere")
    game.wait_for_line "Moth"
    game.key "F12"
    t.wait("the screenshot", function() return game.err():find "saved a screenshot" end)
    t.contains(game.err(), t.path "elsewhere/screenshots/Moth-")
end)

t.test("an install's mods use its Default folder", function()
    mod("CYF/Mods/Moth", { report = "Misc.OpenFile('/Default/note.txt', 'r').ReadLine(1)" })
    t.write(t.path "CYF/Default/note.txt", " at home")
    local game = open(t.path "CYF")
    game.key "Return"
    game.wait_for_line "Moth at home"
end)

t.test("the player's own install is checked, saved, and used by every mod", function()
    mod("list/Moth", { report = "Misc.OpenFile('/Default/note.txt', 'r').ReadLine(1)" })
    t.write(t.path "CYF/Default/note.txt", " dressed up")
    local game = open(t.path "list")
    game.key("Right", "Right", "Return", "Up", "Up", "Return")
    game.xdotool("type", "--delay", 2, t.path "CYFz")
    game.key("Return", "Return", "BackSpace", "Return", "Escape", "Return")
    game.wait_for_line "Moth dressed up"
    t.contains(stored("config/understudy/settings.json").cyf_install, "/CYF/Default")
end)

t.test("a mod's saves are reset only once that is confirmed", function()
    mod("list/Moth", {
        report = "' run ' .. (GetAlMightyGlobal 'runs' or 0) .. ', time ' .. (GetRealGlobal 'times' or 0)",
        starting = "SetAlMightyGlobal('runs', 5) SetRealGlobal('times', 1)",
    })
    local game = open(t.path "list")
    for _, answer in ipairs { "Down", "Right" } do
        game.key "Return"
        game.leave_battle()
        game.key("Right", "Return", "Down", "Return", answer, "Return", "Escape")
    end
    game.key "Return"
    game.leave_battle()
    t.equal(game.out(), "Moth run 0, time 0\nMoth run 5, time 1\nMoth run 0, time 0\n")
end)

t.test("a profile that was chosen for a mod holds in play too, unless --compat names one", function()
    local moth = mod("list/Moth", { report = "UI and ' new' or ' old'" })
    local game = open(t.path "list")
    game.key("Right", "Return", "Right", "Right", "Escape")
    game.quit "Escape"
    t.equal(t.call("play", moth, "--frames", 1).out, "Moth old\n")
    t.equal(t.call("play", moth, "--frames", 1, "--compat", "auto").out, "Moth new\n")
end)

t.test("a profile under which a failed mod was retried is remembered", function()
    mod("list/Moth", { report = "UI and error 'too new' or ' old'" })
    local game = open(t.path "list")
    game.key "Return"
    t.wait("the error", function() return game.err():find "too new" end)
    game.key "p"
    game.wait_for_line "Moth old"
    game.leave_battle()
    t.equal(stored("data/understudy/choices.json")["profile/Moth"], "cyf-0.6.5")
end)

t.test("settings are saved, and a new key and window size hold in a battle", function()
    local moth = mod("list/Moth", { more = "function EnteringState(state) DEBUG(state) end" })
    local game = open(t.path "list")
    game.key("Right", "Right", "Return", "Left", "Down", "Left", "Down", "Down", "Down", "Down", "Right")
    game.key("Down", "Down", "Right", "Down", "Down", "Return", "Return", "k")
    game.quit("Escape", "Escape", "Escape")
    t.equal(stored "config/understudy/settings.json",
        { volume = 90, music_volume = 90, zoom = 2, reduce_flashes = true, confirm = "Z, Return, JoystickButton0, K" })

    game = open("play", moth)
    game.wait_for_line "ACTIONSELECT"
    t.contains(game.xdotool("getwindowgeometry", game.id), "1280x960")
    game.key "k"
    game.wait_for_line "ENEMYSELECT"
end)

t.test("damaged settings are reported, and the picker goes on", function()
    t.write(t.path "config/understudy/settings.json", "{ volume")
    local done = open().quit("Return", "Escape")
    t.contains(done.err, "settings.json is damaged")
    t.equal(t.read(t.path "config/understudy/settings.json.damaged"), "{ volume")
end)

t.test("play asks which encounter when there are several", function()
    local game = open("play", mod("Moth", { others = { "rematch" } }))
    game.key("Down", "Return")
    game.wait_for_line "Moth rematch"
    game.quit("Escape", "Up", "Return")
end)

t.test("with no display or no such folder, the program points to --help", function()
    local done = t.shell("env -u DISPLAY " .. t.quote(t.program))
    t.equal(done.status, 2)
    t.contains(done.err, "no display")
    t.contains(done.err, "understudy --help")
    done = t.call "paly"
    t.equal(done.status, 2)
    t.contains(done.err, 'no command, folder or archive called "paly"')
end)
