-- Errors inside the state are LuaJIT's strings or Failure tables. Every place where a mod can catch one turns
-- it into a plain message first, so a mod never holds either.
local native = require "dialect.native"

local error, format, max = error, string.format, math.max

---@class Failure
---@field message string
---@field level? number the frame to blame, as given to `error`; 0 keeps the place out of a caught message
---@field variable? string what the message is about, which only the final report names
---@field file? string
---@field line? integer
---@field column? integer
---@field end_column? integer
---@field traceback? string
---@field frames? Frame[] the stack as it was then
---@field is_limit? boolean
---@field is_notice? boolean in a report: the mod raised it with level 0, to show its own text

local errors = {}

---Raises at the line that the mod has reached.
---@param message string a format, if there are more arguments
---@param ... any
---@return any nothing since it never returns, it may stand after an `or`
function errors.raise(message, ...)
    error({ message = select("#", ...) > 0 and format(message, ...) or message })
end

---Gives the Failure for what xpcall returned. Its handler does not run when memory is exhausted.
---@param thrown Failure|string
---@return Failure
local function to_failure(thrown)
    if type(thrown) == "table" then return thrown end
    return (native.trace_failure(thrown))
end

---Gives what a mod sees of an error that it caught, or throws it on if it is a limit.
---@param thrown Failure|string
---@param without_place? boolean
---@return string
function errors.caught(thrown, without_place)
    local failure = to_failure(thrown)
    if failure.is_limit then error(failure) end
    if without_place or failure.level == 0 or not failure.file then return failure.message end
    local from = max(failure.column - 1, 0)
    return (format("%s:(%d,%d-%d): %s", failure.file, failure.line, from, max(failure.end_column, from),
        failure.message))
end

---Code that tidies up and then throws a caught message on, as `error(message, 0)`, leaves its place in it.
---@param failure Failure
---@return Failure
local function original_of(failure)
    if failure.level ~= 0 then return failure end
    local file, line, message = string.match(failure.message, "^([^\n:]+):%((%d+),%d+%-%d+%): (.*)")
    return file and { file = file, line = tonumber(line), message = message, traceback = failure.traceback } or failure
end

---Gives an error that nothing caught, in UTF-8.
---@param thrown Failure|string
---@return Failure
function errors.report(thrown)
    local failure = original_of(to_failure(thrown))
    local message = failure.variable and format("%s ('%s')", failure.message, failure.variable) or failure.message
    return {
        message = native.to_utf8(message),
        file = native.to_utf8(failure.file or ""),
        line = failure.line or 0,
        is_notice = failure.level == 0,
        traceback = native.to_utf8(failure.traceback or ""),
        is_limit = failure.is_limit or false,
        frames = type(thrown) == "table" and thrown.frames or nil,
    }
end

return errors
