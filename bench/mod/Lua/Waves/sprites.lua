-- Sprites that drift all over the screen. rivals/sprites does the same in LÖVE.
local sprites, frame = {}, 0

for i = 1, Encounter.GetVar("count") do sprites[i] = CreateSprite("ut-heart", "Top") end

function Update()
    frame = frame + 1
    for i = 1, #sprites do
        sprites[i].MoveTo(8 + (i * 37 + frame) % 624, 8 + (i * 91 + frame * 2) % 464)
    end
end
