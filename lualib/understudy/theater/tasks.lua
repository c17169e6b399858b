-- Blocking, on coroutines. A blocking call yields once a frame until it is done, so it works in any coroutine that
-- is resumed once a frame; `run` and `update` are merely the easy way to have one.

local tasks = {}

local TOLERANCE = 1e-6

---@type (fun(): boolean)[]
local running = {}

--- What is to be undone if the blocking calls now under way are abandoned, oldest first.
---@type function[]
local cleanups = {}

--- Wraps a function so that each call runs one frame of it, and says whether it has finished.
---@param body function
---@param ... any its arguments
---@return fun(): boolean
function tasks.stepper(body, ...)
    local arguments, is_done = table.pack(...), false
    local resume = coroutine.wrap(function()
        body(table.unpack(arguments, 1, arguments.n))
        is_done = true
    end)
    return function()
        if not is_done then resume() end
        return is_done
    end
end

--- Starts a function that may block. It runs from the next `update`.
---@param body function
---@param ... any its arguments
function tasks.run(body, ...)
    if type(body) ~= "function" then error("theater.run needs a function, not " .. type(body), 2) end
    table.insert(running, tasks.stepper(body, ...))
end

---@param list any[]
---@param value any
---@return boolean was_there
local function remove(list, value)
    for i = #list, 1, -1 do
        if list[i] == value then return table.remove(list, i) ~= nil end
    end
    return false
end

--- Call once a frame from Update.
function tasks.update()
    local list = running
    for _, step in ipairs { table.unpack(list) } do
        if running == list and step() then remove(list, step) end
    end
end

--- Whether anything that `run` started has yet to finish.
---@return boolean
function tasks.busy()
    return #running > 0
end

--- Registers something to undo. Call the result to undo it; failing that, `unwind` will.
---@param cleanup function
---@return function
function tasks.defer(cleanup)
    table.insert(cleanups, cleanup)
    return function()
        if remove(cleanups, cleanup) then cleanup() end
    end
end

--- Returns a function that undoes whatever is deferred from now on and not yet undone.
---@return function unwind
function tasks.mark()
    local earlier = {}
    for _, cleanup in ipairs(cleanups) do
        earlier[cleanup] = true
    end
    return function()
        while #cleanups > 0 and not earlier[cleanups[#cleanups]] do
            table.remove(cleanups)()
        end
    end
end

local unwind_all = tasks.mark()

--- Abandons everything that `run` started, and takes its boxes off the screen.
function tasks.stop()
    running = {}
    unwind_all()
end

---@param call string the name of a blocking call
function tasks.require_coroutine(call)
    local thread, is_main = coroutine.running()
    if not thread or is_main then
        error(call .. " waits, so call it from a cutscene or from a function given to theater.run", 3)
    end
end

--- Blocks for that long, calling `each_frame` at the start, on every frame, and last with exactly `seconds`.
---@param seconds number
---@param each_frame fun(elapsed: number)?
function tasks.wait(seconds, each_frame)
    local elapsed = 0
    while elapsed + TOLERANCE < seconds do
        if each_frame then each_frame(elapsed) end
        coroutine.yield()
        elapsed = elapsed + Time.dt
    end
    if each_frame then each_frame(seconds) end
end

return tasks
