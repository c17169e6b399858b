-- Untidy files, odd names and full disks, and messages that must point at the cause.
local t = require "harness"

local ENCOUNTER = "Lua/Encounters/encounter.lua"

local function starting(code)
    return "function EncounterStarting() " .. code .. " end"
end

local function failure_of(parts, ...)
    return assert(t.report(t.mod(parts), "--frames", 2, ...).error, "the battle did not fail")
end

t.test("a script has the same lines whatever ends them", function()
    for _, ending in ipairs { "\r", "\r\n", "\r\r\n" } do
        local source = table.concat({ "-- a comment", "DEBUG([[a", "b]])", "", "error 'here'" }, ending)
        local report = t.report(t.mod { encounter = "require 'old'", files = { ["Lua/old.lua"] = source } })
        t.equal({ report.debug, report.error.line }, { { "a\nb" }, 5 })
    end
end)

t.test("an input script and a replay may end their lines in CR", function()
    local mod, replay = t.mod {}, t.path "a.replay"
    local played = t.report(mod, "--frames", 9, "--input", t.write(t.path "keys", "# keys\r2 press Confirm\r"),
        "--record", replay)
    t.equal(played.state, "ENEMYSELECT")
    t.write(replay, (t.read(replay):gsub("\n", "\r")))
    t.equal(t.report(mod, "--replay", replay).digest, played.digest)
end)

t.test("a carriage return in a mod's own data stays, as in CYF", function()
    local report = t.report(t.mod { files = { ["pages.txt"] = "one\rtwo" }, encounter = starting [[
        local file = Misc.OpenFile "pages.txt" file.Write "\rthree" DEBUG(file.ReadLine(1))]] }, "--frames", 1)
    t.equal(report.debug, { "one\rtwo\rthree" })
end)

t.test("a printed command can be pasted, whatever the folder is called", function()
    if t.is_windows then t.skip "its shells are not bash; tests/platform has their quoting" end
    local function pasted(command)
        return t.shell(t.quote("bash", "-c", "understudy() { printf '%s|' \"$@\"; }; " .. command)).out
    end
    local names = { "$(echo hi) it's", '`echo` "a" \\ $HOME!', "~", "{a,b}[c]*", "two\nlines\27\255", "-dash" }
    for _, name in ipairs(names) do
        local word = name == "-dash" and "./-dash" or name
        local made = t.shell(("cd %s && %s"):format(t.quote(t.path "."), t.quote(t.program, "new", "--", name)))
        t.equal(pasted(made.out:match "understudy test [^\n]*"), "test|" .. word .. "|")
    end
    local mod = t.mod { name = names[1], files = { ["Tests/a_test.lua"] = "test('t', function() error 'no' end)" } }
    local said = t.call("test", mod, "--output", t.path "`out`").err
    local wanted = ("play|%s|--replay|%s|"):format(mod, said:match "replay: ([^\n]*)")
    t.equal(pasted(said:match "watch it: ([^\n]*)"), wanted)
end)

t.test("lcov names a file by its very bytes, and a line break cannot forge a record", function()
    if t.is_windows then t.skip "needs file names that Windows forbids" end
    local function cover(name)
        local mod = t.mod { name = name, files = { ["Tests/a_test.lua"] = "test('t', function() end)" } }
        local done = t.call("test", mod, "--coverage", t.path "lcov.info", "--output", t.path "out")
        return mod, t.read(t.path "lcov.info"), done.err
    end
    local mod, lcov = cover "caf\233 \1, 100%"
    t.contains(lcov, "\nSF:" .. mod .. "/" .. ENCOUNTER .. "\n")
    local _, escaped, said = cover "a\nDA:9,9"
    t.contains(escaped, "/a\\x0ADA:9,9/" .. ENCOUNTER .. "\n")
    t.contains(said, "lcov cannot hold a line break")
end)

t.test("a report that cannot be written is a failure", function()
    if not io.open("/dev/full", "w") then t.skip "no /dev/full" end
    local mod = t.mod { files = { ["Tests/a_test.lua"] = "test('t', function() end)" } }
    for _, words in ipairs { { "run", mod, "--json", "--frames", 1 }, { "check", mod, "--json" }, { "api" },
        { "test", mod, "--output", t.path "out" } } do
        local done = t.shell(t.quote(t.program, unpack(words)) .. " >/dev/full")
        t.equal({ words[1], done.status }, { words[1], 1 })
        t.contains(done.err, "cannot write to standard output")
    end
    t.equal(t.shell(t.quote(t.program, "check", mod) .. " 2>/dev/full").status, 1)
end)

t.test("a PNG is not written under the name of another format", function()
    local done = t.call("run", t.mod {}, "--screenshot", t.path "x.GIF")
    t.equal({ done.status, t.read(t.path "x.GIF") }, { 2 })
    t.contains(done.err, "--screenshot writes a PNG")
end)

