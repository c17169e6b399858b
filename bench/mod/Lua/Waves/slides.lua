-- Changes to a backdrop that has never been shown, ten times a second.
local slide, frame = CreateSprite("empty", "BelowUI"), 0

function Update()
    frame = frame + 1
    if frame % 6 == 0 and frame / 6 <= Encounter.GetVar("count") then slide.Set("backdrop" .. frame / 6) end
end
