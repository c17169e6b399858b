-- A mod's locals and upvalues under their own names, for the console, the error screen, tests and the debugger.
local helpers = require "dialect.helpers"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local tables = require "dialect.tables"

local TOP_LEVEL_BLOCK = 1

---@class Variable
---@field name string
---@field get fun(): any
---@field set? fun(value: any)

---@class Frame a call of one of the mod's functions, with a copy of its locals
---@field callee function
---@field name? string
---@field file string
---@field line integer
---@field emitted_line integer
---@field names string[]
---@field values table<integer, any> those of `...` count down from -1
---@field varargs integer
---@field changed? table<integer, boolean>

local locals = {}

---@alias MappedLocal { name: string, block: integer, number: integer, line: integer } see source_map.h

---@type table<string, MappedLocal[]> by chunk
local mapped_by_chunk = {}

---@param callee function
---@return MappedLocal[]
local function mapped_locals(callee)
    local chunk = debug.getinfo(callee, "S").source
    mapped_by_chunk[chunk] = mapped_by_chunk[chunk] or native.mapped_locals(callee)
    return mapped_by_chunk[chunk]
end

---Leaves out what LuaJIT and the emitter have made up, and gives a table of spilled locals as those in it.
---@param list Variable[]
---@param variable Variable
---@param callee function
---@param line number emitted; later locals are not in scope
local function add(list, variable, callee, line)
    if string.find(variable.name, "^[^(\255]") then list[#list + 1] = variable end
    local block = tonumber(string.match(variable.name, "^\255locals(%d+)$"))
    if not block then return end
    local store = variable.get()
    for _, mapped in ipairs(mapped_locals(callee)) do
        if mapped.block == block and mapped.line < line then
            list[#list + 1] = {
                name = mapped.name,
                get = function() return store[mapped.number] end,
                set = function(value) store[mapped.number] = value end,
            }
        end
    end
end

---@param list Variable[] in order of declaration
---@param hidden? table<string, any> more names to leave out
---@return Variable[] visible without those that a later one shadows
local function unshadowed(list, hidden)
    local latest, visible = {}, {}
    for _, variable in ipairs(list) do latest[variable.name] = variable end
    for _, variable in ipairs(list) do
        local is_hidden = latest[variable.name] ~= variable or hidden and hidden[variable.name]
        if not is_hidden then visible[#visible + 1] = variable end
    end
    return visible
end

---@param list Variable[]
---@param callee function
---@param line number
local function add_upvalues(list, callee, line)
    for index = 1, debug.getinfo(callee, "u").nups do
        add(list, {
            name = debug.getupvalue(callee, index),
            get = function() return (select(2, debug.getupvalue(callee, index))) end,
            set = function(value)
                jit.flush() -- traces take a variable that the source never assigns to be a constant
                debug.setupvalue(callee, index, value)
            end,
        }, callee, line)
    end
end

---@param callee function one of the mod's
---@param line? integer emitted
---@return Variable[] upvalues with _ENV among them, if it uses any global
function locals.upvalues(callee, line)
    local list = {}
    add_upvalues(list, callee, line or debug.getinfo(callee, "S").linedefined)
    return unshadowed(list)
end

---A change is made to the frame's copy, until `write_back`.
---@param frame Frame
---@return Variable[]
function locals.of_frame(frame)
    local list, values = {}, frame.values
    frame.changed = frame.changed or {}
    for index, name in ipairs(frame.names) do
        add(list, {
            name = name,
            get = function() return values[index] end,
            set = function(value) values[index], frame.changed[index] = value, true end,
        }, frame.callee, frame.emitted_line)
    end
    if frame.varargs > 0 then
        local varargs = tables.new()
        for index = 1, frame.varargs do tables.set(varargs, index, values[-index]) end
        list[#list + 1] = { name = "...", get = function() return varargs end }
    end
    return unshadowed(list)
end

---@param frame Frame
---@param level integer where it is on the stack now
function locals.write_back(frame, level)
    for index in pairs(frame.changed or {}) do native.set_local(level, index, frame.values[index]) end
end

---The locals at the top level of a file, once it has declared them all.
---@param script Script
---@param file string
---@param line? integer emitted; only those that are in scope there
---@return Variable[]
function locals.of_file(script, file, line)
    local list, later, keepers = {}, {}, script.keepers[file]
    if not keepers then return list end
    for _, keeper in ipairs(keepers) do add_upvalues(list, keeper, math.huge) end
    for _, mapped in ipairs(line and mapped_locals(keepers[1]) or {}) do
        if mapped.block == TOP_LEVEL_BLOCK and mapped.line >= line then later[mapped.name] = true end
    end
    return unshadowed(list, later)
end

---@param list Variable[]
---@param name string
---@return Variable?
function locals.find(list, name)
    for _, variable in ipairs(list) do
        if variable.name == name then return variable end
    end
end

---Gives the _ENV under which `source` can use those variables, and otherwise the globals.
---@param source string
---@param variables Variable[] of which the first of a name counts
---@param globals any
---@return any
function locals.environment(source, variables, globals)
    local used = {}
    for name in string.gmatch(source, "[%w_\128-\255]+") do used[name] = locals.find(variables, name) end
    if not next(used) then return globals end
    local environment = tables.new()
    metatables.set(environment, tables.adopt_fields {
        __index = function(_, name)
            if used[name] then return (used[name].get()) end
            return globals[name]
        end,
        __newindex = function(_, name, value)
            if used[name] then used[name].set(value) else helpers["\255set_field"](value, globals, name) end
        end,
    })
    return environment
end

return locals
