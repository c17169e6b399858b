-- What the waves have in common. Each wave that requires this file gets a fresh copy of it.

local stagecraft = {}

-- Seconds since the wave began. They pass faster after a heckle.
stagecraft.clock = 0

local tempo = Encounter.GetVar("tempo")
local routines = {}
local props = {}

---Calls `step` on every frame, with the seconds since `animate` was called, until it returns true.
---@param step fun(age: number): boolean?
function stagecraft.animate(step)
    table.insert(routines, { step = step, began = stagecraft.clock })
end

---Calls `action` now and every `seconds` from now on, with a count from 1.
---@param seconds number
---@param action fun(count: integer)
function stagecraft.every(seconds, action)
    local count = 0
    stagecraft.animate(function(age)
        if age < count * seconds then return end
        count = count + 1
        action(count)
    end)
end

---A wave's Update.
function stagecraft.update()
    stagecraft.clock = stagecraft.clock + Time.dt * tempo
    for i = #routines, 1, -1 do -- backwards, so that removing one skips none
        local routine = routines[i]
        if routine.step(stagecraft.clock - routine.began) then table.remove(routines, i) end
    end
end

---Puts a sprite, which unlike a bullet is harmless, at (x, y) from the arena's centre.
---@param prop cyf.sprite
---@param x number
---@param y number
function stagecraft.place(prop, x, y)
    prop.MoveToAbs(Arena.currentx + x, Arena.currenty + Arena.currentheight / 2 + y)
end

---Makes a sprite behind the soul.
---@param image string
---@param x number
---@param y number
---@return cyf.sprite
function stagecraft.prop(image, x, y)
    local prop = CreateSprite(image, "BelowPlayer")
    stagecraft.place(prop, x, y)
    table.insert(props, prop)
    return prop
end

---A wave's EndingWave. The engine removes a wave's bullets, but leaves its sprites.
function stagecraft.remove_props()
    for _, prop in ipairs(props) do
        prop.Remove()
    end
end

return stagecraft
