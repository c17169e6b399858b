-- The encounter script is the stage manager: it names the cast, picks each wave and hands out the items.
-- The engine reads its global variables, and calls its global functions when something happens.

encountertext = "The theatre is closed.\nThe lamp left on stage nods at an empty seat."
enemies = { "hamlamp" } -- Lua/Monsters/hamlamp.lua. The engine replaces the name with the running script.
enemypositions = { { 0, 0 } }
arenasize = { 155, 130 }
autolinebreak = true
fleetexts = { "You exit, pursued by a lamp." }

-- A variable of our own: how fast the waves run. Hamlamp changes it, and Libraries/stagecraft.lua reads it.
tempo = 1

local PROGRAMME = { "soliloquy", "sandbags", "spotlight" } -- files in Lua/Waves
local turn = 0
local hamlamp ---@type cyf.script

local SNACKS = {
    { name = "Choc Ice", heals = 12, text = "You eat the Choc Ice.\nIt cost more than the ticket." },
    { name = "Toffee", heals = 8, text = "You unwrap the Toffee slowly, which is much louder." },
    { name = "Lozenge", heals = 6, text = "You suck the Lozenge.\nYour vowels are magnificent." },
}

function EncounterStarting()
    hamlamp = enemies[1] --[[@as cyf.script]]
    Player.name = "Usher"
    for _, snack in ipairs(SNACKS) do
        Inventory.AddCustomItems({ snack.name }, { 0 }) -- type 0 is used up when eaten
        Inventory.AddItem(snack.name)
    end
    hamlamp.Call("Pose", "idle")
end

function EnemyDialogueStarting()
    hamlamp.Call("TakeTheStage")
end

-- This is the last moment to choose the wave.
function EnemyDialogueEnding()
    turn = turn + 1
    if hamlamp.GetVar("canspare") then
        nextwaves = { "curtain_call" }
        wavetimer = 5
    else
        nextwaves = { PROGRAMME[(turn - 1) % #PROGRAMME + 1] }
        wavetimer = 8
    end
end

function DefenseEnding()
    encountertext = hamlamp.Call("AwaitCue")
end

-- Choosing Spare does not end the player's turn by itself.
function HandleSpare()
    State("ENEMYDIALOGUE")
end

---@param item string the item's name, in capitals
function HandleItem(item)
    for _, snack in ipairs(SNACKS) do
        if snack.name:upper() == item then
            Player.Heal(snack.heals)
            BattleDialog(snack.text .. "\nYou recover " .. snack.heals .. " HP.")
        end
    end
end
