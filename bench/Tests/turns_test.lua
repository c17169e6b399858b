-- 100 tests of mods/OpeningNight, each ten seconds long: menus, dialogue, then a wave.
-- `./build.sh bench authoring` runs them.
local TESTS, FRAMES = 100, 600
local COMMANDS = { "Sit", "Prompt", "Heckle", "Check" }

for seed = 1, TESTS do
    test("turn " .. seed, { seed = seed, invincible = true }, function(battle)
        battle:choose("ACT", "Hamlamp", COMMANDS[seed % #COMMANDS + 1])
        battle:skip_to("DEFENDING")
        battle:hold(seed % 2 == 0 and "Left" or "Up")
        battle:step(120)
        expect.at_least(#battle:bullets(), 1)
        battle:step(FRAMES - battle:frame())
        expect.equal(battle:frame(), FRAMES)
    end)
end
