-- Run these with `understudy test mods/HighDive`. Each test gets a fresh battle.

local function shows(text)
    return function(battle) return battle:text():find(text, 1, true) end
end

local function coach(battle, advice)
    battle:skip_to("ACTIONSELECT")
    battle:choose("ACT", "Plummet", "Coach")
    battle:skip_to(shows("Try flying"))
    expect.equal(battle:menu(), { "Tuck your flippers in", "Try flying", "Aim for the wet part" })
    battle:choose(advice)
end

test("Plummet makes his entrance before the first turn", function(battle)
    expect.equal(battle:state(), "NONE")
    battle:wait_for(shows("I am the Great Plummet."))
    expect.contains(battle:sounds(), "success")
    battle:expect_screenshot("entrance")
    battle:skip_to("ACTIONSELECT")
end)

test("good advice lets him be spared", { invincible = true }, function(battle)
    coach(battle, "Aim for the wet part")
    battle:skip_to("ACTIONSELECT")
    assert(battle:get("canspare", "Plummet"))
    battle:choose("MERCY", "Spare")
    battle:skip_to("won")
end)

test("flying ends in a belly flop", { invincible = true }, function(battle)
    coach(battle, "Try flying")
    battle:wait_for(shows("I did fly."))
    battle:skip_to("ACTIONSELECT")
    expect.equal(battle:get("canspare", "Plummet"), false)
end)

test("a herring splashes when the one ahead leaves", { invincible = true }, function(battle)
    battle:skip_to("ACTIONSELECT")
    battle:start_wave("shoal")
    battle:step()
    expect.equal(#battle:bullets(), 4)
    battle:wait_for(function() return #battle:bullets("drop") > 0 end, 240)
end)
