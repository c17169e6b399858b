-- One mod, packed in the ways that people pack them, must play exactly as it does when tidy.
local t = require "harness"

local ENCOUNTER = [[
music = "Thème #1"
enemies, enemypositions, encountertext = {"Moth"}, {{0, 0}}, "A moth drifts by."
nextwaves, wavetimer = {"Rain/Soft"}, 1
require "Libraries/Scenery"
]]
local MONSTER = "name, sprite, hp, dialogbubble, randomdialogue = 'Moth', 'Été #2/moth', 99, 'right', {'Hi.'}"
local WAVE = [[
Audio.PlaySound "drip"
local drop = CreateProjectile("photo", 0, 40)
function Update() drop.Move(0, -1) end
]]

local function sample(name)
    return assert(t.read("tests/samples/shipping/" .. name))
end

local function tidy_files()
    return {
        ["Lua/Encounters/dusk.lua"] = ENCOUNTER,
        ["Lua/Monsters/Moth.lua"] = MONSTER,
        ["Lua/Waves/Rain/Soft.lua"] = WAVE,
        ["Lua/Libraries/Scenery.lua"] = "function EncounterStarting() DEBUG(CreateSprite('photo').width) end",
        ["Sprites/Été #2/moth.png"] = sample "square.png",
        ["Sprites/photo.png"] = sample "oblong.jpg",
        ["Audio/Thème #1.ogg"] = "",
        ["Sounds/drip.wav"] = "",
    }
end

-- Writes the files into a folder, under the names that `rename` gives them.
local function ship(folder, rename)
    for name, bytes in pairs(tidy_files()) do
        t.write(t.path(folder .. "/" .. (rename and rename(name) or name)), bytes)
    end
    return t.path(folder)
end

local function zip(folder)
    local archive = t.path "Download #3.ZIP"
    t.equal(t.shell("cd " .. t.quote(t.path(folder)) .. " && zip -qr " .. t.quote(archive) .. " .").status, 0)
    return archive
end

local function play(mod)
    local report = t.report(mod, "--bot", "fight", "--frames", 600, "--screenshot", t.path "shot.png")
    t.equal({ report.status, report.debug, report.waves_seen }, { 0, { "6" }, { "Rain/Soft" } })
    return { report.player, report.enemies, t.read(t.path "shot.png") }
end

local function assert_plays_as_tidy(mod)
    t.equal(play(mod), play(ship "tidy/Moth"))
end

t.test("letter case does not matter, in folders, names or extensions", function()
    assert_plays_as_tidy(ship("Moth", function(name) return (name:upper():gsub("é", "É"):gsub("è", "È")) end))
end)

t.test("folders that differ only in case are merged", function()
    assert_plays_as_tidy(ship("Moth", function(name)
        return (name:gsub("^Lua/Waves", "lua/waves"):gsub("^Sprites/photo", "SPRITES/photo"))
    end))
end)

t.test("a zip may wrap the mod in folders, among a Mac's litter", function()
    local mod = ship "pack/moth-master/Mods/La Phalène #1"
    ship("pack/__MACOSX/moth-master/Mods/La Phalène #1", function(name) return (name:gsub("[^/]*$", "._%0", 1)) end)
    t.write(mod .. "/Lua/Encounters/._dusk.lua", "\0\5\22\7")
    t.write(mod .. "/.DS_Store", "\0")
    assert_plays_as_tidy(t.path "pack")
    assert_plays_as_tidy(zip "pack")
end)

t.test("a zip may hold the mod's own folders", function()
    ship "loose"
    assert_plays_as_tidy(zip "loose")
end)

t.test("empty audio is only warned about", function()
    local warnings = table.concat(t.report(ship "Moth", "--bot", "fight", "--frames", 600).warnings, "\n")
    t.contains(warnings, "Thème #1.ogg")
    t.contains(warnings, "drip.wav")
end)

t.test("a mod needs no Sprites folder", function()
    t.equal(t.report(t.mod {}, "--bot", "fight").outcome, "won")
end)
