PlayDiEvent("climb")
Together(
    function()
        MoveActor("plummet", 280, 340, 0.4)
        MoveActor("plummet", 520, 225, 0.5)
    end,
    function()
        ChangePlayerAnimInHold("DIVE_FAST", 0.3)
        ChangePlayerAnimInHold("DIVE_FAST_LOOP", 0.6)
    end
)
PlaySound("success")
ChangePlayerAnimInHold("DIVE_FAST_END")
Together(
    function() MoveActor("plummet", 320, 231, 1) end,
    function() ChangePlayerAnimInHold("WADDLE_L", 1) end
)
Say("So THAT is what the water is for!", "Plummet")
