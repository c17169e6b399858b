-- In the encounter script:
function EncounterStarting()
    local diary = Misc.OpenFile("diary.txt")
    diary.Write("Monday\nMet a moth.", false) -- false replaces what was there
    DEBUG(diary.ReadLine(2)) -- prints Met a moth.
end
