-- Hamlamp has lit the empty stage for forty years, and knows every part. Tonight he has an audience.
-- See him through each scene with the right ACT, and he can be spared.

local scenes = require "scenes" -- Lua/Libraries/scenes.lua

name = "Hamlamp"
sprite = "hamlamp/idle/1" -- Sprites/hamlamp/idle/1.png
hp = 80
atk = 4
def = 2
xp = 12
gold = 40
check = "Understudy for every role.\nHas never once been put on."
cancheck = true
canspare = false
commands = { "Sit", "Prompt", "Gasp", "Applaud", "Heckle" }
dialogbubble = "rightwide"
dialogueprefix = "[effect:none]"
randomdialogue = {
    "But soft! What light through yonder... oh. It's me.",
    "Now is the winter of our disconnect!",
    "Friends! Romans! Electricians!",
    "Watt's in a name?",
}
SetBubbleOffset(-22, 24)

local FULL_HP = hp
local FASTEST_TEMPO = 1.4

-- Each pose is a folder of numbered frames, which may be shown in any order.
local POSES = {
    idle = { seconds = 0.18, frames = { "1", "2", "3", "4", "1", "6", "1", "2", "3", "4", "5", "6" } },
    declaim = { seconds = 0.22, frames = { "1", "2", "3", "4" } },
    hurt = { seconds = 0.15, frames = { "1", "2" } },
    bow = { seconds = 0.25, frames = { "1", "2", "3", "3", "4" } },
}

local scene_number = 1

-- Global functions can be reached from other scripts with Call, and from text with [func].

---@param pose_name "idle"|"declaim"|"hurt"|"bow"
function Pose(pose_name)
    local pose = POSES[pose_name]
    monstersprite.SetAnimation(pose.frames, pose.seconds, "hamlamp/" .. pose_name)
end

function TakeTheStage()
    if hp <= 0 then return end
    Pose(canspare and "bow" or "declaim")
end

---Settles down after a wave.
---@return string text for the box, which hints at the ACT that he needs
function AwaitCue()
    Pose("idle")
    if canspare then return "Hamlamp is glowing.\nHe is ready for the curtain." end
    if hp <= FULL_HP / 3 then return "Hamlamp is flickering.\n" .. scenes[scene_number].reminder end
    return scenes[scene_number].hint
end

local function heckle()
    def = math.max(def - 3, -4)
    Encounter.SetVar("tempo", math.min(Encounter.GetVar("tempo") + 0.2, FASTEST_TEMPO))
    Pose("hurt")
    currentdialogue = { "[effect:shake]DIM?! I am SIXTY WATTS, you groundling!" }
    BattleDialog("You call his acting dim.\nHis DEFENSE drops.\nHis attacks speed up!")
end

---@param scene Scene
local function finish(scene)
    scene_number = scene_number + 1
    canspare = scene_number > #scenes
    if canspare then randomdialogue = { "Roses? For ME? Do catch them, I have no vase." } end
    Encounter.SetVar("tempo", 1)
    currentdialogue = scene.speech -- said once, in place of randomdialogue
    BattleDialog(scene.success)
end

---@param command string one of `commands`, in capitals
function HandleCustomCommand(command)
    local scene = scenes[scene_number]
    if canspare then
        BattleDialog("The play is over.\nNothing can spoil it now.")
    elseif command == "HECKLE" then
        heckle()
    elseif command == scene.cue then
        finish(scene)
    else
        BattleDialog(scene.miscues[command] or ("It is not the moment.\n" .. scene.reminder))
    end
end

---@param damage integer -1 if the player let the cursor pass
function HandleAttack(damage)
    if damage > 0 then
        Pose("hurt")
        currentdialogue = { hp > FULL_HP / 2 and "A hit! A very palpable hit!" or "That is NOT a prop, is it?" }
    else
        currentdialogue = { "Stage combat! And so convincing!" }
    end
end

---@param speech string[]
local function last_words(speech)
    currentdialogue = speech
    Encounter.SetVar("arenasize", { 565, 130 }) -- no wave follows, so the box stays wide
end

-- Defining OnSpare and OnDeath puts off the ending, until a [func] in his speech brings it about.

function OnSpare()
    last_words {
        "Forty years I lit an empty house.",
        "Tonight it had one person in it.[w:10]\nA sell-out!",
        "Good night, sweet usher. I'll leave myself on for you.",
        "[func:Spare]",
    }
end

function OnDeath()
    last_words {
        "[effect:shake]Oh! My death scene.[w:10] I had it so much longer...",
        "[effect:shake]Tell me...[w:10]\nwas I...[w:10]\nbrilliant?",
        "[func:Blackout]",
    }
    State("ENEMYDIALOGUE")
end

function Blackout()
    UI.background.color = { 0.25, 0.25, 0.4 }
    Kill()
end
