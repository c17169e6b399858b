-- The encounter sets the battle up. The engine reads its global variables, and calls its global functions when
-- something happens.

encountertext = "Nimbus drifts in, sniffling."
enemies = { "nimbus" } -- files in Lua/Monsters
enemypositions = { { 0, 20 } }
arenasize = { 155, 130 }
wavetimer = 5 -- seconds
autolinebreak = true

local WAVES = { "drizzle" } -- files in Lua/Waves, used in turn
local turn = 0

function EncounterStarting()
    Player.name = "Walker"
    Inventory.AddCustomItems({ "Cocoa" }, { 0 }) -- type 0 is used up
    Inventory.AddItem("Cocoa")
end

-- This is the last moment to choose the wave.
function EnemyDialogueEnding()
    nextwaves = { WAVES[turn % #WAVES + 1] }
    turn = turn + 1
end

function DefenseEnding()
    encountertext = RandomEncounterText()
end

-- Choosing Spare does not end the player's turn by itself.
function HandleSpare()
    State("ENEMYDIALOGUE")
end

---@param item string the item's name, in capitals
function HandleItem(item)
    if item == "COCOA" then
        Player.Heal(10)
        BattleDialog("You drink the Cocoa.\nYou recover 10 HP.")
    end
end
