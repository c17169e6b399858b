-- Lines of herring, each following the one in front. When a fish leaves, the next splashes, and takes the lead.

local World = require "understudy.world"
local anim = require "understudy.anim"
local animations = require "animations"

local SHOAL_SIZE, SPACING, FRAMES_BETWEEN_SHOALS = 4, 30, 75
local SPEED, GRAVITY = 1.8, 0.08

local world = World.new()

-- What the fish and the drops have in common.
local Hazard = World.Object:extend {}

function Hazard:destroy()
    self.bullet.Remove()
end

local Drop = Hazard:extend {}

---@param x number
---@param y number
function Drop:spawn(x, y)
    self.bullet, self.rise = CreateProjectile("drop", x, y), 2
end

function Drop:update()
    self.rise = self.rise - GRAVITY
    self.bullet.Move(-1, self.rise)
    if self.bullet.y < -Arena.height / 2 then self.world:destroy(self) end
end

local Herring = Hazard:extend { updatePriority = 1 }

---@param ahead world.Object? the fish to follow
function Herring:spawn(x, y, ahead)
    self.bullet = CreateProjectile("herring/1", x, y)
    animations.herring:attach(self.bullet)
    -- The ref clears itself, and forgets this listener, as soon as either fish is gone.
    if ahead then self:ref("ahead", ahead):on("destroy", function() self:splash() end) end
end

function Herring:splash()
    if self.bullet.isactive then self.world:spawn(Drop, self.bullet.x, self.bullet.y) end
end

function Herring:update()
    local goal = self.ahead and self.ahead.object.bullet.y or Player.y
    self.bullet.Move(SPEED, (goal - self.bullet.y) * (self.ahead and 0.08 or 0.012))
    if self.bullet.x > Arena.width / 2 then self.world:destroy(self) end
end

local Whistle = World.Object:extend { frames = 0 }

function Whistle:update()
    if self.frames % FRAMES_BETWEEN_SHOALS == 0 then
        local y, ahead = math.random(-50, 50), nil
        for place = 1, SHOAL_SIZE do
            ahead = self.world:spawn(Herring, -Arena.width / 2 - place * SPACING, y, ahead)
        end
    end
    self.frames = self.frames + 1
end

world:spawn(Whistle)

function Update()
    world:tick()
    anim.update()
end
