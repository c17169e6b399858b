-- Sandbags drop from above the stage. A red strip shows where each will fall.

local stagecraft = require "stagecraft"

local WARNING = 0.7 -- seconds
local GRAVITY = 900
local BAG_WIDTH, BAG_HEIGHT = 24, 28

Arena.Resize(200, 130)

local REACH = (Arena.width - BAG_WIDTH) / 2
local FLOOR = (BAG_HEIGHT - Arena.height) / 2
local HANGING = Arena.height / 2 + BAG_HEIGHT

---@param x number
---@param direction number -1 for left, 1 for right
local function raise_dust(x, direction)
    local dust = stagecraft.prop("UI/Battle/spr_dustcloud_1", x, FLOOR) -- a default picture
    stagecraft.animate(function(age)
        stagecraft.place(dust, x + direction * (8 + 50 * age), FLOOR - 6 + 30 * age)
        dust.alpha = 0.6 - 1.5 * age
        if dust.alpha > 0 then return false end
        dust.Remove()
        return true
    end)
end

---@param x number
---@param y number the middle of the line
---@param width number
---@param height number
---@param color number[]
---@return cyf.sprite
local function upright_line(x, y, width, height, color)
    local line = stagecraft.prop("px", x, y) -- one white pixel, to stretch and tint
    line.Scale(width, height)
    line.color = color
    return line
end

---@param bag cyf.projectile
local function drop(bag)
    local x = bag.x
    stagecraft.animate(function(age)
        bag.MoveTo(x, HANGING - GRAVITY * age * age / 2)
        if bag.y > FLOOR then return false end
        bag.Remove()
        Audio.PlaySound("hitsound", 0.15)
        raise_dust(x, -1)
        raise_dust(x, 1)
        return true
    end)
end

---@param x number
local function hang(x)
    local bag = CreateProjectile("sandbag", x, HANGING)
    local rope = upright_line(x, HANGING + 120, 2, 240, { 0.8, 0.7, 0.5 })
    local strip = upright_line(x, 0, BAG_WIDTH, Arena.height, { 1, 0.2, 0.3, 0 })

    stagecraft.animate(function(age)
        bag.sprite.rotation = 12 * math.sin(age * 25)
        strip.alpha = 0.15 + 0.3 * age / WARNING
        if age < WARNING then return false end
        bag.sprite.rotation = 0
        rope.Remove()
        strip.Remove()
        drop(bag)
        return true
    end)
end

stagecraft.every(0.95, function()
    hang(math.max(-REACH, math.min(REACH, math.floor(Player.x))))
    -- The second bag is always well away from the first, which leaves room to step aside.
    local away = Player.x > 0 and -1 or 1
    hang(math.floor(Player.x) + away * math.random(52, REACH))
end)

-- With no OnHit function, a bullet takes 3 HP.
Update = stagecraft.update
EndingWave = stagecraft.remove_props
