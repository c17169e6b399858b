-- In the encounter script:
function EncounterStarting()
    Audio.LoadFile("mus_gameover") -- Audio/mus_gameover.ogg
    Audio.Pitch(0.8)
    Audio.PlaySound("healsound") -- Sounds/healsound.wav
    DEBUG(Audio.IsPlaying) -- prints True
end
