-- The bcpanim library of January 2016, unchanged. It is not ours, so it is read from beside the project.
local t = require "harness"

local ENCOUNTER = [[
enemies, enemypositions = {"moth", "moth"}, {{-50, 0}, {50, 0}}
bcp = require "bcpanim"
local STEP = 1 / 60 - 0.0001
bcp:DefineAnimations(function()
    bcp.Animations:Add("Moth", "idle", "px", 2 * STEP)
    bcp.Animations:Add("Moth", "idle", "bar-px", STEP)
    bcp.Animations:Add("Moth", "hop", "empty", STEP)
    bcp.Animations:Add("Moth", "hop", "ut-heart-broken", 2 * STEP)
    bcp.Animations:Schedule("Moth", "hop", "idle")
end)
bcp:OnInitialize(function()
    enemies[1].SetVar("currentdialogue", {"One.", "Two."})
    State(EnemyDialogue)
end)
function Update()
    local frame = Time.frameCount
    if frame == 4 then bcp:ChangeEnemyAnimation(2, "hop") end
    if frame == 6 then bcp:PauseEnemyAnimation(1) end
    if frame == 9 then bcp:ResumeEnemyAnimation(1) end
    bcp:Update()
    DEBUG(enemies[1]["monstersprite"].spritename .. " " .. enemies[2]["monstersprite"].spritename)
end]]

t.test("bcpanim animates two enemies of one kind independently", function()
    local library = t.shared "reference/bcpanim.lua"
    local report = t.report(t.mod { encounter = ENCOUNTER, files = { ["Lua/Libraries/bcpanim.lua"] = library } },
        "--frames", 11)
    t.equal({ report.status, report.state }, { 0, "ENEMYDIALOGUE" })
    t.equal(report.debug, {
        "px px", "px px", "bar-px bar-px",
        "px empty", "px ut-heart-broken",
        "bar-px ut-heart-broken", "bar-px px", "bar-px px",
        "bar-px bar-px", "px px", "px px",
    })
end)
