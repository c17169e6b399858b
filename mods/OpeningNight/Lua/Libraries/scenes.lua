-- The play. In text, \n starts a new starred line and [w:10] waits half a second.

---@class Scene
---@field cue string the ACT command that ends the scene
---@field hint string shown in the box while he waits for it
---@field reminder string the same, in one line
---@field success string
---@field speech string[] his reply, one bubble each
---@field miscues table<string, string> what comes of some other commands

---@type Scene[]
local scenes = {
    {
        cue = "SIT",
        hint = "Hamlamp will not begin until the audience is seated.",
        reminder = "He wishes you would sit.",
        success = "You take a seat in row A.\nIt has waited years to creak.",
        speech = { "An AUDIENCE! Places, everyone! That's me.", "I give you HAMLAMP, Prince of Dimmark!" },
        miscues = { APPLAUD = "A standing ovation, already!\nHe would prefer a sitting one." },
    },
    {
        cue = "PROMPT",
        hint = "Act I. \"To beam, or... or...\"\nHamlamp looks hopefully into the wings.",
        reminder = "He has forgotten his line.",
        success = "You whisper \"...not to beam.\"\nHamlamp lights up.",
        speech = { "...OR NOT TO BEAM! I knew that. It was a pause.", "On to Act II, in which there is a TWIST." },
        miscues = {
            GASP = "You gasp. So does he.\nIt was not his next line.",
            APPLAUD = "You clap. It is too early.\nHe is still hunting for his first line.",
        },
    },
    {
        cue = "GASP",
        hint = "Act II. The skull was his father all along! He waits for you to be shocked.",
        reminder = "He hopes to shock you.",
        success = "You gasp so hard that a moth goes in.",
        speech = { "You never saw it coming! And I lit it so well!", "Now, Act III. Bring a handkerchief." },
        miscues = {
            PROMPT = "You give away the twist.\nHe asks you to act surprised anyway.",
            APPLAUD = "You clap politely.\nHe was hoping for a sharp intake of breath.",
        },
    },
    {
        cue = "APPLAUD",
        hint = "Act III. Everyone is dead.\nHamlamp opens one eye. The house is terribly quiet.",
        reminder = "He listens for clapping.",
        success = "You clap. It echoes until it sounds like a full house.",
        speech = { "Oh.[w:10] So THAT is what it sounds like from up here." },
        miscues = {
            PROMPT = "You check the script.\nIt says \"The End. Hold for applause.\"",
            GASP = "You gasp again.\nHe glances meaningfully at your hands.",
        },
    },
}

return scenes
