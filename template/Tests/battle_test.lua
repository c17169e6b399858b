-- `understudy test .` runs these. Each test gets a fresh battle, with no window.

test("Nimbus can be spared once comforted", { invincible = true }, function(battle)
    battle:choose("ACT", "Nimbus", "Comfort")
    battle:skip_to("ACTIONSELECT")
    battle:choose("MERCY", "Spare")
    battle:skip_to("won")
end)

test("the drizzle falls", function(battle)
    battle:start_wave("drizzle")
    battle:step(5)
    local height = battle:bullets("drop")[1].y
    battle:step(5)
    assert(battle:bullets("drop")[1].y < height)
end)

-- battle:dodge() searches for keys that avoid every bullet, plays them, and says how often it was hit.
test("the drizzle can be dodged", function(battle)
    battle:start_wave("drizzle")
    expect.equal(battle:dodge(), 0)
end)

test("cocoa heals", function(battle)
    battle:run("Player.hp = 5")
    battle:choose("ITEM", "Cocoa")
    expect.equal(battle:player().hp, 15)
end)
