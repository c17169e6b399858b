-- Turns a declaration into the Lua functions that carry it out. Each takes its receiver first; that of a global
-- function is the script object whose global it is.
local angles = require "script.angles"
local bullets = require "script.bullets"
local crossing = require "script.crossing"
local fast_path = require "script.fast_paths"
local sprites = require "script.sprites"
local state = require "script.state"
local text_brackets = require "script.text_brackets"
local values = require "dialect.values"
local variables = require "script.variables"

local native = state.native

local variable_store = {
    GetVar = variables.get,
    SetVar = variables.set,
    ["[]"] = { get = variables.get, set = variables.set },
}

local universal = { ToString = values.tostring, Equals = function(self, other) return rawequal(self, other) end }

--- The members that are declared API_IN_LUA, by owner. Any other owner's are those of a variable store.
---@type table<string, table<string, function|{get: function, set: function}>>
local written_in_lua = {
    global = {
        SetGlobal = function(_, key, value) variables.set_global(key, value) end,
        GetGlobal = function(_, key) return variables.get_global(key) end,
        _getv = crossing.get_copy,
    },
    projectile = bullets.variables,
    text = { GetVar = variables.get, SetVar = variables.set, ["[]"] = text_brackets },
    script = {
        GetVar = crossing.get_copy,
        SetVar = crossing.set_copy,
        Call = crossing.call,
        ["[]"] = { get = crossing.get_shared, set = crossing.set_copy },
        monstersprite = { get = function(self) return crossing.get_shared(self, "monstersprite") end },
        scriptname = {
            get = function(self) return self["\255s"].name end,
            set = function(self, name) self["\255s"].name = variables.name_of(name) end,
        },
    },
}

---@param declaration Declaration
---@param run function
---@return function
local function noting_use(declaration, run)
    if not native.notes_uses then return run end
    return function(...)
        native.note_use(declaration)
        return run(...)
    end
end

---@param declaration Declaration
---@param sets boolean
---@return (fun(binding: function): function)? wrap for a member that does part of its work in Lua
local function wrapper_for(declaration, sets)
    local in_place = declaration.owner_name == "sprite" and native.is_fast
        and (sets and sprites.setters or sprites.getters)[declaration.name]
    if in_place or sets then return in_place or nil end
    if declaration.owner_name == "projectile" and native.is_fast then
        return (declaration.kind == "method" and bullets.methods or bullets.getters)[declaration.name]
    elseif declaration.owner_name == "sprite" then
        return angles.getters[declaration.name]
    elseif declaration.owner_name == "global" and native.quirks.REAL_GLOBAL_TABLES then
        return variables.older_stored_globals[declaration.name]
    end
end

---@param declaration Declaration
---@param sets boolean
---@return function
local function bind(declaration, sets)
    local run = fast_path(native.bind(declaration, sets))
    local wrap = wrapper_for(declaration, sets)
    return wrap and wrap(run) or run
end

---@param declaration Declaration
---@return any
local function lua_member(declaration)
    local owner, name = declaration.owner_name, declaration.name
    if declaration.kind == "handler" then return variables.handler_property(owner, name) end
    return declaration.in_lua and (universal[name] or (written_in_lua[owner] or variable_store)[name])
end

local members = {}

---@param declaration Declaration
---@return function
function members.method(declaration)
    local written = lua_member(declaration)
    return written and noting_use(declaration, written) or bind(declaration, false)
end

--- For a property, an indexer or a handler.
---@param declaration Declaration
---@return {get: function, set: function?}
function members.accessors(declaration)
    local written = lua_member(declaration)
    if written then
        local set = written.set and noting_use(declaration, written.set)
        return { get = noting_use(declaration, written.get), set = set }
    end
    return { get = bind(declaration, false), set = declaration.writable and bind(declaration, true) or nil }
end

return members
