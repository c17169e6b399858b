-- `pack --portable`, and what plain `pack` says about CYF.
local t = require "harness"

local SPRITES = { ["Sprites/keep.txt"] = "" }

local function pack(mod, ...)
    local zip = t.path "out.zip"
    local done = t.call("pack", mod, "-o", zip, ...)
    done.zip, done.names = zip, {}
    for name in t.shell("unzip -Z1 " .. t.quote(zip)).out:gmatch "[^/\n]*/([^\n]+)" do
        done.names[name] = true
    end
    return done
end

local function libraries_packed_for(parts)
    local done, found = pack(t.mod(parts), "--portable"), {}
    assert(done.status == 0, done.err)
    for _, name in ipairs { "anim", "theater", "world" } do
        found[#found + 1] = done.names["Lua/Libraries/understudy/" .. name .. ".lua"] and name or nil
    end
    return table.concat(found, " ")
end

-- As in CYF: no libraries of ours, and none of the fonts that we added.
local function report_without_our_files(...)
    local share = t.path "share"
    t.shell(([[mkdir -p %s/lualib && cd %s && cp -R "$UNDERSTUDY_SHARE/Default" . &&
        rm -r Default/Sprites/UI/Fonts/understudy-*]]):format(t.quote(share), t.quote(share)))
    local done = t.shell(("UNDERSTUDY_SHARE=%s %s"):format(t.quote(share), t.quote(t.program, "run", "--json", ...)))
    return t.json(done.out)
end

t.test("a portable zip with cutscenes plays the same without our files, and passes the check", function()
    local zip, options = pack("mods/HighDive", "--portable").zip, { "--bot", "fight", "--strict", "--frames", 900 }
    local alone = report_without_our_files(zip, unpack(options))
    t.equal({ alone.digest, #alone.waves_seen }, { t.report("mods/HighDive", unpack(options)).digest, 1 })
    t.contains(report_without_our_files("mods/HighDive").error.message, "understudy.anim")
    t.equal(t.call("check", "--portable", "--strict", zip).status, 0)
    t.equal(t.call("pack", zip, "--portable", "-o", t.path "again.zip").status, 0)
    t.equal(t.report(t.path "again.zip", unpack(options)).digest, alone.digest)
end)

t.test("the theater loads its files by whole paths, as CYF's LTS 3 demands", function()
    local report = t.report(t.mod {
        encounter = [[
            for _, name in ipairs { "dofile", "loadfile" } do
                local original = _G[name]
                _G[name] = function(path, ...) DEBUG(path) return original(path, ...) end
            end
            require("understudy.theater").PlayDiEvent("tea")]],
        files = { ["Lua/Cutscenes/tea.lua"] = "HideActor('player')", ["Lua/Theater.lua"] = "return {}" },
    }, "--frames", 1)
    t.equal(report.debug, { "/Mods/Moth Fight/Lua/Cutscenes/tea.lua", "/Mods/Moth Fight/Lua/Theater.lua" })
end)

t.test("only the libraries that a script names are copied, with those that they need", function()
    t.equal(libraries_packed_for { wave = "-- require 'understudy.world'" }, "")
    t.equal(libraries_packed_for { wave = "require 'understudy.world'" }, "world")
    t.equal(libraries_packed_for { wave = "pcall(require, 'understudy/anim')" }, "anim")
    t.equal(libraries_packed_for { files = { ["Lua/a.lua"] = "require 'understudy.theater'" } }, "anim theater")
    t.equal(libraries_packed_for { wave = "require('understudy.' .. GetGlobal('which'))" }, "anim theater world")
    t.equal(libraries_packed_for { wave = "require(('understudy.%s'):format(...))" }, "anim theater world")
    t.equal(libraries_packed_for { wave = "require('understudy' .. GetGlobal('which'))" }, "anim theater world")
    t.equal(libraries_packed_for { wave = "engine = 'understudy'" }, "")
    t.equal(libraries_packed_for { files = { ["Tests/a_test.lua"] = "require 'understudy.anim'" } }, "")
end)

t.test("a font of ours that a text command names is copied, without a warning", function()
    local done = pack(t.mod { encounter = "encountertext = '[font:understudy-mono]Hi'" }, "--portable", "--strict")
    assert(done.status == 0 and done.names["Sprites/UI/Fonts/understudy-mono.xml"], done.err)
end)

t.test("a library comes with its licence and a dotted name, and the mod's own copy is kept", function()
    local mod = t.mod {
        encounter = "require 'understudy.anim' require 'understudy.world'",
        files = { ["Lua/Libraries/understudy/anim.lua"] = "return 'mine'" },
    }
    local zip = pack(mod, "--portable").zip
    local function read(name) return t.shell(t.quote("unzip", "-p", zip, "*/Lua/Libraries/" .. name)).out end
    t.equal(read "understudy/anim.lua", "return 'mine'")
    t.equal(read "understudy/world.lua", t.read "lualib/understudy/world.lua")
    t.contains(read "understudy.world.lua", 'return require "understudy/world"')
    t.equal(read "understudy/LICENSE.txt", t.read "LICENSE")
end)

t.test("a portable zip always has the Sprites folder that CYF demands", function()
    t.equal(pack(t.mod { files = { ["Sprites/.gitkeep"] = "" } }, "--portable").names["Sprites/README.txt"], true)
    t.equal(pack(t.mod { files = SPRITES }, "--portable").names["Sprites/README.txt"], nil)
end)

t.test("what would fail in CYF is refused, and the earlier zip stays", function()
    local function expect_refusal(parts, message, ...)
        t.write(t.path "out.zip", "earlier")
        local done = pack(t.mod(parts), "--portable", ...)
        t.contains(done.err, message)
        t.contains(done.err, "nothing was packed")
        t.equal({ done.status, t.shell("cat " .. t.quote(t.path ".") .. "/*.zip").out }, { 1, "earlier" })
    end
    expect_refusal({ wave = "\nx = 1e3-1" }, "Lua/Waves/wave.lua:2: error: CYF needs a space")
    expect_refusal({ encounter = "require 'understudy.theater' require 'absent'" }, 'no module "absent"')
    expect_refusal({ encounter = "require 'Understudy.Anim'" }, "where letter case matters")
    local hidden = { ["Sprites/.old/px.png"] = t.read "build/share/understudy/Default/Sprites/px.png" }
    expect_refusal({ wave = "CreateSprite('.old/px')", files = hidden }, 'no sprite ".old/px"')
    local doubtful = { wave = "if Player.hp == 1 then Audio.PlaySound('absent') end" }
    expect_refusal(doubtful, "1 warning", "--strict")
    t.equal(pack(t.mod(doubtful), "--portable").status, 0)
end)

t.test("plain pack says in one line when its zip needs Understudy", function()
    local function remark(parts)
        local done = pack(t.mod(parts))
        t.equal(done.status, 0)
        return (done.err:gsub("^.-\n", ""))
    end
    t.equal(remark { files = SPRITES }, "")
    t.equal(remark { encounter = "UI = {}", files = SPRITES }, "")
    t.equal(remark { wave = "require 'understudy.anim'\nrequire 'understudy.world'", files = SPRITES },
        t.path "out.zip" .. ' needs Understudy (Lua/Waves/wave.lua:1: CYF does not have the library "understudy.anim")'
        .. "; for CYF's players, see pack --portable\n")
    t.contains(remark { wave = "if Player.hp == 1 then require 'understudy.anim' end", files = SPRITES }, "may need")
    t.contains(remark { files = { ["Sprites/.gitkeep"] = "" } }, "Sprites folder")
end)
