-- In the encounter script:
function EncounterStarting()
    Player.name = "Robin"
    Player.Hurt(8)
    Player.Heal(3)
    DEBUG(Player.hp .. " of " .. Player.maxhp) -- prints 15 of 20
end
