local budget = require "dialect.budget"
local errors = require "dialect.errors"
local native = require "dialect.native"
local running = require "dialect.running"
local values = require "dialect.values"

local create, resume, status, current = coroutine.create, coroutine.resume, coroutine.status, coroutine.running
local threads, enter = running.threads, running.enter

local WORK_PER_SWITCH, WORK_PER_CREATION, WORK_PER_ERROR = 4, 16, 50
local DEEPEST_UNCHECKED = 2

local library = { yield = coroutine.yield }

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
---@return Script resumer
local function descend(thread)
    budget.spend(WORK_PER_SWITCH)
    local depth = #threads + 1
    if depth > DEEPEST_UNCHECKED then native.check_recursion(depth, "coroutines") end
    threads[depth] = thread
    return running.script
end

---@param thread thread
---@param thrown any
---@return Failure
local function failure_in(thread, thrown)
    budget.spend(WORK_PER_ERROR)
    return (native.trace_failure(thrown, thread))
end

---@param thread thread
---@param resumer Script
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function finish_resume(thread, resumer, succeeded, ...)
    threads[#threads] = nil
    enter(resumer)
    if succeeded then return true, ... end
    return false, errors.caught(failure_in(thread, ...), true)
end

---@param thread any
---@param ... any
---@return boolean, any ...
function library.resume(thread, ...)
    if type(thread) ~= "thread" then values.bad_argument(thread, 1, "resume", "coroutine") end
    return finish_resume(thread, descend(thread), resume(thread, ...))
end

---@param thread thread
---@param resumer Script
---@param succeeded boolean
---@param ... any
---@return any ...
local function finish_wrapped(thread, resumer, succeeded, ...)
    threads[#threads] = nil
    enter(resumer)
    if succeeded then return ... end
    error(failure_in(thread, ...))
end

---@param body any
---@return function
function library.wrap(body)
    local thread = library.create(body)
    return function(...) return finish_wrapped(thread, descend(thread), resume(thread, ...)) end
end

return library
