-- In the encounter script:
function EncounterStarting()
    NewAudio.CreateChannel("wind")
    NewAudio.PlaySound("wind", "enemydust", true) -- true makes it loop
    NewAudio.SetVolume("wind", 0.25)
    DEBUG(NewAudio.GetAudioName("wind")) -- prints sound:enemydust
end
