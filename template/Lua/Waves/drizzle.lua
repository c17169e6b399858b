-- A wave is one attack. Its file runs afresh each time, and then Update runs sixty times a second.
-- Positions are in pixels from the arena's centre, with y up.

local FRAMES_BETWEEN_DROPS = 12
local SPEED = 2 -- pixels a frame

local drops = {}
local frame = 0

function Update()
    if frame % FRAMES_BETWEEN_DROPS == 0 then
        local x = (math.random() - 0.5) * (Arena.width - 10)
        table.insert(drops, CreateProjectile("drop", x, Arena.height / 2))
    end
    frame = frame + 1

    for i = #drops, 1, -1 do
        local drop = drops[i]
        drop.Move(0, -SPEED)
        if drop.y < -Arena.height / 2 then
            drop.Remove()
            table.remove(drops, i)
        end
    end
end

-- Called on every frame in which a bullet touches the soul. Hurt does nothing while the soul is blinking.
function OnHit()
    Player.Hurt(3)
end
