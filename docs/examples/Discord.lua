-- In the encounter script:
function EncounterStarting()
    Discord.SetName("Moth Fight")
    Discord.SetDetails("Near the lamp")
end
