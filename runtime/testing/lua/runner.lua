-- What a test file sees, and what test_state.c calls.
local budget = require "dialect.budget"
local dialect_native = require "dialect.native"
local errors = require "dialect.errors"
local native = require "testing.lua.native"
local objects = require "dialect.objects"
local scripts = require "dialect.scripts"
local tables = require "dialect.tables"
local values = require "dialect.values"

local MOST_TESTS = 10000

scripts.host.find_module, scripts.host.find_file = native.find_module, native.find_file

local runner = {
    script = scripts.create(),
    ---@type {name: string, line: integer, options: table?, body: function}[]
    tests = {},
}
local is_loaded = false

---@param name string
---@return Member?
local function find_method(name)
    return native.has_method(name) and {
        method = function(_, ...)
            local result, packed = native.call(name, ...)
            if packed then return (require("testing.lua.copy").unpack(packed)) end
            return result
        end,
    } or nil
end

runner.battle = setmetatable({}, objects.class {
    name = "Battle",
    find = find_method,
    suggest = function(name) return (select(2, native.has_method(name))) end,
})

---@param file string
---@return integer line where that file made the running call, perhaps through a helper
local function line_in(file)
    for level = 1, math.huge do
        local caller, line = dialect_native.find_frame(level)
        if not caller or caller == file then return line or 0 end
    end
    return 0
end

---@param file string
---@return function test
local function declarer(file)
    return function(name, options, body)
        if is_loaded then errors.raise("a test cannot be declared inside another") end
        if #runner.tests >= MOST_TESTS then errors.raise("a file may have at most %d tests", MOST_TESTS) end
        if type(options) == "function" then options, body = body, options end
        name = values.check_string(name, 1, "test")
        if type(body) ~= "function" or (options ~= nil and values.type(options) ~= "table") then
            errors.raise("test needs a name, a function, and optionally a table of options")
        end
        table.insert(runner.tests, { name = name, line = line_in(file), options = options, body = body })
    end
end

---A mod's `print` goes nowhere, but a test's is for its author.
---@param ... any
local function print(...)
    local texts = {}
    for i = 1, select("#", ...) do
        texts[i] = values.tostring((select(i, ...))) or "nil"
        budget.spend_bulk(#texts[i])
    end
    native.print(table.concat(texts, "\t"))
end

---@param source string
---@param file string
function runner.load(source, file)
    tables.set(runner.script.globals, "test", declarer(file))
    tables.set(runner.script.globals, "expect", tables.adopt_fields(require "testing.lua.expect"))
    tables.set(runner.script.globals, "print", print)
    scripts.run(source, file)
    is_loaded = true
end

---@param source string
---@param file string
function runner.compile(source, file)
    scripts.load(runner.script, source, file)
end

---@param index integer
---@return string name, integer line, table? options
function runner.describe(index)
    local test = runner.tests[index]
    return test.name, test.line, test.options
end

---@param index integer
function runner.run(index)
    runner.tests[index].body(runner.battle)
end

return runner
