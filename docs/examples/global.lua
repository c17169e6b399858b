-- In the encounter script:
function EncounterStarting()
    SetGlobal("flowers", 3) -- now every script can read it
    DEBUG("Flowers: " .. GetGlobal("flowers")) -- prints Flowers: 3
    BattleDialog({ "You smell the flowers.", "You sneeze." })
end
