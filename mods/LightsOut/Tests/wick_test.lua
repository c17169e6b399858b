-- Run these with `understudy test mods/LightsOut`.

test("two breaths put Wick to bed", { invincible = true }, function(battle)
    for _ = 1, 2 do
        battle:choose("ACT", "Wick", "Blow")
        battle:skip_to("DEFENDING")
        battle:skip_to("ACTIONSELECT")
    end
    battle:choose("MERCY", "Spare")
    battle:skip_to(function() return battle:outcome() ~= "running" end)
    expect.equal(battle:outcome(), "won")
end)
