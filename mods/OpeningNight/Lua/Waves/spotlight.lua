-- Stay in the spotlight as it wanders: moths circle its edge.

local stagecraft = require "stagecraft"

local MOTHS = 12
local ENTRANCE = 1.2 -- seconds in which the moths close in, before the light moves
local SPOT_RADIUS = 48 -- of Sprites/spot.png

Arena.Resize(260, 130)

local spot = stagecraft.prop("spot", 0, 0)
local x, y, radius = 0, 0, SPOT_RADIUS

stagecraft.animate(function(age)
    local wandered = math.max(0, age - ENTRANCE)
    x = 78 * math.sin(wandered * 0.95)
    y = 20 * math.sin(wandered * 1.9)
    radius = SPOT_RADIUS - math.min(12, wandered * 2)
    stagecraft.place(spot, x, y)
    spot.Scale(radius / SPOT_RADIUS, radius / SPOT_RADIUS)
end)

---@param start number its place in the ring, in radians
local function release_moth(start)
    local moth = CreateProjectileAbs("moth/1", -20, -20)
    moth.sprite.SetAnimation({ "1", "2" }, 0.08 + 0.05 * math.random(), "moth")
    moth.ppcollision = true -- only its drawn pixels hurt, not its whole rectangle

    stagecraft.animate(function(age)
        local arrival = math.min(1, age / ENTRANCE)
        local distance = radius + 6 + 110 * (1 - arrival) ^ 2 + 3 * math.sin(age * 7 + start * 3)
        local angle = start + age * 1.3
        moth.MoveTo(x + distance * math.cos(angle), y + distance * math.sin(angle))
        moth.sprite.alpha = arrival * 2
    end)
end

for i = 1, MOTHS do
    release_moth(2 * math.pi * i / MOTHS)
end

Update = stagecraft.update
EndingWave = stagecraft.remove_props

function OnHit()
    Player.Hurt(2)
end
