PlayDiEvent("climb")
Together(
    function()
        MoveActor("plummet", 320, 340, 0.8)
        Wait(0.5)
        MoveActor("plummet", 320, 231, 0.2)
    end,
    function() ChangePlayerAnimInHold("DIVE", 1.5) end
)
PlaySound("hitsound")
Misc.ShakeScreen(20)
ChangePlayerAnimInHold("DIVE_DAMAGE")
Say("I did fly.[w:8] It was the last bit that let me down.", "Plummet")
