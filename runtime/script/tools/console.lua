-- Runs a line that was typed in the window's console.
local chunks = require "dialect.chunks"
local crossing = require "script.crossing"
local describe = require "script.tools.describe"
local environments = require "script.environments"
local locals = require "dialect.locals"
local state = require "script.state"
local tables = require "dialect.tables"
local values = require "dialect.values"

local MOST_ENTRIES_SHOWN, OBJECT_WIDTH = 40, 1200

local console = {}

--- A plain table shows its first entries, with any table among them left closed.
---@param value any
---@return string
local function describe_value(value)
    if values.type(value) == "userdata" then return describe.text(value, OBJECT_WIDTH) end
    if values.type(value) ~= "table" or tables.metatable(value) then return values.tostring(value) end
    local entries, index = {}, 1
    for key, item in tables.next, value do
        if #entries == MOST_ENTRIES_SHOWN then
            entries[#entries + 1] = "..."
            break
        end
        local text = values.type(item) == "table" and "{...}" or values.tostring(item)
        entries[#entries + 1] = key == index and text or values.tostring(key) .. " = " .. text
        if key == index then index = index + 1 end
    end
    return "{" .. table.concat(entries, ", ") .. "}"
end

---@param ... any
---@return string
local function describe_results(...)
    local texts = {}
    for i = 1, select("#", ...) do
        texts[i] = describe_value((select(i, ...)))
    end
    return values.to_utf8(table.concat(texts, "  "))
end

---@param script Script
---@param source string
---@return string
local function evaluate(script, source)
    local environment = locals.environment(source, locals.of_file(script, script.file), script.globals)
    local chunk, failure = chunks.load("return " .. source, "console", true, environment)
    if not chunk then chunk, failure = chunks.load(source, "console", true, environment) end
    return describe_results((chunk or error(failure))())
end

---@param id integer
---@param source string
---@return boolean succeeded, string reply
function console.evaluate(id, source)
    if not environments.is_held(id) then return false, "that script has ended" end
    local script = environments.by_id[id]
    local succeeded, reply = crossing.enter(script, evaluate, script, source)
    if succeeded then return true, reply end
    if reply.is_limit then state.native.fail(reply) end
    return false, reply.message
end

---For completion.
---@param script Script
---@return table<any, any> values by name
function console.variables(script)
    local all = {}
    for name, value in pairs(script.globals) do all[name] = value end
    for _, variable in ipairs(locals.of_file(script, script.file)) do all[variable.name] = variable.get() or false end
    return all
end

return console
