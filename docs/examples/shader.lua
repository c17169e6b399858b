-- In the encounter script:
function EncounterStarting()
    local shader = enemies[1]["monstersprite"].shader
    shader.Set("cyfshaders", "Wave")
    shader.SetFloat("Width", 2)
    DEBUG(shader.isActive) -- prints True
end
