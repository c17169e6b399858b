-- Only the catalogue plays this one. It hides Plummet, and this brings on an actor of the catalogue's own.

SetBackdrop("Night")
SetActor("herring")
Together(
    function() MoveActor("herring", 560, 250, 1.5) end,
    function() ChangePlayerAnimInHold("swim", 1.5) end
)
Say("Late at night, a herring practises alone.")
