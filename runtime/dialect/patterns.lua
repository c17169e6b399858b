-- The string functions that take a pattern. search.c does the work.
local ffi = require "ffi"
local native = require "dialect.native"
local text = require "dialect.text"
local values = require "dialect.values"

local type, byte_sub, length, results = type, string.sub, text.length, values.results

local MOST_CAPTURES = 32

---@type table<string, userdata>
local compiled = setmetatable({}, { __mode = "v" })
local search = native.open_search(compiled)
local next_match = search.next_match

local dialect = ffi.cast("void *", search.dialect)
local match_ascii = ffi.cast("int (**)(void *, void *, const char *, int, int, int *)", search.match_ascii)[0]
local spans = ffi.new("int[?]", 2 * MOST_CAPTURES) --[[@as table<integer, integer>]]

local patterns = { find = search.find, gsub = search.gsub }

-- A trace is tied to the very C closure that it calls, so one for each loop would grow a chain of traces. Lua's own
-- closures are told apart only by their code.
---@param ... any
---@return function
function patterns.gmatch(...)
    local scan = search.gmatch(...)
    return function() return results(next_match(scan)) end
end

---@param s string
---@param index integer from 0
---@return string|integer
local function capture(s, index)
    local start, bytes = spans[2 * index], spans[2 * index + 1]
    return bytes < 0 and start + 1 or byte_sub(s, start + 1, start + bytes)
end

---@param s string
---@param index integer
---@param count integer
---@return string|integer ...
local function captures_from(s, index, count)
    if index == count then return end
    return capture(s, index), captures_from(s, index + 1, count)
end

---Parsers call this for every token, and a call over Lua's C API would end their traces each time.
---@param s any
---@param pattern any
---@param from any
---@return any ...
function patterns.match(s, pattern, from)
    local count = -1
    if from == nil then from = 1 end
    if type(s) == "string" and type(pattern) == "string" and type(from) == "number"
        and from >= 1 and from <= #s and length(s) == #s then
        count = match_ascii(dialect, compiled[pattern] or search.compile(pattern), s, #s, from - 1, spans)
    end
    if count == 1 then return (capture(s, 0)) end
    if count == 2 then return capture(s, 0), (capture(s, 1)) end
    if count == 0 then return nil end
    if count > 0 then return results(captures_from(s, 0, count)) end
    return results(search.match(s, pattern, from))
end

return patterns
