-- The example mod, played to each ending with no warning.
local t = require "harness"

local MOD = "mods/OpeningNight"

local function play(route)
    local input = MOD .. "/Tests/" .. route .. ".input"
    local report = t.report(MOD, "--input", input, "--frames", 6000, "--invincible", "--strict")
    t.equal({ report.status, report.outcome, report.state, report.warnings }, { 0, "won", "DONE", {} })
    return report
end

t.test("the right ACT in each scene shows every wave and lets Hamlamp be spared", function()
    local report = play "spare"
    t.equal(report.waves_seen, { "soliloquy", "sandbags", "spotlight", "curtain_call" })
    t.equal(report.enemies[1].hp, 80)
    t.contains(report.enemies[1].sprite, "hamlamp/bow/")
end)

t.test("a heckle, a snack and four hits kill Hamlamp", function()
    local report = play "kill"
    t.contains(table.concat(report.states_seen, " "), "ITEMMENU")
    assert(report.enemies[1].hp <= 0, "he is still standing")
    t.contains(report.enemies[1].sprite, "hamlamp/hurt/")
end)
