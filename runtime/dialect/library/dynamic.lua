-- Expressions evaluated in the script's globals.
local errors = require "dialect.errors"
local loading = require "dialect.library.loading"
local values = require "dialect.values"

local library = {}

---@param expression any
---@return function
function library.prepare(expression)
    local chunk, message = loading.load("return " .. values.check_string(expression, 1, "prepare"))
    return chunk or errors.raise(message --[[@as string]])
end

---@param expression any
---@return any
function library.eval(expression)
    return ((type(expression) == "function" and expression or library.prepare(expression))())
end

return library
