-- In the encounter script:
encountertext = "A moth flutters in."
wavetimer = 4 -- seconds
arenasize = { 200, 100 }

function EncounterStarting()
    DEBUG(enemies[1]["name"] .. " is here") -- prints Moth is here
end

function DefenseEnding()
    encountertext = RandomEncounterText()
end
