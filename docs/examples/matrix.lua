-- In the encounter script:
function EncounterStarting()
    local matrix = Misc.ScreenShader.Matrix({ 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 })
    matrix[1, 4] = 25
    DEBUG(matrix[1, 4]) -- prints 25
end
