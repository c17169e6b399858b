-- A cutscene reads from top to bottom: each call returns when it has played out.

MoveActor("plummet", 720, 231)
Together(
    function() MoveActor("plummet", 320, 231, 1.8) end,
    function() ChangePlayerAnimInHold("WADDLE_L", 1.8) end
)
PlaySound("success")
ChangePlayerAnimInHold("FLAP")
Say({
    "You must be the judge! I am the Great Plummet.",
    "Today I dive from the high board into the water.[w:8] Last time it was only near the water.",
}, "Plummet")
