-- In the encounter script:
function EncounterStarting()
    local monster = enemies[1]
    monster["hp"] = 99
    monster.Call("SetSprite", "ut-heart-broken")
    DEBUG(monster["hp"]) -- prints 99
end
