-- start_wave goes straight to one wave, which lasts for the encounter's `wavetimer`.

local function start(battle, wave)
    battle:run("wavetimer = 8")
    battle:start_wave(wave)
end

test("the soliloquy hits a player who stands still", function(battle)
    start(battle, "soliloquy")
    battle:step(30)
    expect.equal(#battle:bullets("words/beam"), 1)
    battle:wait_for(function() return battle:player().hits > 0 end, 300)
    expect.equal(battle:player().hp, 18)
    expect.contains(battle:sounds(), "hurtsound")
end)

test("a sandbag hangs over the player, who has time to step aside", { seed = 3 }, function(battle)
    start(battle, "sandbags")
    battle:step()
    expect.near(battle:bullets("sandbag")[1].x, battle:player().x, 1)
    battle:hold("Right")
    battle:step(15)
    battle:release("Right")
    battle:wait_for(function() return battle:sounds("sound")[1] end, 120)
    expect.equal(battle:sounds("sound")[1], "hitsound")
    expect.equal(battle:player().hits, 0)
end)

test("twelve moths circle the spotlight", function(battle)
    start(battle, "spotlight")
    battle:step(120)
    local spot = battle:sprites("spot")[1]
    expect.equal(#battle:bullets(), 12)
    for _, moth in ipairs(battle:bullets()) do
        expect.near(math.sqrt((moth.absx - spot.absx) ^ 2 + (moth.absy - spot.absy) ^ 2), 52, 5)
    end
end)

test("roses heal", function(battle)
    battle:run("Player.hp = 1")
    start(battle, "curtain_call")
    battle:wait_for("ACTIONSELECT")
    expect.at_least(battle:player().hp, 2)
end)

for _, wave in ipairs { "soliloquy", "sandbags", "spotlight", "curtain_call" } do
    test(wave .. " leaves nothing on the stage", { invincible = true }, function(battle)
        local before = #battle:sprites()
        start(battle, wave)
        battle:wait_for("ACTIONSELECT")
        expect.equal(#battle:sprites(), before)
    end)
end
