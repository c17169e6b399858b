-- In the encounter script:
function EncounterStarting()
    CreateLayer("Stars", "Top")
    local star = CreateSprite("px", "Stars")
    CreateSprite("px", "Stars")
    local layer = star.GetParent()
    DEBUG(layer.childCount) -- prints 2
end
