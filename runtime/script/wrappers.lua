-- The Lua value that stands for each engine object. There is one for each, so that it can be compared and used
-- as a key. Its fields are private, since no mod can spell a key that holds the byte 255:
--
--   \255h  the handle, packed into one number
--   \255v  its variables
--   \255o  the script that made it, which must last as long
--   \255r  a copy of the engine's item, once that has been collected
--   \255p  the address of a sprite's or bullet's item; bullets.lua keeps bullets' variables and makers apart
--   \255t  frees the item of a file or matrix along with the wrapper
--   \255s  a script object's script
local state = require "script.state"

local setmetatable = setmetatable
local HANDLE_SLOTS = 2 ^ 24

---@alias Wrapper table<string, any>

local wrappers = {
    --- Shared by every object until it is given a variable.
    NO_VARIABLES = {},
    ---@type table<integer, table> by kind; classes.lua fills it on demand
    classes = {},
    ---@type table<integer, table<integer, Wrapper|false>> by kind and slot; lifetimes.c takes out what is collected
    caches = {},
    ---@type table<integer, fun(handle: number, maker: Wrapper?): Wrapper?> for kinds that are found another way
    finders = {},
}
local NO_VARIABLES = wrappers.NO_VARIABLES
local classes, caches, finders = wrappers.classes, wrappers.caches, wrappers.finders

for _, kind in pairs(state.kinds) do
    caches[kind] = {}
end

---@param slot integer
---@return number handle of something that is never replaced, such as a script or Player
function wrappers.lasting_handle(slot)
    return HANDLE_SLOTS + slot
end

---@param handle number
---@return integer
function wrappers.slot_of(handle)
    return handle % HANDLE_SLOTS
end

---@param kind integer
---@param handle number
---@param maker Wrapper?
---@return Wrapper
function wrappers.new(kind, handle, maker)
    return (setmetatable({ ["\255h"] = handle, ["\255v"] = NO_VARIABLES, ["\255o"] = maker or false }, classes[kind]))
end

---@param kind integer
---@param handle number
---@param is_uncached boolean the engine no longer has the object, or leaves it to the script
---@param maker Wrapper?
---@return Wrapper?
function wrappers.wrap(kind, handle, is_uncached, maker)
    local cache, slot = caches[kind], handle % HANDLE_SLOTS
    local wrapper = cache[slot]
    if wrapper and wrapper["\255h"] == handle then return wrapper end
    local find = finders[kind]
    if find then return (find(handle, maker)) end
    wrapper = wrappers.new(kind, handle, maker)
    if not is_uncached then cache[slot] = wrapper end
    return wrapper
end

return wrappers
