-- The global functions, but for those that load code.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local order = require "dialect.order"
local running = require "dialect.running"
local table_library = require "dialect.library.table"
local tables = require "dialect.tables"
local text = require "dialect.text"
local values = require "dialect.values"

local type, rawget, getmetatable, xpcall, error, ipairs = type, rawget, getmetatable, xpcall, error, ipairs
local check_table, find_metamethod, place_failure = values.check_table, metatables.find, native.place_failure
local order_next, plain = order.next, order.plain

local WORK_PER_ERROR = 50

local base = {
    type = values.type, tostring = values.tostring, select = select, rawequal = rawequal,
    unpack = table_library.unpack, pack = table_library.pack,
}

-- CYF prints to a log that players never see, and a script must not be able to observe the collector.
function base.print() end

function base.collectgarbage()
    return nil
end

---@param t any
---@param key any
---@return any, any
function base.next(t, key)
    check_table(t, 1, "next")
    return order_next(t, key)
end
local checked_next = base.next

-- What is not a table fails only when it is stepped.
---@param t any
---@return any, any, any
function base.pairs(t)
    if getmetatable(t) == plain then return order_next, t, nil end
    local handler = find_metamethod(t, "__pairs")
    if not handler then return values.type(t) == "table" and order_next or checked_next, t, nil end
    local iterator, state, control = handler(t)
    return iterator, state, control
end

local next_item = ipairs({})

---@param value any
local function refuse_items(value)
    values.bad_argument(value, 1, "ipairs", "table")
end

---@param t any
---@return any, any, any
function base.ipairs(t)
    if getmetatable(t) == plain then return next_item, t, 0 end
    local handler = find_metamethod(t, "__ipairs")
    if not handler then return values.type(t) == "table" and next_item or refuse_items, t, 0 end
    local iterator, state, control = handler(t)
    return iterator, state, control
end

---@param t any
---@param key any
---@return any
function base.rawget(t, key)
    check_table(t, 1, "rawget")
    return (rawget(t, key))
end

---@param t any
---@param key any
---@param value any
---@return table
function base.rawset(t, key, value)
    check_table(t, 1, "rawset")
    tables.set(t, key, value)
    return t
end

---@param value any
---@return integer
function base.rawlen(value)
    if type(value) == "string" then return (text.length(value)) end
    check_table(value, 1, "rawlen")
    return (order.length(value))
end

---@param value any
---@return any
function base.getmetatable(value)
    local metatable = metatables.get(value)
    local disguise = metatable and rawget(metatable, "__metatable")
    if disguise ~= nil then return disguise end
    return metatable
end

---@param t any
---@param metatable any
---@return table
function base.setmetatable(t, metatable)
    check_table(t, 1, "setmetatable")
    if metatable ~= nil then check_table(metatable, 2, "setmetatable") end
    if find_metamethod(t, "__metatable") ~= nil then errors.raise("cannot change a protected metatable") end
    metatables.set(t, metatable)
    return t
end

---@param digits string
---@param radix integer
---@return number
local function parse_in_base(digits, radix)
    if radix < 2 or (radix > 10 and radix ~= 16) then
        errors.raise("bad argument #2 to 'tonumber' (base out of range)")
    end
    budget.spend(#digits)
    local trimmed = string.match(digits, "^%s*(%x+)%s*$")
    return trimmed and tonumber(trimmed, radix) or errors.raise("bad argument #1 to 'tonumber' (invalid character)")
end

---@param value any
---@param radix any
---@return number?
function base.tonumber(value, radix)
    if radix ~= nil then
        return (parse_in_base(values.check_string(value, 1, "tonumber"), values.check_integer(radix, 2, "tonumber")))
    end
    if type(value) == "number" then return value end
    return type(value) == "string" and values.parse_number(value) or nil
end

---@param message any
---@param level any
function base.error(message, level)
    error({ message = values.check_string(message, 1, "error"), level = type(level) == "number" and level or nil })
end

---@param ... any
---@return any ...
function base.assert(...)
    local condition, message = ...
    if condition then return ... end
    errors.raise(message == nil and "assertion failed!" or values.tostring(message) or "nil")
end

---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function finish_pcall(succeeded, ...)
    if succeeded then return true, ... end
    local message = errors.caught((...))
    budget.spend(WORK_PER_ERROR) -- only now, or a limit that was passed would be raised anew, at this line
    return false, message
end

---@param callee any
---@param ... any
---@return boolean, any ...
function base.pcall(callee, ...)
    return finish_pcall(xpcall(callee, place_failure, ...))
end

-- The handler runs after the stack has unwound, so debug.traceback is told what it was.
---@param handler any
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function finish_xpcall(handler, succeeded, ...)
    if succeeded then return true, ... end
    local message = errors.caught((...))
    budget.spend(WORK_PER_ERROR)
    if handler == nil then return false, message end
    running.handled_traceback = (...).traceback
    local _, result = base.pcall(handler, message)
    running.handled_traceback = nil
    return false, values.tostring(result)
end

---@param callee any
---@param handler any
---@param ... any
---@return boolean, any ...
function base.xpcall(callee, handler, ...)
    return finish_xpcall(handler, xpcall(callee, native.trace_failure, ...))
end

return base
