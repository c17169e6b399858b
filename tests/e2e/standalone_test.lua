-- `pack --standalone`, and the game that it makes.
local t = require "harness"
local window = require "window"

local COUNTS_STARTS = [[
    SetAlMightyGlobal("starts", (GetAlMightyGlobal("starts") or 0) + 1)
    DEBUG("start " .. GetAlMightyGlobal("starts"))]]

local function manifest(fields)
    return { ["understudy.json"] = '{"version": 1, ' .. fields .. "}" }
end

-- A folder in the shape of a release, whose files hold their own names.
local function release(names)
    local common = "share/understudy/Default/a.png share/understudy/lualib/a.lua share/understudy/Licences/Ours.txt "
    for name in (common .. names):gmatch "%S+" do
        t.write(t.path("release/" .. name), name)
    end
    return t.path "release"
end

local function pack(mod, ...)
    local done = t.call("pack", mod, "-o", t.path "game.zip", "--standalone", ...)
    assert(done.status == 0, done.err)
    return done.err
end

local function packed_names()
    return t.shell("unzip -Z1 " .. t.quote(t.path "game.zip") .. " | grep -v /Lua/ | LC_ALL=C sort").out
end

-- As t.program, the game in the zip: started from elsewhere, and knowing nothing of this build.
local function unpack_game(program)
    if t.is_windows then t.skip "starts the game by a shell script" end
    t.shell(t.quote("unzip", "-q", t.path "game.zip", "-d", t.path "unpacked"))
    local script = "#!/bin/sh\ncd / && exec env -u UNDERSTUDY_SHARE " .. t.quote(t.path("unpacked/" .. program))
    t.shell("chmod +x " .. t.quote(t.write(t.path "start", script)))
    return function()
        local built = t.program
        t.program = t.path "start"
        local is_open, game = pcall(window.open)
        t.program = built
        return is_open and game or error(game, 0)
    end
end

t.test("a game starts its fight under its title, and keeps saves of its own", function()
    local files = manifest '"title": "Moth: Reloaded", "author": "Zoé", "encounter": "encounter"'
    files["Lua/Encounters/another.lua"] = ""
    local mod = t.mod { encounter = "require 'understudy.anim' " .. COUNTS_STARTS, files = files }
    t.contains(pack(mod), "uses the system's libraries")
    local open = unpack_game "Moth Reloaded/Play Moth Reloaded"
    for starts = 1, 2 do
        local game = open()
        game.wait_for_line("start " .. starts)
        t.wait("the title", function() return game.title() == "Moth: Reloaded\n" end)
        game.leave_by_escape()
        t.equal(game.finish().status, 0)
    end
    t.equal(t.shell("ls " .. t.quote(t.path "data/understudy")).out, "games\n")
    t.equal(t.shell("ls " .. t.quote(t.path "data/understudy/games")).out, "Moth Reloaded by Zoé\n")
    t.equal(t.read(t.path "unpacked/Moth Reloaded/Licences/Understudy.txt"), t.read "LICENSE")
end)

t.test("a game of several encounters asks which, and asks again afterwards", function()
    local mod = t.mod { encounter = "function Update() DEBUG(ordinal or 'first') State('DONE') end" }
    local first = t.read(mod .. "/Lua/Encounters/encounter.lua")
    t.write(mod .. "/Lua/Encounters/second.lua", first .. " ordinal = 'second'")
    pack(mod)
    local game = unpack_game "Moth Fight/Play Moth Fight" ()
    game.wait_for_title "Moth Fight"
    game.key("Down", "Return")
    game.wait_for_line "second"
    t.wait("the list", function()
        game.xdotool("sleep", 0.4, "key", "Return") -- after a battle, quicker taps are ignored
        return game.out():find "^second\n.*second\n"
    end)
end)

t.test("a game for Windows takes the release's program, libraries and licences, and nothing of its user's", function()
    local folder = release("understudy.exe a.dll Licences/zlib.txt Manual/a.md Mods/Mine/a.lua Default/Sprites/cyf.png "
        .. "share/understudy/examples/a.lua share/understudy/mods/mine.zip share/understudy/settings.json")
    local mod = t.mod { name = "M", files = { ["Tests/a_test.lua"] = "", ["Audio/notes.txt"] = "" } }
    t.equal(pack(mod, folder):find "warning", nil)
    t.equal(packed_names(), "M/Licences/zlib.txt\nM/Play M.exe\nM/README.txt\nM/a.dll\n"
        .. "M/share/understudy/Default/a.png\nM/share/understudy/game/M/Audio/notes.txt\n"
        .. "M/share/understudy/lualib/a.lua\n")
    t.equal(t.call("pack", mod, "-o", t.path "game.zip", "--standalone", "--defaults", folder).status, 2)
end)

t.test("a game for Linux has its program at the top, beside the release's libraries", function()
    local folder = release "bin/understudy lib/liba.so.1 lib/fallback/libb.so.2 lib/mine.txt Licences/a.txt"
    pack(t.mod { name = "M" }, folder)
    t.contains(packed_names(), "M/Play M\nM/README.txt\nM/lib/fallback/libb.so.2\nM/lib/liba.so.1\nM/share")
end)

t.test("any title gives a folder that every system can unpack", function()
    local folder = release "understudy.exe Licences/a.txt"
    local folders = { ["../../up"] = "_..up", ["con"] = "_con", ["Who? Me... "] = "Who Me", ["???"] = "_",
        [("é"):rep(200)] = ("é"):rep(32) }
    for title, wanted in pairs(folders) do
        pack(t.mod { files = manifest(('"title": "%s"'):format(title)) }, folder)
        t.shell(t.quote("unzip", "-qo", t.path "game.zip", "-d", t.path "unpacked"))
        t.contains(t.read(t.path("unpacked/" .. wanted .. "/README.txt")), "Play " .. wanted .. ".exe")
    end
end)

t.test("--standalone says what is wrong, and writes nothing", function()
    local mod, zip = t.mod {}, t.path "game.zip"
    local function expect(status, message, ...)
        local done = t.call("pack", "-o", zip, ...)
        t.contains(done.err, message)
        t.equal({ done.status, t.read(zip) }, { status })
    end
    expect(2, "is not an unpacked release", mod, "--standalone", mod)
    expect(2, "not both", mod, "--standalone", "--portable")
    expect(2, "needs MOD", "--standalone")
    expect(1, "understudy.json:1", "--standalone", t.mod { files = manifest '"encounter": "absent"' })
    t.shell("rm -r " .. t.quote(release "understudy.exe" .. "/share/understudy/Licences"))
    expect(2, "too old", mod, "--standalone", t.path "release")
end)
