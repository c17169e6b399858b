-- A monster script has no Update. The encounter's anim.update moves this player on.
local player = require("animations").plummet:attach(monstersprite)

name = "Plummet"
sprite = "plummet/stand"
hp = 60
atk = 3
def = 1
xp = 8
gold = 25
check = "Cannot fly.\nHas made a career of it."
cancheck = true
canspare = false
commands = { "Coach", "Cheer" }
comments = { "Plummet tests the wind.\nHe could use a coach.", "It smells of chlorine and herring." }
dialogbubble = "rightwide"
dialogueprefix = "[effect:none]"
randomdialogue = { "Warm up with the team!", "Mind the herring. They're synchronised.", "Toes pointed, everyone!" }

---@param command string
function HandleCustomCommand(command)
    if command == "COACH" then
        Encounter.Call("Coach")
    else
        player:play("BOW")
        BattleDialog("You cheer.\nHe has not done anything yet, but he bows.")
    end
end

---@param damage integer
function HandleAttack(damage)
    if damage > 0 then player:play("HURT") end
end

player:on("end", function(animation)
    if animation == "HURT" then currentdialogue = { "A harsh mark, but I respect the panel." } end
end)
