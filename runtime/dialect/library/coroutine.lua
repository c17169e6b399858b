local budget = require "dialect.budget"
local errors = require "dialect.errors"
local native = require "dialect.native"
local running = require "dialect.running"
local values = require "dialect.values"

local create, resume, status, current = coroutine.create, coroutine.resume, coroutine.status, coroutine.running
local type, threads, enter = type, running.threads, running.enter

local WORK_PER_SWITCH, WORK_PER_CREATION, WORK_PER_ERROR = 4, 16, 50
local DEEPEST_UNCHECKED = 2

local library = { yield = coroutine.yield }

local depth = 0 -- of `threads`
local fuel = 0 -- budget.lua makes this the shared upvalue

-- LuaJIT has no value for the main thread. This one stands for it, and is dead so that it cannot be resumed.
local main = create(function() end)
resume(main)

---@param body any
---@return thread
function library.create(body)
    if type(body) ~= "function" then values.bad_argument(body, 1, "create", "function") end
    budget.spend(WORK_PER_CREATION)
    return (create(body))
end

function library.running()
    local thread = current()
    return thread or main, thread == nil
end

---@param thread any
---@return string
function library.status(thread)
    if type(thread) ~= "thread" then values.bad_argument(thread, 1, "status", "coroutine") end
    if thread == main then return current() and "normal" or "running" end
    return (status(thread))
end

---@param thread thread
---@param thrown any
---@return Failure
local function failure_in(thread, thrown)
    local failure = native.trace_failure(thrown, thread)
    -- Charging for a limit would raise it anew, at the line that resumed the coroutine.
    if not failure.is_limit then budget.spend(WORK_PER_ERROR) end
    return failure
end

---LuaJIT never compiles a resume or a yield, so this is interpreted, and its usual path makes few calls.
---@param fail fun(failure: Failure): any, any
---@param tells_success boolean
---@return fun(thread: any, ...: any): ...: any
local function resumer(fail, tells_success)
    local function finish(thread, script, succeeded, ...)
        threads[depth], depth = false, depth - 1
        if running.script ~= script then enter(script) end
        if not succeeded then return fail(failure_in(thread, ...)) end
        if tells_success then return true, ... end
        return ...
    end
    local function switch(thread, ...)
        fuel = fuel - WORK_PER_SWITCH
        if fuel < 0 then budget.refuel() end
        if type(thread) ~= "thread" then values.bad_argument(thread, 1, "resume", "coroutine") end
        if depth >= DEEPEST_UNCHECKED then native.check_recursion(depth + 1, "coroutines") end
        depth = depth + 1
        threads[depth] = thread
        return finish(thread, running.script, resume(thread, ...))
    end
    return budget.share_fuel(switch)
end

library.resume = resumer(function(failure) return false, errors.caught(failure, true) end, true)
local resume_wrapped = resumer(function(failure) error(failure) end, false)

---@param succeeded boolean
---@param ... any
---@return any ...
local function throw_on(succeeded, ...)
    if succeeded then return ... end
    error(..., 0)
end

---An error here usually ends the battle, and LuaJIT cannot name the locals of a coroutine that has died. So they
---are noted while it still lives.
---@param body any
---@return function
function library.wrap(body)
    if type(body) ~= "function" then values.bad_argument(body, 1, "create", "function") end
    local thread = library.create(function(...) return throw_on(xpcall(body, native.capture_failure, ...)) end)
    return function(...) return resume_wrapped(thread, ...) end
end

return library
