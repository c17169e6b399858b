-- A monster: its looks, its numbers, and what happens when the player acts on it.

name = "Nimbus"
sprite = "nimbus/gloomy1" -- Sprites/nimbus/gloomy1.png
hp = 40
atk = 3
def = 1
xp = 10
gold = 5

check = "A small cloud having a bad day."
commands = { "Comfort", "Umbrella" }
comments = { "Nimbus looks overcast.", "Smells like wet pavement." }
randomdialogue = { "Drip.", "Don't\nmind me.", "[effect:shake]Sniff." }
dialogbubble = "right"
canspare = false

monstersprite.SetAnimation({ "gloomy1", "gloomy2" }, 0.4, "nimbus")

local function cheer_up()
    canspare = true
    monstersprite.StopAnimation()
    SetSprite("nimbus/glad")
    comments = { "Nimbus has brightened up." }
    randomdialogue = { "Happy\ntears!" }
end

---@param command string the ACT command, in capitals
function HandleCustomCommand(command)
    if command == "COMFORT" then
        cheer_up()
        BattleDialog("You point out its [color:ffff00]silver lining[color:ffffff].")
    elseif command == "UMBRELLA" then
        currentdialogue = { "Rude." }
        BattleDialog("You open an umbrella.[w:8] Nimbus takes it personally.")
    end
end
