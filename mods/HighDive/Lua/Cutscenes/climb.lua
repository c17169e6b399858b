-- Both dives begin with this.

Together(
    function() MoveActor("plummet", 80, 231, 1) end,
    function() ChangePlayerAnimInHold("WADDLE_L", 1) end
)
Together(
    function() MoveActor("plummet", 110, 338, 0.9) end,
    function() ChangePlayerAnimInHold("FLAP", 0.9) end
)
ChangePlayerAnimInHold("DIVE_START")
PlaySound("slice")
