-- Run these with `understudy test mods/OpeningNight`. Each test gets a fresh battle.

local scenes = require "scenes" -- the mod's own Lua/Libraries/scenes.lua

-- Takes one turn, and presses on through the dialogue and the wave.
local function act(battle, command)
    battle:choose("ACT", "Hamlamp", command)
    battle:skip_to("ACTIONSELECT")
end

test("the curtain rises", function(battle)
    battle:step(300)
    expect.equal(battle:state(), "ACTIONSELECT")
    expect.contains(battle:text(), "The lamp left on stage nods at an empty seat.")
    expect.equal(battle:player().items, { "Choc Ice", "Toffee", "Lozenge" })
    battle:expect_screenshot("curtain")
end)

test("the right cue for each scene lets him be spared", { invincible = true }, function(battle)
    for _, scene in ipairs(scenes) do
        assert(not battle:get("canspare", "Hamlamp"))
        act(battle, scene.cue)
    end
    expect.equal(battle:waves(), { "soliloquy", "sandbags", "spotlight", "curtain_call" })
    battle:choose("MERCY", "Spare")
    battle:skip_to("won")
    expect.equal(battle:enemies()[1].hp, 80)
end)

test("a wrong cue leaves him in the same scene", { invincible = true }, function(battle)
    act(battle, "Applaud")
    expect.equal(battle:get("encountertext"), scenes[1].hint)
end)

test("heckling lowers his defense and raises the tempo, up to a point", { invincible = true }, function(battle)
    act(battle, "Heckle")
    expect.equal(battle:get("def", "Hamlamp"), -1)
    expect.near(battle:get("tempo"), 1.2)
    act(battle, "Heckle")
    act(battle, "Heckle")
    expect.equal(battle:get("def", "Hamlamp"), -4)
    expect.near(battle:get("tempo"), 1.4)
end)

test("a snack heals, and is used up", function(battle)
    battle:run("Player.hp = 5")
    battle:choose("ITEM", "Toffee")
    expect.equal(battle:player().hp, 13)
    expect.lacks(battle:player().items, "Toffee")
end)

test("he has a death scene", function(battle)
    battle:run("hp = 1", "Hamlamp")
    battle:choose("FIGHT", "Hamlamp")
    battle:skip_to(function() return battle:text():find("My death scene", 1, true) end)
    battle:skip_to("won")
end)
