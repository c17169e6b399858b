-- The string library. ASCII goes to LuaJIT's own functions where traces can run through them.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local native = require "dialect.native"
local patterns = require "dialect.patterns"
local text = require "dialect.text"
local values = require "dialect.values"

local type, select, abs = type, select, math.abs
local byte, char, byte_sub, rep = string.byte, string.char, string.sub, string.rep
local check_string, check_integer, length, sub = values.check_string, values.check_integer, text.length, text.sub

local FIRST_LOST_BY_BYTE, UNIT_COUNT = 255, 65536

local library = {
    find = patterns.find, match = patterns.match, gmatch = patterns.gmatch, gsub = patterns.gsub,
    format = require "dialect.library.format",
}

---@param s any
---@return integer
function library.len(s)
    return (length(check_string(s, 1, "len")))
end

---@param s any
---@param first any
---@param last any
---@return string
function library.sub(s, first, last)
    return (sub(check_string(s, 1, "sub"), first == nil and 1 or check_integer(first, 2, "sub"),
        last == nil and -1 or check_integer(last, 3, "sub")))
end

---@param s any
---@param name "upper"|"lower"|"reverse"
---@param ascii_version fun(s: string): string
---@return string
local function transform(s, name, ascii_version)
    s = check_string(s, 1, name)
    if length(s) ~= #s then return (native[name](s)) end
    budget.spend_bulk(#s)
    return (ascii_version(s))
end

---@param s any
---@return string
function library.upper(s)
    return (transform(s, "upper", string.upper))
end

---@param s any
---@return string
function library.lower(s)
    return (transform(s, "lower", string.lower))
end

---@param s any
---@return string
function library.reverse(s)
    return (transform(s, "reverse", string.reverse))
end

---@param name string
---@param first_lost integer units from this one up are given as a question mark
---@return any ...
local function units(name, first_lost, s, first, last)
    s, first = check_string(s, 1, name), first == nil and 1 or check_integer(first, 2, name)
    if last == nil and first ~= 0 and abs(first) <= #s and length(s) == #s then return (byte(s, first)) end
    last = last == nil and first or check_integer(last, 3, name)
    return values.results(native.to_units(sub(s, first, last), first_lost))
end

---@param s any
---@param first any
---@param last any
---@return integer? ...
function library.byte(s, first, last)
    return units("byte", FIRST_LOST_BY_BYTE, s, first, last)
end

---@param s any
---@param first any
---@param last any
---@return integer? ...
function library.unicode(s, first, last)
    return units("unicode", UNIT_COUNT, s, first, last)
end

---@param ... any
---@return string
function library.char(...)
    local unit = ...
    if select("#", ...) == 1 and type(unit) == "number" and unit >= 0 and unit < 128 and unit % 1 == 0 then
        return (char(unit))
    end
    return (native.from_units(...))
end

---@param s any
---@param count any
---@param separator any
---@return string
function library.rep(s, count, separator)
    s, count = check_string(s, 1, "rep"), check_integer(count, 2, "rep")
    separator = separator ~= nil and check_string(separator, 3, "rep") or ""
    local bytes = (#s + #separator) * count
    if bytes <= 0 then return "" end
    budget.spend_on_string(bytes)
    if separator == "" then return (rep(s, count)) end
    return (rep(s, count, separator))
end

---@param s any
---@param prefix any
---@return boolean
function library.startsWith(s, prefix)
    if s == nil or prefix == nil then return false end
    s, prefix = check_string(s, 1, "startsWith"), check_string(prefix, 2, "startsWith")
    budget.spend_bulk(#prefix)
    return byte_sub(s, 1, #prefix) == prefix
end

---@param s any
---@param suffix any
---@return boolean
function library.endsWith(s, suffix)
    if s == nil or suffix == nil then return false end
    s, suffix = check_string(s, 1, "endsWith"), check_string(suffix, 2, "endsWith")
    budget.spend_bulk(#suffix)
    return suffix == "" or byte_sub(s, -#suffix) == suffix
end

---@param s any
---@param part any
---@return boolean
function library.contains(s, part)
    return s ~= nil and part ~= nil and patterns.find(s, part, 1, true) ~= nil
end

function library.dump()
    errors.raise("unable to dump given function")
end

return library
