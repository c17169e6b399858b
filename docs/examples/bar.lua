-- In the encounter script:
local stamina

function EncounterStarting()
    stamina = CreateBar(20, 440, 100, 12)
    stamina.fill.color = { 0, 1, 0 }
    stamina.SetLerp(0.25, 30) -- down to a quarter, in half a second
end

function Update()
    if Time.frameCount == 60 then DEBUG(stamina.currentFill) end -- prints 0.25
end
