-- MoonSharp's small debug library. It reaches only the mod's own functions and variables.
local budget = require "dialect.budget"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local running = require "dialect.running"
local tables = require "dialect.tables"
local values = require "dialect.values"

local WORK_PER_INSPECTION, WORK_PER_FLUSH = 200, 20000

local library = { getmetatable = metatables.get }

---@param t any
---@param metatable any
---@return table
function library.setmetatable(t, metatable)
    values.check_table(t, 1, "setmetatable")
    if metatable ~= nil then values.check_table(metatable, 2, "setmetatable") end
    metatables.set(t, metatable)
    return t
end

---@param first any
---@param second any
---@return any
function library.traceback(first, second)
    local thread = type(first) == "thread" and first or nil
    local message = first
    if thread then message = second end
    if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then return message end
    budget.spend(WORK_PER_INSPECTION + (type(message) == "string" and #message or 0))
    local frames = running.handled_traceback or native.trace_failure({}, thread).traceback
    local heading = message and values.tostring(message) .. "\n" or ""
    return heading .. "stack traceback:\n\t" .. string.gsub(frames, "\n", "\n\t")
end

---@param level any
---@return table?
function library.getinfo(level)
    budget.spend(WORK_PER_INSPECTION)
    local file, line, first_line = native.find_frame(values.check_integer(level, 1, "getinfo"))
    if not file then return nil end
    local info = { source = file, short_src = file, currentline = line, linedefined = first_line, what = "Lua" }
    return (tables.adopt_fields(info))
end

---Upvalue 1 is always _ENV, and the mod's other variables follow. The emitter's own are left out.
---@param closure any
---@param number any
---@param caller string
---@return string? name
---@return integer? index LuaJIT's; nil for the _ENV of a function that uses no globals
local function find_upvalue(closure, number, caller)
    if type(closure) ~= "function" then values.bad_argument(closure, 1, caller, "function") end
    number = values.check_integer(number, 2, caller)
    budget.spend(WORK_PER_INSPECTION)
    if debug.getupvalue(closure, 1) ~= "\255" then return nil end -- a mod's function starts by taking fuel
    local seen = 1
    for index = 2, debug.getinfo(closure, "u").nups do
        local name = debug.getupvalue(closure, index) --[[@as string]]
        if name == "_ENV" then
            if number == 1 then return name, index end
        elseif string.byte(name) ~= 255 then
            seen = seen + 1
            if number == seen then return name, index end
        end
    end
    return number == 1 and "_ENV" or nil
end

---Traces take a variable that is never assigned to be a constant, and distinct variables to stay distinct.
local function forget_traces()
    budget.spend(WORK_PER_FLUSH)
    jit.flush()
end

---@param closure any
---@param number any
---@return string?, any
function library.getupvalue(closure, number)
    local name, index = find_upvalue(closure, number, "getupvalue")
    if not name then return nil end
    if not index then return name, running.script.globals end
    return debug.getupvalue(closure, index)
end

---@param closure any
---@param number any
---@param value any
---@return string?
function library.setupvalue(closure, number, value)
    local name, index = find_upvalue(closure, number, "setupvalue")
    if not index then return name end
    if type(select(2, debug.getupvalue(closure, index))) ~= "table" then forget_traces() end
    debug.setupvalue(closure, index, value)
    return name
end

---@param closure any
---@param number any
---@param other any
---@param other_number any
function library.upvaluejoin(closure, number, other, other_number)
    local _, index = find_upvalue(closure, number, "upvaluejoin")
    local _, other_index = find_upvalue(other, other_number, "upvaluejoin")
    if not index or not other_index then return end
    forget_traces()
    debug.upvaluejoin(closure, index, other, other_index)
end

return library
