local budget = require "dialect.budget"
local errors = require "dialect.errors"
local native = require "dialect.native"
local objects = require "dialect.objects"
local tables = require "dialect.tables"
local text = require "dialect.text"
local values = require "dialect.values"

local find, match, gsub, sub, format = string.find, string.match, string.gsub, string.sub, string.format

local WORK_PER_VALUE = 8

local NULL = setmetatable({}, objects.class {
    name = "JsonNull",
    find = function() return nil end,
})

local ESCAPES = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local escaped = {}
for letter, character in pairs(ESCAPES) do escaped[character] = "\\" .. letter end

local library = {}

function library.null()
    return NULL
end

---@param value any
---@return boolean
function library.isnull(value)
    return value == nil or value == NULL
end

---@param s string
---@return string
local function quote(s)
    budget.spend(#s)
    return '"' .. gsub(s, '[%c"\\/]', escaped) .. '"'
end

local serialize

---A table with elements is an array. Any other is an object of its string keys.
---@param t table
---@return string
local function serialize_table(t)
    local parts, length = {}, tables.length(t)
    for i = 1, length do parts[#parts + 1] = serialize(rawget(t, i)) end
    if length > 0 then return "[" .. table.concat(parts, ",") .. "]" end
    for key, value in tables.next, t do
        local json = serialize(value)
        if json and type(key) == "string" then parts[#parts + 1] = quote(key) .. ":" .. json end
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

---@param value any
---@return string? json nil for what JSON cannot hold, which is left out
function serialize(value)
    local kind = values.type(value)
    budget.spend(WORK_PER_VALUE)
    if value == NULL then return "null" end
    if kind == "string" then return (quote(value)) end
    if kind == "boolean" then return (tostring(value)) end
    if kind == "number" then
        local short = values.number_text(value)
        return (tonumber(short) == value or value ~= value) and short or format("%.17G", value)
    end
    local json = kind == "table" and serialize_table(value) or nil
    if json then budget.spend_bulk(#json) end
    return json
end

---@param t any
---@return string
function library.serialize(t)
    values.check_table(t, 1, "serialize")
    return (serialize_table(t))
end

---@param json string
---@param at integer
---@return any nothing
local function refuse(json, at)
    errors.raise("invalid JSON at character %d", text.length(sub(json, 1, at - 1)) + 1)
end

---@param json string
---@param at integer
---@return string character the next that is not a space
---@return integer after
local function next_mark(json, at)
    local mark, after = match(json, "^[ \t\r\n]*(.?)()", at)
    return mark, after
end

---@param json string
---@param at integer just after the opening quote
---@return string, integer after
local function parse_string(json, at)
    local parts = {}
    while true do
        local stop = find(json, '["\\]', at) or refuse(json, #json + 1)
        parts[#parts + 1] = sub(json, at, stop - 1)
        if sub(json, stop, stop) == '"' then return table.concat(parts), stop + 1 end
        local digits = match(json, "^u(%x%x%x%x)", stop + 1)
        parts[#parts + 1] = digits and native.from_units(tonumber(digits, 16))
            or ESCAPES[sub(json, stop + 1, stop + 1)] or refuse(json, stop)
        at = stop + (digits and 6 or 2)
    end
end

local parse_value

---@param json string
---@param at integer just after the opening bracket
---@param closer "]"|"}"
---@return table, integer after
local function parse_container(json, at, closer)
    local container, count = tables.new(), 0
    local mark, after = next_mark(json, at)
    while mark ~= closer do
        count = count + 1
        local key = count ---@type any
        if closer == "}" then
            if mark ~= '"' then refuse(json, after - #mark) end
            key, at = parse_string(json, after)
            mark, at = next_mark(json, at)
            if mark ~= ":" then refuse(json, at - #mark) end
        end
        local value
        value, at = parse_value(json, at)
        tables.set(container, key, value)
        mark, after = next_mark(json, at)
        if mark == "," then
            at = after
            mark, after = next_mark(json, at)
        elseif mark ~= closer then
            refuse(json, after - #mark)
        end
    end
    return container, after
end

local WORDS = { ["true"] = true, ["false"] = false, null = NULL }

---@param json string
---@param at integer
---@return any value, integer after
function parse_value(json, at)
    local mark, after = next_mark(json, at)
    if mark == '"' then return parse_string(json, after) end
    if mark == "[" or mark == "{" then return parse_container(json, after, mark == "[" and "]" or "}") end
    at = after - #mark
    local word = match(json, "^[0-9A-Za-z.+-]*", at)
    local value = WORDS[word] ---@type any
    if value == nil then value = find(word, "^%-?%d") and tonumber(word) or refuse(json, at) end
    return value, at + #word
end

---@param json any
---@return table
function library.parse(json)
    json = values.check_string(json, 1, "parse")
    budget.spend(#json * 2)
    local value = parse_value(json, 1)
    if values.type(value) ~= "table" then refuse(json, 1) end
    return value
end

return library
