-- For tests of the author's tools: a window whose battle can be edited, and whose console and log can be read.
local ffi = require "ffi"
local t = require "harness"
local window = require "window"

local author = {}

-- Counts frames in `count`, `step` at a time.
function author.counter(step)
    return ("\ncount = 0 function Update() count = count + %s end"):format(step)
end

ffi.cdef [[
typedef struct {
    int type; unsigned long serial; int send_event; void *display; unsigned long window, message_type;
    int format; long data[24];
} ClientMessage;
void *XOpenDisplay(const char *);
unsigned long XInternAtom(void *, const char *, int);
int XSendEvent(void *, unsigned long, int, long, ClientMessage *);
int XCloseDisplay(void *);
]]

-- Does what a window manager's close button does, which xdotool cannot.
function author.click_close(game)
    local CLIENT_MESSAGE, x11, id = 33, ffi.load "libX11.so.6", tonumber(game.id)
    local display = x11.XOpenDisplay(nil)
    local message = ffi.new("ClientMessage", { type = CLIENT_MESSAGE, window = id, format = 32 })
    message.message_type = x11.XInternAtom(display, "WM_PROTOCOLS", 0)
    message.data[0] = x11.XInternAtom(display, "WM_DELETE_WINDOW", 0)
    x11.XSendEvent(display, id, 0, 0, message)
    x11.XCloseDisplay(display)
end

-- Plays the mod with these options.
function author.open(mod, ...)
    local game, heard = window.open("play", mod, "--seed", 1, ...), 0

    -- Waits for a Lua pattern on standard error, after whatever was last waited for. Returns its first capture.
    function game.hear(pattern)
        return t.wait(pattern, function()
            local has_ended, err = game.status(), game.err()
            local _, last, capture = err:find(pattern, heard + 1)
            assert(last or not has_ended, err)
            heard = last or heard
            return last and (capture or true)
        end)
    end

    -- Replaces plain text in a file as many editors do, by renaming a new file over it.
    function game.edit(file, old, new)
        local path = mod .. "/" .. file
        local text = t.read(path)
        local first, last = text:find(old, 1, true)
        assert(os.rename(t.write(t.path "edited", text:sub(1, first - 1) .. new .. text:sub(last + 1)), path))
    end

    function game.type(text) game.xdotool("type", "--delay", 2, text) end
    function game.press(...) game.xdotool("key", "--delay", 2, ...) end

    -- The console's reply to some Lua.
    function game.ask(lua)
        game.press "F2"
        game.type(lua)
        game.press("Return", "F2")
        return game.hear "> [^\n]*\n([^\n]*)\n"
    end

    -- Waits until the window shows this colour at a place from its top left.
    function game.see(color, x, y)
        t.wait(color, function() return author.pixel(game.capture(t.path "seen.png"), x, y) == color end)
    end

    -- Leaves, and gives the report if --json was asked for.
    function game.leave()
        game.leave_by_escape()
        local done = game.finish()
        local report = done.out:find "^{" and t.json(done.out) or {}
        report.status, report.err, report.out = done.status, done.err, done.out
        return report
    end
    return game
end

-- As RRGGBB.
function author.pixel(png, x, y)
    local format = ("%%[hex:p{%d,%d}]"):format(x, y)
    return t.shell(t.quote("convert", png, "-depth", 8, "-format", format, "info:")).out:sub(1, 6)
end

return author
