-- What a whole mod can reach, and what becomes of its damaged files and its text.
local t = require "harness"
local window = require "window"

local function lines_of(mod, ...)
    local report = t.report(mod, "--frames", 2, ...)
    assert(report.status == 0, report.error and report.error.message)
    return report.debug
end

-- Walks all that a script can reach: by iteration, metatables, upvalues, and calling whatever it finds.
local CRAWLER = [[
local seen, queue, objects = {}, {}, {}
local function meet(value)
    local kind = type(value)
    if kind == "string" then
        if #value < 300 and value:reverse():reverse() ~= value then DEBUG("a malformed string") end
    elseif kind == "table" or kind == "function" or kind == "userdata" then
        if not seen[value] then seen[value], queue[#queue + 1] = true, value end
    elseif kind ~= "number" and kind ~= "boolean" and kind ~= "nil" and kind ~= "thread" then
        DEBUG("a value of type " .. kind)
    end
end
local function meet_all(...) for i = 1, select("#", ...) do meet((select(i, ...))) end end
local FORBIDDEN = {"cdef", "cast", "flush", "getregistry", "execute", "popen", "loadlib", "setfenv", "bind", "refuel",
    "getters", "__newindex", "string_metatable", "is_limit"}
local function inspect(value)
    meet_all(getmetatable(value), debug.getmetatable(value))
    if type(value) == "function" then
        for i = 1, 9 do meet_all(debug.getupvalue(value, i)) end
    elseif type(value) == "table" then
        for key, item in next, value do meet_all(key, item) end
        for _, name in ipairs(FORBIDDEN) do
            if rawget(value, name) ~= nil then DEBUG("a table with " .. name) end
        end
    end
end
function EncounterStarting()
    local bullet = CreateProjectile("px", 0, 0)
    objects = {bullet, bullet.sprite, Player, enemies[1], Misc.OpenFile "a", CreateText("a", {0, 0}, 99)}
    bullet.Move(1, 1)
    bullet.Remove()
end
function Update()
    if Time.frameCount < 2 then return end
    meet_all(_G, "", objects[1].Move, pairs {}, ipairs {}, ("a"):gmatch ".", coroutine.wrap(print), load "return")
    meet_all(enemies[1]["_G"], enemies[1]["package"], dynamic.prepare "1")
    for _, library in ipairs {_G, table, debug, json, coroutine, string} do
        for name, call in pairs(library) do
            if type(call) == "function" and name:find "^%l" and name ~= "yield" then
                for _, object in ipairs(objects) do
                    meet_all(pcall(call, object))
                    meet_all(pcall(call, {}, object))
                    meet_all(pcall(call, object, "\255h", 1))
                    meet_all(pcall(call, pairs {}, object))
                end
            end
        end
    end
    for _, object in ipairs(objects) do
        meet_all(pcall((pairs {}), object))
        meet_all(pcall(function() return setmetatable({}, {__index = object})["\255h"] end))
    end
    for _, value in ipairs(queue) do inspect(value) end
    DEBUG(#queue > 300 and "done" or "too few")
end
]]

t.test("no value of the host's is within a script's reach", function()
    local mod = t.mod { encounter = CRAWLER }
    t.equal(lines_of(mod), { "done" })
    t.equal(lines_of(mod, "--no-jit"), { "done" })
end)

-- The engine's private keys hold the byte 255. Each attempt must give the character U+00FF or U+FFFD instead.
t.test("no way of making a string gives a private key", function()
    local files = { ["raw"] = "\255", ["Lua/raw.lua"] = "return '\255'", ["Odd/\255"] = "" }
    local mod = t.mod { files = files, encounter = [[
        local file = Misc.OpenFile "written"
        file.WriteBytes {255}
        for _, key in ipairs {
            "\255", "\xFF", "\u{FF}", string.char(255), ("%c"):format(255), ("%.1s"):format "\255",
            ("\255"):reverse(), ("\255"):match ".", ("\255"):gsub("", ""), ("\u{178}"):lower(), require "raw",
            json.parse '["\\u00ff"]' [1], Misc.OpenFile("raw").ReadLine(1), Misc.OpenFile("written").ReadLine(1),
            Misc.ListDir("Odd")[1], os.date "\255", load "return '\\255'" (),
        } do
            DEBUG(#key .. " " .. tostring(rawget({a = 1}, key)))
        end]] }
    local lines = lines_of(mod)
    t.equal(#lines, 17)
    for _, line in ipairs(lines) do t.equal(line, "1 nil") end
end)

t.test("bytecode is never loaded", function()
    local bytecode = string.dump(function() return jit end)
    local mod = t.mod { files = { ["Lua/b.lua"] = bytecode }, encounter = [[
        DEBUG(pcall(require, "b") or pcall(dofile, "b.lua") or loadfile("b.lua", "b") or "refused")
        for _, name in ipairs {"ffi", "jit", "table.new", "dialect.native", "script.state", "understudy../x"} do
            if pcall(require, name) then DEBUG(name) end
        end]] }
    t.equal(lines_of(mod), { "refused" })
    t.write(mod .. "/Lua/Monsters/moth.lua", bytecode)
    t.equal(t.report(mod).error.file, "Lua/Monsters/moth.lua")
end)

t.test("a removed bullet never moves the one that takes its place", function()
    local mod = t.mod { encounter = [[
        local old, new = {}, {}
        function Update()
            for _, bullet in ipairs(old) do bullet.MoveToAbs(7, 7) end
            for _, bullet in ipairs(new) do
                assert(bullet.absx == 1)
                bullet.Remove()
                old[#old + 1] = bullet
            end
            for i = 1, 300 do new[i] = CreateProjectileAbs("px", 1, 1) end
            if Time.frameCount == 6 then DEBUG(#old) end
        end]] }
    t.equal(lines_of(mod, "--frames", 6), { "1500" })
end)

t.test("no path reads or writes outside the mod, as a folder or a zip", function()
    local secret = t.write(t.path "outside/secret.lua", "DEBUG 'leaked'")
    local mod = t.mod { name = "outside/Moth", encounter = ([[
        for _, path in ipairs {"../secret", "..\\secret", "../../secret", "/Mods/../../secret", %q,
            "up/secret", "Lua/link", "link"} do
            pcall(require, path)
            pcall(dofile, path .. ".lua")
            pcall(function() if Misc.OpenFile(path .. ".lua", "r").lineCount > 0 then DEBUG(path) end end)
            pcall(function() Misc.OpenFile(path .. ".lua", "w").Write "changed" end)
            pcall(function() Misc.OpenFile("Lua/Waves/wave.lua").Copy(path .. ".copy") end)
            pcall(Misc.CreateDir, path)
            pcall(function() Misc.OpenFile(path .. ".lua").Delete() end)
        end
        pcall(Misc.RemoveDir, "..", true)
        DEBUG "done"]]):format(t.path "outside/secret") }
    t.shell(("cd %s && ln -s .. up && ln -s %s Lua/link.lua && zip -qry ../Moth.zip . ../secret.lua"):format(
        t.quote(mod), t.quote(secret)))
    if t.is_windows then os.remove(mod .. "/Lua/link.lua") end -- Wine would show the file itself there
    local function disk() return t.shell("find " .. t.quote(t.path "outside") .. " -printf '%p %s %T@\n'").out end
    local before = disk()
    t.equal(lines_of(mod, "--data-dir", t.path "saves1"), { "done" })
    t.equal(lines_of(mod .. ".zip", "--data-dir", t.path "saves2"), { "done" })
    t.equal(disk(), before)
end)

t.test("a damaged file is named", function()
    t.shell(t.quote("convert", "-size", "9x9", "xc:red", t.path "good.png"))
    local png = t.read(t.path "good.png")
    for _, damage in ipairs {
        { "Sprites/a.png", png:sub(1, 20), "CreateSprite 'a'" },
        { "Sprites/a.png", png:gsub("IDAT....", "IDAT\0\0\0\0"), "CreateSprite('a', 'Top')" },
        { "Sprites/good.xml", "<spritesheet><sprite", "CreateSprite 'good'" },
        { "Sprites/UI/Fonts/monster.xml", "<font><spritesheet>\0", "CreateText('a', {0, 0}, 99)" },
        { "Sounds/a.wav", "RIFF\4\0\0\0WAVE", "NewAudio.PlaySound('src', 'a') DEBUG(NewAudio.GetTotalTime 'src')" },
        { "Audio/a.ogg", "OggS\0\2", "Audio.LoadFile 'a' DEBUG(Audio.totaltime)" },
    } do
        local mod = t.mod { files = { ["Sprites/good.png"] = png, [damage[1]] = damage[2] },
            encounter = "function EncounterStarting() " .. damage[#damage] .. " end" }
        local done = t.call("run", mod, "--frames", 2, "--strict", "--screenshot", t.path "shot.png")
        t.contains(done.err, damage[1])
        t.equal({ damage[1], done.status }, { damage[1], 1 })
    end
    local done = t.call("run", t.write(t.path "cut.zip", "PK\3\4" .. png))
    t.contains(done.err, "cut.zip")
    t.equal(done.status, 1)
end)

t.test("a damaged save is named and set aside", function()
    t.write(t.path "saves/globals.json", '{"version": 1, "val')
    local done = t.call("run", t.mod { encounter = "SetAlMightyGlobal('a', 1)" }, "--data-dir", t.path "saves")
    t.contains(done.err, "globals.json")
    t.equal(t.read(t.path "saves/globals.json.damaged"), '{"version": 1, "val')
end)

local ESCAPES = "\27]0;x\7\27[2J\194\155" .. "1m\r"
local CONTROLS = "[\1-\8\11-\31\127]"

local function check_plain(text)
    assert(not text:find(CONTROLS) and not text:find "\194[\128-\159]", ("%q"):format(text))
end

t.test("the names of a mod's files stay text in every command", function()
    local name = "a" .. ESCAPES
    local mod = t.mod { name = name, files = {
        ["Lua/Encounters/" .. name .. ".lua"] = ("CreateSprite %q"):format(name),
        ["Lua/Waves/" .. name .. ".lua"] = name,
        ["Tests/" .. name .. "_test.lua"] = name,
    } }
    for _, words in ipairs {
        { "run", mod }, { "run", mod, "--encounter", name }, { "run", mod, "--encounter", name, "--json" },
        { "check", mod }, { "check", mod, "--json" }, { "test", mod },
    } do
        local done = t.call(unpack(words))
        t.contains(done.out .. done.err, "[2J")
        check_plain(done.out .. done.err)
    end
end)

t.test("a mod's name stays text in the window's title", function()
    local controls = t.is_windows and "\194\155" .. "1m" or ESCAPES -- Windows forbids the others in a name
    local game = window.open("play", t.mod { name = "Moths" .. controls })
    check_plain(t.wait("the title", function() return game.xdotool("getwindowname", game.id):match "^Moths.*" end))
end)
