-- For tests that drive the built program. Run one file with `./build.sh test NAME [PATTERN]`.
--
--     local t = require "harness"
--     t.test("a mod runs", function() t.equal(t.report(t.mod {}, "--frames", 1).frames, 1) end)
local json = require "json"

local t = { program = assert(os.getenv "UNDERSTUDY", "run the tests through build.sh"), json = json.decode }
t.is_windows = os.getenv "UNDERSTUDY_UNDER_WINE" ~= nil -- the tests themselves still run on Linux
local folder, background, mods_made

function t.quote(...)
    local words = {}
    for i = 1, select("#", ...) do
        words[i] = "'" .. tostring((select(i, ...))):gsub("'", "'\\''") .. "'"
    end
    return table.concat(words, " ")
end

-- Inside a folder that is removed when the test ends.
function t.path(name)
    return folder .. "/" .. name
end

function t.read(path)
    local file = io.open(path, "rb")
    if not file then return nil end
    local text = file:read "*a"
    file:close()
    return text
end

function t.write(path, text)
    os.execute("mkdir -p " .. t.quote(path:match "^(.*)/"))
    local file = assert(io.open(path, "wb"))
    file:write(text)
    file:close()
    return path
end

-- Saved data and settings go to the test's own folder.
local function environment()
    return ("export XDG_DATA_HOME=%s XDG_CONFIG_HOME=%s XDG_CACHE_HOME=%s ALSOFT_DRIVERS=null; "):format(
        t.quote(t.path "data"), t.quote(t.path "config"), t.quote(t.path "cache"))
end

t.environment = environment

-- Returns {status, out, err}.
function t.shell(line)
    local out, err = t.path ".out", t.path ".err"
    local status = os.execute(("%s(%s) </dev/null >%s 2>%s"):format(environment(), line, out, err))
    return { status = math.floor(status / 256), out = t.read(out), err = t.read(err) }
end

-- Runs the program with these arguments.
function t.call(...)
    return t.shell("timeout 120 " .. t.quote(t.program, ...))
end

-- The JSON report of `run`, plus `status` and `err`.
function t.report(...)
    local done = t.call("run", "--json", ...)
    local ok, report = pcall(json.decode, done.out)
    assert(ok, "no report: " .. done.err)
    report.status, report.err = done.status, done.err
    return report
end

local ENCOUNTER = "encountertext, enemies, enemypositions = 'A moth drifts by.', {'moth'}, {{0, 0}} "
    .. "nextwaves, wavetimer, arenasize = {'wave'}, 1, {155, 130} "
local MONSTER = "name, sprite, hp, atk, def, check = 'Moth', 'ut-heart', 30, 1, 1, 'Dusty.' commands = {'Wave'} "
    .. "comments, randomdialogue, dialogbubble, cancheck = {'It flutters.'}, {'Hi.'}, 'right', true "

-- Writes a one-monster mod. `parts` may have a `name`, more `files`, and Lua to add to its `encounter`, `monster`
-- and `wave`.
function t.mod(parts)
    mods_made = mods_made + 1
    local mod = t.path(parts.name or ("mod" .. mods_made .. "/Moth Fight"))
    t.write(mod .. "/Lua/Encounters/encounter.lua", ENCOUNTER .. (parts.encounter or ""))
    t.write(mod .. "/Lua/Monsters/moth.lua", MONSTER .. (parts.monster or ""))
    t.write(mod .. "/Lua/Waves/wave.lua", parts.wave or "")
    for name, text in pairs(parts.files or {}) do
        t.write(mod .. "/" .. name, text)
    end
    return mod
end

local function show(value)
    if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = show(key) .. " = " .. show(item)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ", ") .. "}"
end

-- Tables are compared by their contents.
function t.equal(got, wanted)
    if show(got) ~= show(wanted) then error(("wanted %s, got %s"):format(show(wanted), show(got)), 2) end
end

function t.contains(text, part)
    if text and text:find(part, 1, true) then return end
    error(("%s does not contain %s"):format(show(text), show(part)), 2)
end

function t.skip(reason)
    error { skipped = reason }
end

-- A file of the folder of reference material beside the project, or a skip.
function t.shared(name)
    return t.read("../shared/" .. name) or t.skip("no ../shared/" .. name)
end

-- Polls until the function gives a value, and returns that. The deadline only guards against a hang.
function t.wait(what, probe)
    local deadline = os.time() + 60
    repeat
        local value = probe()
        if value then return value end
        os.execute "sleep 0.03"
    until os.time() > deadline
    error("gave up waiting for " .. what, 2)
end

-- Starts the program without waiting. The result has out(), err(), and finish(), which waits as `call` does.
function t.start(...)
    local base = t.path(".process" .. #background)
    local line = "%s at=%s; (%s </dev/null >$at.out 2>$at.err & echo $! >$at.pid; wait $!; echo $? >$at.status) 2>&- &"
    os.execute(line:format(environment(), base, t.quote(t.program, ...)))
    local process = { pid = t.wait("the process", function() return tonumber(t.read(base .. ".pid")) end) }
    function process.out() return t.read(base .. ".out") or "" end
    function process.err() return t.read(base .. ".err") or "" end
    function process.status() return tonumber(t.read(base .. ".status")) end
    function process.finish()
        return { status = t.wait("the program to end", process.status), out = process.out(), err = process.err() }
    end
    background[#background + 1] = process
    return process
end

local function clean_up()
    for _, process in ipairs(background) do
        if not process.status() then os.execute("kill -9 " .. process.pid) end
        process.finish()
    end
    os.execute("chmod -R u+rwx " .. t.quote(folder) .. "; rm -rf " .. t.quote(folder))
end

-- Prints as cmocka does, so that one count serves both.
function t.test(name, body)
    if arg[1] and not name:find("^" .. arg[1]:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "$") then return end
    local pipe = io.popen "mktemp -d -t understudy-test-XXXXXX"
    folder, background, mods_made = pipe:read "*l", {}, 0
    pipe:close()
    local passed, why = xpcall(body, function(e) return type(e) == "table" and e or debug.traceback(e, 2) end)
    clean_up()
    if passed then
        print("[       OK ] " .. name)
    elseif why.skipped then
        print(("[  SKIPPED ] %s (%s)"):format(name, why.skipped))
    else
        print(("%s\n[  FAILED  ] %s"):format(why, name))
    end
end

return t
