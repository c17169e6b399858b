-- In the encounter script:
function EncounterStarting()
    UI.hpbar.fill.color = { 0, 1, 1 }
    UI.DisableButton("ITEM")
    UI.itembtn.alpha = 0.3
    DEBUG(UI.GetCurrentButton()) -- prints FIGHT
end
