-- The members that hold Lua values: objects' variables and handlers, and the battle's globals.
local errors = require "dialect.errors"
local new_table = require "table.new"
local objects = require "dialect.objects"
local scripts = require "dialect.scripts"
local tables = require "dialect.tables"
local values = require "dialect.values"
local wrappers = require "script.wrappers"

local rawget, rawset, type = rawget, rawset, type
local NO_VARIABLES = wrappers.NO_VARIABLES

local variables = {}

---@param key any
---@return string name as MoonSharp converts an argument to a string
function variables.name_of(key)
    if type(key) == "string" then return key end
    if type(key) == "boolean" then return key and "True" or "False" end
    if type(key) ~= "number" and not objects.class_of(key) then
        errors.raise("a variable's name must be a string, but this one is %s", type(key))
    end
    return (values.tostring(key))
end
local name_of = variables.name_of

---@param self Wrapper
---@param key any
---@return any
function variables.get(self, key)
    if type(key) ~= "string" then key = name_of(key) end
    return self["\255v"][key]
end

---@param self Wrapper
---@param key any
---@param value any
function variables.set(self, key, value)
    if type(key) ~= "string" then key = name_of(key) end
    local store = self["\255v"]
    if store == NO_VARIABLES then
        store = new_table(0, 4)
        self["\255v"] = store
    end
    store[key] = value
end

---@param value any
---@return any
local function shallow_copy(value)
    if type(value) ~= "table" or objects.class_of(value) then return value end
    return (tables.copy(value))
end

---@type table<string, any>
local battle_globals = {}

---@param key any
---@param value any
function variables.set_global(key, value)
    battle_globals[name_of(key)] = value
end

--- A table is stored by reference, but each read is a shallow copy.
---@param key any
---@return any
function variables.get_global(key)
    return (shallow_copy(battle_globals[name_of(key)]))
end

--- Before 0.6.6 a RealGlobal or an AlMightyGlobal could be a table, function or object. Here such a value lasts only
--- for its own battle.
---@type table<string, fun(binding: function): function>
variables.older_stored_globals = {}

for _, store in ipairs { "RealGlobal", "AlMightyGlobal" } do
    ---@type table<string, any>
    local references = {}
    variables.older_stored_globals["Set" .. store] = function(binding)
        return function(script, key, value)
            local is_reference = type(value) == "table" or type(value) == "function"
            references[name_of(key)] = is_reference and value or nil
            if is_reference then value = nil end
            binding(script, key, value)
        end
    end
    variables.older_stored_globals["Get" .. store] = function(binding)
        return function(script, key) return shallow_copy(references[name_of(key)]) or (binding(script, key)) end
    end
end

---@param owner string
---@param name string
---@return {get: function, set: function} property that holds a function, and the script to run it in
function variables.handler_property(owner, name)
    local key = "\255H" .. name
    return {
        get = function(self)
            local handler = rawget(self, key)
            return handler and handler.run
        end,
        set = function(self, run)
            if type(run) ~= "function" then
                errors.raise("%s.%s must be a function, but is %s", owner, name, values.type(run))
            end
            rawset(self, key, { run = run, script = scripts.running() })
        end,
    }
end

---@param kind integer
---@param handle number
---@param name string
---@return table? script, function? handler, Wrapper? object, integer? id of the script
function variables.find_handler(kind, handle, name)
    local object = wrappers.caches[kind][wrappers.slot_of(handle)]
    local handler = object and object["\255h"] == handle and rawget(object, "\255H" .. name)
    if handler then return handler.script, handler.run, object or nil, handler.script.id end
end

return variables
