-- The arithmetic of mod/Lua/Waves/swarm.lua on plain tables, for bare LuaJIT.
local LIFETIME = 120
local bullets = {}

local function fire(slot, age)
    bullets[slot] = { x = 0, y = 100, heading = slot * 0.37, pace = 0.5 + slot % 7 / 4, age = age }
end

local function update()
    for slot = 1, #bullets do
        local bullet = bullets[slot]
        local age = bullet.age + 1
        if age > LIFETIME then
            fire(slot, 0)
        else
            local heading, pace = bullet.heading + 0.01, bullet.pace
            bullet.x, bullet.y = bullet.x + math.cos(heading) * pace, bullet.y + math.sin(heading) * pace
            bullet.heading, bullet.age = heading, age
        end
    end
end

function Start(count)
    for slot = 1, count do fire(slot, slot % LIFETIME) end
end

function Run(frames)
    for _ = 1, frames do update() end
end