t.test("an error or a limit names its own line, inside a coroutine or a pcall", function()
    for _, body in ipairs { "while true do end", "local s = 'x' while true do s = s .. s end" } do
        for _, call in ipairs { "coroutine.resume(coroutine.create(f))", "coroutine.wrap(f)()", "pcall(f)",
            "xpcall(f, print)" } do
            local failure = failure_of({ encounter = ("\nlocal function f()\n%s\nend\n%s"):format(body, call) },
                "--limit", "work=900K", "--limit", "memory=4M")
            t.equal({ body, call, failure.line }, { body, call, 3 })
        end
    end
    local failure = failure_of { encounter = "\nlocal function f()\nlocal x = nil + 1\nend\ncoroutine.wrap(f)()" }
    t.equal({ failure.line, failure.traceback:match "^[^\n]*" }, { 3, ENCOUNTER .. ":3: in f" })
end)

t.test("a deep table is not called a cycle", function()
    local code = "local t = {} for _ = 1, 500 do t = {t} end enemies[1].SetVar('t', t)"
    local failure = failure_of { encounter = starting(code) }
    t.contains(failure.message, "copying tables that are nested so deeply passed the recursion limit")
end)

t.test("a library that is called wrongly blames the caller", function()
    local prelude = "World, anim = require 'understudy.world', require 'understudy.anim' world = World.new() "
        .. "object = world:spawn(World.Object) set = anim.define('a', { idle = { 'px', seconds = 1 } }) "
        .. "player = set:attach(CreateSprite 'px')\n"
    for call, message in pairs {
        ["world.tick()"] = "write world:tick(...), with a colon",
        ["World:tick()"] = "on a world from World.new",
        ["world.destroy(object)"] = "write world:destroy(...)",
        ["object.emit 'hit'"] = "write object:emit(...)",
        ["player.play 'idle'"] = "write player:play(...)",
        ["set.attach(enemies[1])"] = "write set:attach(...)",
        ["anim:update()"] = "write anim.update(), with a dot",
        ["player:advance {}"] = "attempt to perform arithmetic",
    } do
        local failure = failure_of { encounter = starting(prelude .. call) }
        t.equal({ call, failure.file, failure.line }, { call, ENCOUNTER, 2 })
        t.contains(failure.message, message)
    end
    local mod = t.mod { encounter = "\nrequire('understudy.theater').PlaySound 'absent'" }
    t.contains(t.report(mod, "--frames", 1).warnings[1], ENCOUNTER .. ":2: ")
end)

t.test("the summary of a death shows no HP left", function()
    local said = t.call("run", t.mod { encounter = starting "Player.hp = 0" }, "--frames", 5).err
    t.contains(said, "died after")
    t.contains(said, "with 0/20 HP")
end)

t.test("a string that a code page spoils is warned about, but a comment is not", function()
    local mod = t.mod { encounter = "-- caf\233\nrequire 'old'",
        files = { ["Lua/old.lua"] = "-- caf\233\nx = 'caf\233'" } }
    local warnings = t.report(mod, "--frames", 1).warnings
    t.equal(#warnings, 1)
    t.contains(warnings[1], "Lua/old.lua:2: letters of this text are lost, because the file is not UTF-8")
    local found = t.json(t.call("check", mod, "--json").out).findings
    t.equal({ #found, found[1].kind, found[1].file, found[1].line }, { 1, "encoding", "Lua/old.lua", 2 })
end)

t.test("check refuses what LuaJIT would, at the same line", function()
    local branch = "if n == 1 then CreateSprite('px').MoveTo(n, 2) end\n"
    for _, source in ipairs { "function Update(n) if n then\n" .. branch:rep(5000) .. "end end",
        "\ngoto past local x = 1 ::past:: DEBUG(x)" } do
        local mod = t.mod { encounter = source }
        local failure = t.report(mod, "--frames", 1).error
        local found = t.json(t.call("check", mod, "--json").out).findings[1]
        t.equal({ found.severity, found.line, found.message }, { "error", failure.line, failure.message })
    end
end)

t.test("a file that another mod's saved data hides says so, and how to get it back", function()
    local files = { ["Lua/Libraries/a.lua"] = "", ["Lua/b.lua"] = "", ["Sprites/c.png"] = "", ["Data/d.txt"] = "" }
    local function run(code)
        return t.report(t.mod { files = files, encounter = code }, "--frames", 1, "--data-dir", t.path "saved")
    end
    t.equal(run([[Misc.OpenFile("Lua/Libraries/a.lua").Delete() Misc.OpenFile("Sprites/c.png").Delete()
        Misc.RemoveDir("Data", true) Misc.OpenFile("Lua/b.lua").Write("x = 1")]]).status, 0)
    for _, code in ipairs { "require 'a'", "dofile 'Libraries/a.lua'", "CreateSprite 'c'",
        "Misc.OpenFile('Data/d.txt', 'r')", "Misc.OpenFile('Sprites/c.png', 'r')" } do
        local message = run(code).error.message
        t.contains(message, 'is there, but hidden by saved data: this mod, or another named "Moth Fight", deleted')
        t.contains(message, "Reset saves")
    end
    t.contains(run("require 'b'").warnings[1], "the mod's own Lua/b.lua is hidden by saved data")
    t.equal(run("require 'absent'").error.message:match "saved data", nil)
end)

t.test("a contact sheet is not written under the name of another format", function()
    t.contains(t.call("theater", t.mod {}, "--contact-sheet", t.path "x.jpg").err, "--contact-sheet writes a PNG")
end)
