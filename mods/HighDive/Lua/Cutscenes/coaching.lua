Say("Any advice?", "Plummet")
ShowSelectBox("Tuck your flippers in", "Try flying", "Aim for the wet part")
if GetSelectResult() == 1 then
    PlayDiEvent("belly_flop")
else
    PlayDiEvent("perfect_dive")
    enemies[1].SetVar("canspare", true)
end
