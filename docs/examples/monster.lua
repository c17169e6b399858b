-- In a monster script:
name = "Moth"
hp = 30
commands = { "Dim lamp" }

function HandleCustomCommand(command)
    if command == "DIM LAMP" then
        canspare = true
        BattleDialog("You dim the lamp.")
        DEBUG(name .. " calms down") -- prints Moth calms down
    end
end
