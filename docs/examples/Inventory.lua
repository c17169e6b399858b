-- In the encounter script:
function EncounterStarting()
    Inventory.AddCustomItems({ "Cocoa" }, { 0 }) -- type 0 is used up
    Inventory.SetInventory({ "Cocoa", "Cocoa" })
    DEBUG(Inventory.ItemCount) -- prints 2
end

function HandleItem(item)
    if item == "COCOA" then
        Player.Heal(10)
        BattleDialog("You drink the Cocoa.")
    end
end
