-- Drives the program's window with real key presses, on the display that build.sh provides.
local t = require "harness"

local window = {}

-- Starts the program as t.start does, and adds methods for its window.
function window.open(...)
    if not os.getenv "DISPLAY" then t.skip "no display" end
    local game = t.start(...)
    game.id = t.wait("the window", function()
        if game.status() then error(("it ended with status %d: %s"):format(game.status(), game.err())) end
        return t.shell("xdotool search --onlyvisible --pid " .. game.pid).out:match "%d+"
    end)
    t.shell("xdotool windowfocus --sync " .. game.id)

    function game.xdotool(...)
        local done = t.shell(t.quote("xdotool", ...))
        assert(done.status == 0, done.err)
        return done.out
    end
    function game.key(...) game.xdotool("key", "--delay", 60, ...) end
    function game.wait_for_line(line)
        t.wait(line, function() return ("\n" .. game.out()):find("\n" .. line .. "\n", 1, true) end)
    end
    function game.title() return t.shell("xdotool getwindowname " .. game.id).out end
    function game.wait_for_title(part)
        t.wait(part, function() return game.title():find(part, 1, true) end)
    end
    -- By Escape, and then by the pause menu if that opens.
    function game.leave_by_escape()
        local before = game.title()
        game.key "Escape"
        t.wait("Escape", function() return game.status() or game.title() ~= before end)
        if not game.status() and game.title():find "PAUSED" then game.key("Up", "Return") end
    end
    -- What the X server shows, as a PNG.
    function game.capture(path)
        t.shell(("xwd -silent -nobdrs -id %s | convert xwd:- %s"):format(game.id, t.quote("png24:" .. path)))
        return path
    end
    return game
end

-- How many pixels differ by more than a rounding error.
function window.difference(a, b)
    return tonumber(t.shell(t.quote("compare", "-metric", "AE", "-fuzz", "2%", a, b, "null:")).err) or math.huge
end

return window
