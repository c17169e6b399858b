-- What a sprite's angles read as depends on the encounter's `noscalerotationbug`, which the engine reads once a
-- frame. The getters are too hot to ask for it through Lua's C API, so they have it read again only when it changes.
local state = require "script.state"

local rawget, read_scene_settings = rawget, state.native.read_scene_settings

local angles = {
    ---@type table<string, fun(binding: function): function>
    getters = {},
}

local encounter_globals, last_seen = {}, nil

---@param globals table the encounter's
function angles.watch(globals)
    encounter_globals = globals
end

---@param binding function
---@return function
local function with_current_setting(binding)
    return function(self)
        local setting = rawget(encounter_globals, "noscalerotationbug")
        if setting ~= last_seen then
            last_seen = setting
            read_scene_settings()
        end
        return (binding(self))
    end
end

angles.getters.rotation, angles.getters.localRotation = with_current_setting, with_current_setting

return angles
