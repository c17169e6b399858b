-- Bullets are moved by the thousand, so their place is read and written in the engine's own memory.
-- Whatever is not plain (a parented or removed bullet, an argument that is no number) goes to the binding.
--
-- A large wave waits on memory more than on anything else. So a bullet's wrapper has few fields, the item's
-- address is a plain number, and its variables are kept by bullet_variables.lua.
local ffi = require "ffi"
local bullet_variables = require "script.bullet_variables"
local state = require "script.state"
local wrappers = require "script.wrappers"

local band, cast, copy, rawset, setmetatable, type = bit.band, ffi.cast, ffi.copy, rawset, setmetatable, type

ffi.cdef [[
typedef struct { float x, y; uint32_t flags; uint32_t unused[11]; uint32_t sprite_slot, sprite_generation; } Bullet;
typedef struct { float x, y; } Point;
typedef struct { uint32_t slot, generation; } Handle;
]]

local ALIVE, DIRECT = 1, 2
local BULLET_SIZE, SPARES_AT_ONCE = assert(ffi.sizeof "Bullet"), 32
local KIND, NO_VARIABLES = state.kinds.projectile, wrappers.NO_VARIABLES
local Bullet, BulletPointer, HandlePointer = ffi.typeof "Bullet", ffi.typeof "Bullet *", ffi.typeof "Handle *"
local item_at, host = state.calls.item_at, cast("void *", state.native.host)
local cache, sprites = wrappers.caches[KIND], wrappers.caches[state.kinds.sprite]

local centre = cast("Point *", state.native.arena_centre) --[[@as {x: number, y: number}]]
-- Storing a number here rounds it to 32 bits, as the binding would.
local rounded = ffi.new "Point" --[[@as {x: number, y: number}]]

local bullets = {
    --- What a collected bullet points to. No flag of it is set.
    nothing = ffi.new "Bullet[1]",
    ---@type table<string, fun(binding: function): function>
    getters = {},
    ---@type table<string, fun(binding: function): function>
    methods = {},
}
local COLLECTED = tonumber(cast("uintptr_t", bullets.nothing))
bullets.variables = bullet_variables.members(COLLECTED)

---@type table<integer, Wrapper|false> by slot: the script that made each, which must last as long
local makers = {} -- luacheck: ignore 241 (it only keeps them alive)

---@param bullet Wrapper
---@return table
local function item_of(bullet)
    return (cast(BulletPointer, bullet["\255p"])) --[[@as table]]
end

---@type table<integer, Wrapper|false> by slot: the wrapper for the next bullet there
local spares = {}

--- Wrappers are made in groups so that they lie in memory in the order of their slots, as items and
--- variables do. Made one by one, those of a long wave are scattered, and waiting for them doubles its time.
---@param slot integer
---@return Wrapper spare that slot's
local function make_spares(slot)
    local first, class = slot - slot % SPARES_AT_ONCE, wrappers.classes[KIND]
    for other = first, first + SPARES_AT_ONCE - 1 do
        -- There is room for the two fields that collection adds, so that a wrapper never lies in two places.
        spares[other] = spares[other] or setmetatable({ ["\255h"] = 0, ["\255p"] = 0, ["\255v"] = false }, class)
    end
    return spares[slot] --[[@as Wrapper]]
end

wrappers.finders[KIND] = function(handle, maker)
    local address, slot = item_at(host, KIND, handle), wrappers.slot_of(handle)
    if address == 0 then return nil end
    local bullet = spares[slot] or make_spares(slot)
    bullet["\255h"], bullet["\255p"] = handle, address
    cache[slot], makers[slot], spares[slot] = bullet, maker or false, false
    -- CYF hands out a removed bullet's sprite again, without its variables.
    local sprite = sprites[item_of(bullet).sprite_slot]
    if sprite then sprite["\255v"] = NO_VARIABLES end
    return bullet
end

--- Detaches a wrapper from its slot, and gives it a copy of its item.
---@param bullet Wrapper
---@param slot integer
local function forget(bullet, slot)
    local tombstone = Bullet()
    copy(tombstone, item_of(bullet), BULLET_SIZE)
    rawset(bullet, "\255r", tombstone)
    bullet["\255p"], cache[slot], makers[slot] = COLLECTED, false, false
    bullet_variables.move_out(bullet, slot)
end

--- To be called before the engine frees these bullets.
---@param retired lightuserdata their handles
---@param count integer
function bullets.forget(retired, count)
    local handles = cast(HandlePointer, retired) --[[@as table<integer, {slot: integer}>]]
    for i = 0, count - 1 do
        local slot = handles[i].slot
        local bullet = cache[slot]
        if bullet then forget(bullet, slot) end
    end
end

local getters, methods = bullets.getters, bullets.methods

---@param binding function
---@return function
function getters.absx(binding)
    return function(self)
        local item = item_of(self)
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        return item.x
    end
end

---@param binding function
---@return function
function getters.absy(binding)
    return function(self)
        local item = item_of(self)
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        return item.y
    end
end

---@param binding function
---@return function
function getters.x(binding)
    return function(self)
        local item = item_of(self)
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        rounded.x = item.x - centre.x
        return rounded.x
    end
end

---@param binding function
---@return function
function getters.y(binding)
    return function(self)
        local item = item_of(self)
        if band(item.flags, DIRECT) == 0 then return (binding(self)) end
        rounded.y = item.y - centre.y
        return rounded.y
    end
end

---@param binding function
---@return function
function getters.isactive(binding)
    return function(self)
        return band(item_of(self).flags, ALIVE) ~= 0 or (binding(self))
    end
end

---@param binding function
---@return function
function getters.sprite(binding)
    return function(self)
        local item = item_of(self)
        return band(item.flags, ALIVE) ~= 0 and sprites[item.sprite_slot] or (binding(self))
    end
end

---@param item table
---@return boolean
local function is_plain_move(item, x, y)
    return band(item.flags, DIRECT) ~= 0 and type(x) == "number" and type(y) == "number"
end

---@param binding function
---@return function
function methods.Move(binding)
    return function(self, x, y)
        local item = item_of(self)
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        rounded.x, rounded.y = x, y
        item.x, item.y = item.x + rounded.x, item.y + rounded.y
    end
end

---@param binding function
---@return function
function methods.MoveTo(binding)
    return function(self, x, y)
        local item = item_of(self)
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        rounded.x, rounded.y = x, y
        item.x, item.y = centre.x + rounded.x, centre.y + rounded.y
    end
end

---@param binding function
---@return function
function methods.MoveToAbs(binding)
    return function(self, x, y)
        local item = item_of(self)
        if not is_plain_move(item, x, y) then return binding(self, x, y) end
        item.x, item.y = x, y
    end
end

return bullets
