-- Plays sounds that have never been heard, in the way that the encounter's `cue` names.
local song, wait = Encounter.GetVar("song"), Encounter.GetVar("first_frame") or 30
local cues = {}

function cues.effects()
    for number = 1, 8 do Audio.PlaySound("effect" .. number) end
end

function cues.music()
    Audio.LoadFile(song)
    assert(Audio.totaltime == 120)
end

function cues.channel()
    NewAudio.CreateChannel("song")
    NewAudio.PlayMusic("song", song, true)
    NewAudio.SetPlayTime("song", NewAudio.GetTotalTime("song") / 2)
end

function cues.sound()
    Audio.PlaySound("../Audio/" .. song)
end

function Update()
    wait = wait - 1
    if wait == 0 then cues[Encounter.GetVar("cue")]() end
end
