-- In the encounter script:
function EncounterStarting()
    local heart = CreateSprite("ut-heart", "Top")
    heart.color = { 0, 1, 1 }
    heart.Scale(3, 3)
    heart.MoveTo(100, 400)
    heart.Move(20, 0)
    DEBUG(heart.x) -- prints 120
end
