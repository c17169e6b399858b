-- Bullets as mods write them: variables on each, a move every frame, and a steady turnover.
-- rivals/swarm.lua does the same arithmetic on plain tables.
local LIFETIME = 120
local bullets = {}

local function fire(slot, age)
    local bullet = CreateProjectile("ut-heart", 0, 100)
    bullet.SetVar("heading", slot * 0.37)
    bullet.SetVar("pace", 0.5 + slot % 7 / 4)
    bullet.SetVar("age", age)
    bullets[slot] = bullet
end

for slot = 1, Encounter.GetVar("count") do fire(slot, slot % LIFETIME) end

function Update()
    for slot = 1, #bullets do
        local bullet = bullets[slot]
        local age = bullet.GetVar("age") + 1
        if age > LIFETIME then
            bullet.Remove()
            fire(slot, 0)
        else
            local heading, pace = bullet.GetVar("heading") + 0.01, bullet.GetVar("pace")
            bullet.MoveTo(bullet.x + math.cos(heading) * pace, bullet.y + math.sin(heading) * pace)
            bullet.SetVar("heading", heading)
            bullet.SetVar("age", age)
        end
    end
end

function OnHit() end
