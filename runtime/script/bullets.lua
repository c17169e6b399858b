-- Bullets are moved by the thousand, so their place is read and written in the engine's own memory.
-- Whatever is not plain (a parented or removed bullet, an argument that is no number) goes to the binding.
local ffi = require "ffi"
local state = require "script.state"
local wrappers = require "script.wrappers"

local band, cast, setmetatable, type = bit.band, ffi.cast, setmetatable, type

ffi.cdef [[
typedef struct { float x, y; uint32_t flags; char unused[44]; uint32_t sprite_slot, sprite_generation; } Bullet;
typedef struct { float x, y; } Point;
]]

local ALIVE, DIRECT = 1, 2
local KIND, NO_VARIABLES = state.kinds.projectile, wrappers.NO_VARIABLES
local BulletPointer = ffi.typeof "Bullet *"
local bullet_at, host = state.calls.bullet_at, cast("void *", state.native.host)
local cache, sprites = wrappers.caches[KIND], wrappers.caches[state.kinds.sprite]

local centre = cast("Point *", state.native.arena_centre) --[[@as {x: number, y: number}]]
-- Storing a number here rounds it to 32 bits, as the binding would.
local rounded = ffi.new "Point" --[[@as {x: number, y: number}]]

local bullets = {
    --- Owns the memory behind `none`.
    nothing = ffi.new "Bullet",
    ---@type table<string, fun(binding: function): function>
    getters = {},
    ---@type table<string, fun(binding: function): function>
    methods = {},
}
--- What a collected bullet points to. No flag of it is set.
bullets.none = cast(BulletPointer, bullets.nothing)

wrappers.finders[KIND] = function(handle, maker)
    local item = cast(BulletPointer, bullet_at(host, handle)) --[[@as table]]
    if item == nil then return nil end
    local bullet = { ["\255h"] = handle, ["\255v"] = NO_VARIABLES, ["\255o"] = maker or false, ["\255p"] = item }
    cache[wrappers.slot_of(handle)] = setmetatable(bullet, wrappers.classes[KIND])
    -- CYF hands out a removed bullet's sprite again, without its variables.
    local sprite = sprites[item.sprite_slot]
    if sprite then sprite["\255v"] = NO_VARIABLES end
    return bullet
end

local getters, methods = bullets.getters, bullets.methods

function getters.absx(binding)
    return function(self)
        local item = self["\255p"]
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        return item.x
    end
end

function getters.absy(binding)
    return function(self)
        local item = self["\255p"]
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        return item.y
    end
end

function getters.x(binding)
    return function(self)
        local item = self["\255p"]
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        rounded.x = item.x - centre.x
        return rounded.x
    end
end

function getters.y(binding)
    return function(self)
        local item = self["\255p"]
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        rounded.y = item.y - centre.y
        return rounded.y
    end
end

function getters.isactive(binding)
    return function(self)
        return band(self["\255p"].flags, ALIVE) ~= 0 or (binding(self))
    end
end

function getters.sprite(binding)
    return function(self)
        local item = self["\255p"]
        return band(item.flags, ALIVE) ~= 0 and sprites[item.sprite_slot] or (binding(self))
    end
end

---@param item table
---@return boolean
local function is_plain_move(item, x, y)
    return band(item.flags, DIRECT) ~= 0 and type(x) == "number" and type(y) == "number"
end

function methods.Move(binding)
    return function(self, x, y)
        local item = self["\255p"]
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        rounded.x, rounded.y = x, y
        item.x, item.y = item.x + rounded.x, item.y + rounded.y
    end
end

function methods.MoveTo(binding)
    return function(self, x, y)
        local item = self["\255p"]
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        rounded.x, rounded.y = x, y
        item.x, item.y = centre.x + rounded.x, centre.y + rounded.y
    end
end

function methods.MoveToAbs(binding)
    return function(self, x, y)
        local item = self["\255p"]
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        item.x, item.y = x, y
    end
end

return bullets
