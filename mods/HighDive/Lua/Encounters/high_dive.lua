-- Cutscenes and menus come from understudy.theater. Each runs while the battle's own state is NONE.

local anim = require "understudy.anim"
local theater = require "understudy.theater"

encountertext = "Plummet awaits your verdict.\nHe would like to be coached."
---@type any[] names, which the engine replaces with the running scripts
enemies = { "plummet" }
enemypositions = { { 0, 0 } }
nextwaves = { "shoal" }
wavetimer = 8
arenasize = { 240, 130 }
autolinebreak = true

---Stops the battle for a cutscene.
---@param name string a file in Lua/Cutscenes
---@param state string where the battle goes on from
local function interrupt(name, state)
    State("NONE")
    UI.maintext.SetText("")
    theater.HideActor("player")
    theater.run(function()
        theater.PlayDiEvent(name)
        theater.ShowActor("player")
        State(state)
    end)
end

function EncounterStarting()
    Player.name = "Judge"
    interrupt("entrance", "ACTIONSELECT")
end

-- The monster calls this when the player coaches him.
function Coach()
    interrupt("coaching", "ENEMYDIALOGUE")
end

function DefenseEnding()
    encountertext = enemies[1].GetVar("canspare") and "Plummet is dripping with pride." or RandomEncounterText()
end

function HandleSpare()
    State("ENEMYDIALOGUE")
end

function Update()
    anim.update() -- first, so that a cutscene has the last word on what the monster looks like
    theater.update()
end
