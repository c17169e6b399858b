-- Makes the encounter's, each monster's and each wave's globals, and keeps the scripts by id.
local angles = require "script.angles"
local base = require "dialect.library.base"
local members = require "script.members"
local scripts = require "dialect.scripts"
local state = require "script.state"
local tables = require "dialect.tables"
local wrappers = require "script.wrappers"

local native, set = state.native, tables.set
local ENCOUNTER_ID, ENCOUNTER_KIND, WAVE_KIND = 1, 0, 2

scripts.host.find_module, scripts.host.find_file = native.find_module, native.find_file

local shared = state.shared

---@param before integer
---@param ... any
---@return any ...
local function stop_catching(before, ...)
    shared.catching_depth = before
    return ...
end

--- The engine forgives some errors only if the mod is not catching them (api_forgive).
---@param protected_call function
---@return function
local function noting(protected_call)
    return function(...)
        local before = shared.catching_depth
        shared.catching_depth = shared.depth
        return stop_catching(before, protected_call(...))
    end
end
local noting_pcall, noting_xpcall = noting(base.pcall), noting(base.xpcall)

local environments = {
    --- Weak, because a wave lasts beyond its end only while something that it made can still call it.
    ---@type table<integer, table>
    by_id = setmetatable({}, { __mode = "v" }),
    ---@type table<integer, table> also weak; it saves C a step for each variable that it reads or writes
    globals_by_id = setmetatable({}, { __mode = "v" }),
}
local by_id = environments.by_id

---@type table<integer, table> the scripts that the engine has not released
local held = {}

wrappers.finders[state.kinds.script] = function(handle)
    local script = by_id[wrappers.slot_of(handle)]
    return script and script.object
end

---@type table<Declaration, function> each bound when some script first calls it
local functions = setmetatable({}, {
    __index = function(bound, declaration)
        bound[declaration] = members.method(declaration)
        return bound[declaration]
    end,
})

---@type table<integer|string, Declaration[]>
local declarations = setmetatable({}, {
    __index = function(lists, script_kind)
        lists[script_kind] = native.list_globals(tonumber(script_kind))
        return lists[script_kind]
    end,
})

---@type table<Declaration, any>
local constants = {}

---@param declaration Declaration
---@param object Wrapper the script's
---@return any
local function global_for(declaration, object)
    if declaration.kind == "method" then
        return function(...) return functions[declaration](object, ...) end
    end
    if constants[declaration] == nil then constants[declaration] = native.bind(declaration, false)(object) end
    return constants[declaration]
end

---@param script table
---@param late boolean whether to add what the encounter gets after its top level, or the rest
local function add_globals(script, late)
    for _, list in ipairs { declarations.all, declarations[script.kind] } do
        for _, declaration in ipairs(list) do
            local yields = declaration.yields and native.quirks.OWN_GLOBALS_KEPT
            local is_taken = yields and rawget(script.globals, declaration.name)
            if (declaration.late and script.kind == ENCOUNTER_KIND) == late and not is_taken then
                set(script.globals, declaration.name, global_for(declaration, script.object))
            end
        end
    end
end

---@param globals table
local function add_objects(globals)
    for kind = 0, #native.classes do
        local class = native.classes[kind]
        if class.is_global then set(globals, class.name, wrappers.wrap(kind, wrappers.lasting_handle(0), false)) end
    end
end

---@param id integer
---@param kind integer
---@param name string
---@param source lightuserdata its File, which only C reads
---@param file string
function environments.create(id, kind, name, source, file)
    local script = scripts.create()
    script.id, script.kind, script.name, script.source, script.file = id, kind, name, source, file
    script.object = wrappers.new(state.kinds.script, wrappers.lasting_handle(id))
    rawset(script.object, "\255s", script)
    by_id[id], held[id], environments.globals_by_id[id] = script, script, script.globals
    add_globals(script, false)
    add_objects(script.globals)
    if native.hides_arena and kind ~= WAVE_KIND then set(script.globals, "Arena", nil) end
    script.globals.pcall, script.globals.xpcall = noting_pcall, noting_xpcall
    if kind == ENCOUNTER_KIND then
        angles.watch(script.globals)
    else
        set(script.globals, "Encounter", by_id[ENCOUNTER_ID].object)
    end
end

--- Runs the top level of the running script.
---@param source string
---@param file string
function environments.run(source, file)
    local script = assert(scripts.running())
    scripts.run(source, file)
    add_globals(script, true)
end

---@param id integer
function environments.release(id)
    held[id] = nil
end

---@param id integer
---@return boolean
function environments.is_held(id)
    return held[id] ~= nil
end

---Whether the engine gives scripts of that kind a global of this name.
---@param kind integer
---@param name any
---@return boolean
function environments.is_api_name(kind, name)
    for _, list in ipairs { declarations.all, declarations[kind] } do
        for _, declaration in ipairs(list) do
            if declaration.name == name then return true end
        end
    end
    return base[name] ~= nil
end

return environments
