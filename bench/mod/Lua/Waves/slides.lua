-- Changes to a backdrop that has never been shown, ten times a second.
local count, backwards = Encounter.GetVar("count"), Encounter.GetVar("backwards")
local slide, shown, wait = CreateSprite("empty", "BelowUI"), 0, Encounter.GetVar("first_frame") or 6

function Update()
    wait = wait - 1
    if wait > 0 or shown == count then return end
    shown, wait = shown + 1, 6
    slide.Set("backdrop" .. (backwards and count + 1 - shown or shown))
end
