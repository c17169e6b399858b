-- In the encounter script:
function EncounterStarting()
    local speech = CreateText({ "Hello!", "Nice café." }, { 400, 400 }, 150, "Top")
    speech.progressmode = "AUTO" -- the pages turn by themselves
    speech.SetTail("LEFT", "50%")
    DEBUG(speech.LineCount() .. " pages") -- prints 2 pages
end
