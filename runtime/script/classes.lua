-- Makes each class of engine objects when its first object is made, and each member when it is first used.
local members = require "script.members"
local objects = require "dialect.objects"
local state = require "script.state"
local wrappers = require "script.wrappers"

local native = state.native

--- CYF's `Input[name]` reads a keybind; mods from before it had an indexer read members that way.
---@param get_keybind function
---@return function
local function falling_back_to_members(get_keybind)
    ---@type table<any, boolean>
    local is_member = {}
    return function(self, key)
        if type(key) ~= "string" then return (get_keybind(self, key)) end
        if is_member[key] == nil then
            local raised = string.upper(string.sub(key, 1, 1)) .. string.sub(key, 2)
            is_member[key] = key ~= "[]" and native.find_member(state.kinds.Input, raised) ~= nil
        end
        if is_member[key] then return self[key] end
        return (get_keybind(self, key))
    end
end

---@param kind integer
---@return table
local function make_class(kind)
    local indexer = native.find_member(kind, "[]")
    local index = indexer and members.accessors(indexer) or {}
    local class = objects.class {
        name = native.classes[kind].class_name,
        find = function(name)
            local declaration = name ~= "[]" and native.find_member(kind, name)
            if not declaration then return nil end
            if declaration.kind == "method" then return { method = members.method(declaration) } end
            return members.accessors(declaration)
        end,
        get_index = kind == state.kinds.Input and falling_back_to_members(index.get) or index.get,
        set_index = index.set,
        suggest = function(name) return (native.suggest_member(kind, name)) end,
    }
    class["\255kind"] = kind
    return class
end

setmetatable(wrappers.classes, {
    __index = function(classes, kind)
        classes[kind] = make_class(kind)
        return classes[kind]
    end,
})
