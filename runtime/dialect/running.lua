-- Which script is running, and in which coroutines.
local string_arithmetic = require "dialect.string_arithmetic"

---@class Script
---@field globals table
---@field string_metatable table
---@field keepers table<string, function[]> by file: functions whose upvalues are its top-level locals
---@field seed1 number
---@field seed2 number
---@field [string] any whatever the host keeps with it

local running = {
    ---@type Script Nil only while no mod code is on the stack.
    script = nil,
    ---@type (thread|false)[] Coroutines in progress, outermost first, then only false. C walks their frames.
    threads = {},
    ---@type string? The traceback of the error whose xpcall handler is running.
    handled_traceback = nil,
    ---@type table? The latest that was given to `Call` by the code that built it, and so is the caller's.
    argument_list = nil,
}

-- LuaJIT has one metatable for all strings, and replacing it flushes every trace. So it stays, and is given the
-- running script's metamethods.
local strings = getmetatable("")
local OPERATORS = { "__call", "__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm" }
local has_operators = false
for name, operator in pairs(string_arithmetic) do strings[name] = operator end

function running.refresh_strings()
    local own = running.script.string_metatable
    strings.__index = rawget(own, "__index")
    local proxy = rawget(own, "\255:proxy")
    if not has_operators and not proxy.has_operators then return end
    has_operators = proxy.has_operators
    for _, name in ipairs(OPERATORS) do strings[name] = rawget(own, name) or string_arithmetic[name] end
end

---@param script Script
---@return Script previous
function running.enter(script)
    local previous = running.script
    running.script = script
    if script and script ~= previous then running.refresh_strings() end
    return previous
end

return running
