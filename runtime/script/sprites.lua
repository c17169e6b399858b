-- What scripts read most of a sprite, and its place, are reached in the engine's own memory, as a bullet's are.
-- Whatever is not plain (a sprite that is gone, an argument that is no number) goes to the binding.
local ffi = require "ffi"
local state = require "script.state"
local tables = require "dialect.tables"
local wrappers = require "script.wrappers"

local cast, setmetatable, type, adopt = ffi.cast, setmetatable, type, tables.adopt

local GONE = 0
local KIND, NO_VARIABLES = state.kinds.sprite, wrappers.NO_VARIABLES
local item_at, host, cache = state.calls.item_at, cast("void *", state.native.host), wrappers.caches[KIND]

local SpritePointer = ffi.typeof(string.format([[union {
    struct { float x, y; } *offset;
    struct { char before_life[%d]; uint8_t life; };
    struct { char before_size[%d]; float width, height, xscale, yscale, rotation, red, green, blue, alpha; };
} *]], state.native.sprite_life_at, state.native.sprite_size_at))

local sprites = {
    --- What a sprite points to that was gone before a script asked for it.
    nothing = ffi.new("char[?]", state.native.sprite_life_at + 1),
    ---@type table<string, fun(binding: function): function>
    getters = {},
    ---@type table<string, fun(binding: function): function>
    setters = {},
}
local NOTHING = tonumber(cast("uintptr_t", sprites.nothing))

wrappers.finders[KIND] = function(handle, maker)
    local address = item_at(host, KIND, handle)
    local sprite = setmetatable({
        ["\255h"] = handle, ["\255p"] = address == 0 and NOTHING or address, ["\255v"] = NO_VARIABLES,
        ["\255o"] = maker or false,
    }, wrappers.classes[KIND])
    if address ~= 0 then cache[wrappers.slot_of(handle)] = sprite end
    return sprite
end

--- Each is compiled apart, for the reason that fast_paths.lua gives.
---@param condition string
---@param statement string
---@return fun(binding: function): function
local function accessor(condition, statement)
    return function(binding)
        local source = string.format([[
            local binding, cast, SpritePointer, GONE, adopt, type = ...
            return function(self, value)
                local item = cast(SpritePointer, self["\255p"])
                if item.life == GONE or not (%s) then return (binding(self, value)) end
                %s
            end]], condition, statement)
        return assert(load(source, "=[engine] sprite accessor"))(binding, cast, SpritePointer, GONE, adopt, type)
    end
end

for _, name in ipairs { "width", "height", "xscale", "yscale", "alpha" } do
    sprites.getters[name] = accessor("true", "return item." .. name)
end
for _, name in ipairs { "x", "y" } do
    sprites.getters[name] = accessor("true", "return item.offset." .. name)
    sprites.setters[name] = accessor('type(value) == "number"', "item.offset." .. name .. " = value")
end
sprites.getters.color = accessor("true", "return (adopt { item.red, item.green, item.blue })")

return sprites
