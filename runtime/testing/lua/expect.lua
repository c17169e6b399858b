-- Expectations that say what was wanted and what was got. ../test_api.c documents them.
local base = require "dialect.library.base"
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local string_library = require "dialect.library.string"
local tables = require "dialect.tables"
local values = require "dialect.values"

local find, format, gsub, concat = string.find, string.format, string.gsub, table.concat
local type_of = values.type

local LONGEST_SHOWN, DEEPEST_SHOWN = 300, 4
local USUAL_TOLERANCE = 0.001
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

local expect = {}

---@param text string
---@return string
local function shorten(text)
    if values.length(text) <= LONGEST_SHOWN then return text end
    return string_library.sub(text, 1, LONGEST_SHOWN) .. "..."
end

---@param key any
---@return boolean
local function is_name(key)
    return type(key) == "string" and find(key, "^[%a_][%w_]*$") ~= nil
end

---@param value any
---@param depth? integer
---@return string as it would be written in Lua
local function show(value, depth)
    depth = depth or 1
    if type(value) == "string" then return '"' .. gsub(shorten(value), '[\n\r\t"\\]', ESCAPES) .. '"' end
    if type_of(value) ~= "table" then return (values.tostring(value)) end
    if depth > DEEPEST_SHOWN then return "{...}" end
    local parts, length = {}, 0
    for key, item in tables.next, value do
        budget.spend(LONGEST_SHOWN)
        local label = is_name(key) and key .. " = " or key ~= #parts + 1 and "[" .. show(key, depth + 1) .. "] = "
        parts[#parts + 1] = (label or "") .. show(item, depth + 1)
        length = length + #parts[#parts]
        if length > LONGEST_SHOWN then break end
    end
    return (shorten("{" .. concat(parts, ", ") .. "}"))
end

---@param note any
---@param wanted string
---@param got string
local function fail(note, wanted, got)
    errors.raise("%swanted %s, got %s", note == nil and "" or format("%s: ", values.tostring(note)), wanted, got)
end

---@param key any
---@return string
local function step_to(key)
    return is_name(key) and "." .. key or "[" .. show(key) .. "]"
end

---@param got any
---@param wanted any
---@param compared table<table, table<table, boolean>> pairs already met, so that cycles end
---@return string? path to the first difference
---@return any got_there, any wanted_there
local function find_difference(got, wanted, compared)
    budget.spend(4)
    if rawequal(got, wanted) then return nil end
    if type_of(got) ~= "table" or type_of(wanted) ~= "table" then return "", got, wanted end
    compared[got] = compared[got] or {}
    if compared[got][wanted] then return nil end
    compared[got][wanted] = true
    for _, side in ipairs { wanted, got } do
        for key in tables.next, side do
            local path, got_there, wanted_there = find_difference(rawget(got, key), rawget(wanted, key), compared)
            if path then return step_to(key) .. path, got_there, wanted_there end
        end
    end
    return nil
end

---@param got any
---@param wanted any
---@param note any
function expect.equal(got, wanted, note)
    local path, got_there, wanted_there = find_difference(got, wanted, {})
    if not path then return end
    local detail = path == "" and "" or format("\nat %s: wanted %s, got %s", path, show(wanted_there), show(got_there))
    fail(note, show(wanted), show(got) .. detail)
end

---@param got any
---@param unwanted any
---@param note any
function expect.not_equal(got, unwanted, note)
    if not find_difference(got, unwanted, {}) then fail(note, "anything but " .. show(unwanted), show(got)) end
end

---@param got any
---@param wanted any
---@param tolerance any
---@param note any
function expect.near(got, wanted, tolerance, note)
    wanted = values.check_number(wanted, 2, "near")
    tolerance = values.check_number(tolerance or USUAL_TOLERANCE, 3, "near")
    if type(got) == "number" and math.abs(got - wanted) <= tolerance then return end
    fail(note, show(wanted) .. " give or take " .. show(tolerance), show(got))
end

---@param got any
---@param least any
---@param note any
function expect.at_least(got, least, note)
    least = values.check_number(least, 2, "at_least")
    if not (type(got) == "number" and got >= least) then fail(note, "at least " .. show(least), show(got)) end
end

---@param got any
---@param most any
---@param note any
function expect.at_most(got, most, note)
    most = values.check_number(most, 2, "at_most")
    if not (type(got) == "number" and got <= most) then fail(note, "at most " .. show(most), show(got)) end
end

---@param whole any
---@param part any
---@return boolean
local function contains(whole, part)
    if type(whole) == "string" then return string_library.find(whole, part, 1, true) ~= nil end
    values.check_table(whole, 1, "contains")
    for _, item in tables.next, whole do
        if not find_difference(item, part, {}) then return true end
    end
    return false
end

---@param got any
---@param part any
---@param note any
function expect.contains(got, part, note)
    if not contains(got, part) then fail(note, "something containing " .. show(part), show(got)) end
end

---@param got any
---@param part any
---@param note any
function expect.lacks(got, part, note)
    if contains(got, part) then fail(note, "something without " .. show(part), show(got)) end
end

---@param action any
---@param part any
---@param note any
function expect.fails(action, part, note)
    if type(action) ~= "function" then values.bad_argument(action, 1, "fails", "function") end
    local succeeded, message = base.pcall(action)
    if not succeeded and contains(message, part or "") then return end
    fail(note, part and "an error containing " .. show(part) or "an error", succeeded and "none" or show(message))
end

return expect
