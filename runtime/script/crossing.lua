-- Script objects: how one script reads, writes and calls another.
local budget = require "dialect.budget"
local objects = require "dialect.objects"
local ownership = require "script.ownership"
local scripts = require "dialect.scripts"
local state = require "script.state"
local tables = require "dialect.tables"
local values = require "dialect.values"
local variables = require "script.variables"

local format, rawget, type, unpack = string.format, rawget, type, unpack
local class_of, name_of, native, shared = objects.class_of, variables.name_of, state.native, state.shared
local next, set = tables.next, tables.set

local ONE_VALUE = "Call passes only one value; put several in a table, as in Call(name, {a, b})"

local WORK_PER_TABLE, WORK_PER_KEY = 8, 2

local crossing = {}

---@param value any
---@return boolean
local function is_table(value)
    return type(value) == "table" and not class_of(value)
end

--- As in CYF, the copy has no metatables, and a table that appears twice becomes two.
---@param original table
---@param depth integer
---@return table? copy, table[]? path if it is nested too deeply, the tables on the way down
local function try_copy(original, depth)
    if depth > native.most_depth then return nil, { [depth] = original } end
    local copy, work = tables.new(), WORK_PER_TABLE
    local key, value = next(original, nil)
    while key ~= nil do
        local path
        if is_table(value) then value, path = try_copy(value, depth + 1) end
        if path then
            path[depth] = original
            return nil, path
        end
        set(copy, key, value)
        key, value = next(original, key)
        work = work + WORK_PER_KEY
    end
    budget.spend(work)
    return copy
end

---@param original table
---@return table?
local function deep_copy(original)
    local copy, path = try_copy(original, 1)
    if not path then return copy end
    local seen = {}
    for _, step in ipairs(path) do
        if seen[step] then native.exceed_recursion("copying a table that holds itself") end
        seen[step] = true
    end
    return native.exceed_recursion("copying tables that are nested so deeply")
end

---@param self Wrapper
---@param key any
---@return any
function crossing.get_shared(self, key)
    local script = self["\255s"]
    local value = rawget(script.globals, name_of(key))
    if is_table(value) then ownership.lend(script, value) end
    return value
end

---@param self Wrapper
---@param key any
---@return any
function crossing.get_copy(self, key)
    local value = rawget(self["\255s"].globals, name_of(key))
    if is_table(value) then value = deep_copy(value) end
    return value
end

---@param self Wrapper
---@param key any
---@param value any
function crossing.set_copy(self, key, value)
    if is_table(value) then value = deep_copy(value) end
    set(self["\255s"].globals, name_of(key), value)
end

---@param caller integer
---@param depth integer
---@param ... any
---@return any ...
local function leave(caller, depth, ...)
    shared.running, shared.depth = caller, depth
    return ...
end

--- Like scripts.call, but the engine knows which script is running, and how deep.
---@param script table
---@param run function
---@param ... any
---@return boolean succeeded, any ...
function crossing.enter(script, run, ...)
    local caller, depth = shared.running, shared.depth
    if depth >= native.most_depth then native.exceed_recursion("the scripts") end
    shared.running, shared.depth = script.id, depth + 1
    return leave(caller, depth, scripts.call(script, run, ...))
end

--- The callee's error ends the battle, but the caller sees only nil and runs on, whatever pcall it is under.
---@param script table
---@param succeeded boolean
---@param ... any
---@return any ...
local function results_of(script, succeeded, ...)
    if not succeeded then
        native.fail((...))
        return nil
    end
    local first, second = ...
    if is_table(first) then ownership.lend(script, first) end
    if is_table(second) then ownership.lend(script, second) end
    return ...
end

---@param script table
---@param run function
---@param list table
---@return boolean succeeded, any ...
local function enter_unpacked(script, run, list)
    return crossing.enter(script, run, unpack(list, 1, tables.length(list)))
end

--- CYF reports the second failure. But that may only say that an argument is missing, which would hide the mistake.
---@param list table
---@param first Failure of the try with the whole table
---@param succeeded boolean
---@param ... any
---@return boolean succeeded, any ...
local function with_first_failure(list, first, succeeded, ...)
    local second = ...
    if succeeded or second.is_limit then return succeeded, ... end
    if tables.length(list) == 0 then return false, first end
    if first.line and first.line ~= second.line then
        second.message = format("%s (Call unpacked the table, after it failed whole at line %d: %s)", second.message,
            first.line, first.message)
    end
    return false, second
end

--- CYF tries any table whole, and unpacks it if that fails. Another script's table fails before the function starts,
--- but with the callee's own, the function may have done part of its work.
---@param script table
---@param run function
---@param list table
---@param succeeded boolean
---@param ... any
---@return any ...
local function retry_unpacked(script, run, list, succeeded, ...)
    if succeeded or (...).is_limit then return results_of(script, succeeded, ...) end
    return results_of(script, with_first_failure(list, (...), enter_unpacked(script, run, list)))
end

---@param script table
---@param name string
---@param run any
---@param must_exist any
local function refuse_call(script, name, run, must_exist)
    if native.quirks.NON_FUNCTIONS_IGNORED or run == nil and must_exist ~= true then return end
    local reason = run == nil and "it does not exist" or "it is a " .. values.type(run)
    native.fail { message = values.to_utf8(format('cannot call "%s" in %s: %s', name, script.name, reason)) }
end

---@param self Wrapper
---@param name any
---@param argument any a table is a list of arguments, unless it is the callee's own
---@param must_exist any
---@return any ...
function crossing.call(self, name, argument, must_exist)
    name = name_of(name)
    local script = self["\255s"]
    local run = rawget(script.globals, name)
    if type(run) ~= "function" and not is_table(run) then
        refuse_call(script, name, run, must_exist)
    elseif is_table(argument) then
        if type(must_exist) == "boolean" or not ownership.belongs_to(script, argument) then
            return results_of(script, enter_unpacked(script, run, argument))
        end
        return retry_unpacked(script, run, argument, crossing.enter(script, run, argument))
    elseif argument == nil then
        return results_of(script, crossing.enter(script, run))
    else
        -- Until CYF 0.6.6 a second value was dropped, so mods have them.
        if must_exist ~= nil then native.lenient(ONE_VALUE) end
        return results_of(script, crossing.enter(script, run, argument))
    end
    return nil
end

return crossing
