-- In the encounter script:
function EncounterStarting()
    Misc.ShakeScreen(30, 6) -- for 30 frames, by 6 pixels
    DEBUG(Misc.FileExists("secret.txt")) -- prints False
end
