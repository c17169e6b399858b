-- A script is a set of globals with its own copy of the library, its own string metatable and its own generator.
-- The library's functions are shared, and act on whichever script is running.
local chunks = require "dialect.chunks"
local errors = require "dialect.errors"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local new_table = require "table.new"
local running = require "dialect.running"
local tables = require "dialect.tables"

local xpcall, enter, capture_failure = xpcall, running.enter, native.capture_failure

local LIBRARIES = { "bit32", "coroutine", "debug", "dynamic", "json", "math", "os", "string", "table" }
local USUAL_GLOBALS, USUAL_FIELDS = 128, 16

local scripts = { host = chunks.host }

local base = require "dialect.library.base" ---@type table<string, any>
for name, loader in pairs(require "dialect.library.loading") do base[name] = loader end
local templates = {
    _MOONSHARP = tables.adopt_fields {
        version = "2.0.0.0", luacompat = "5.2", platform = "understudy", banner = "MoonSharp 2.0.0.0",
        is_aot = false, is_unity = true, is_mono = true, is_clr4 = false, is_pcl = false,
    },
    package = tables.adopt_fields { config = "/\n;\n?\n!\n-\n", loaded = false },
}
local loaded = {}
for _, name in ipairs(LIBRARIES) do
    templates[name], loaded[name] = tables.adopt_fields(require("dialect.library." .. name)), false
end
for name in pairs(templates) do base[name] = false end
base._G, base._VERSION = false, "MoonSharp 2.0.0.0"
tables.adopt_fields(base)
tables.adopt_fields(loaded)

---Quicker than tables.copy, for a table of adopted fields: its layout is copied like any other key.
---@param template table
---@param room integer
---@return table
local function instantiate(template, room)
    local copy = new_table(0, room)
    for key, value in pairs(template) do copy[key] = value end
    return (tables.adopt(copy))
end
jit.off(instantiate) -- its values are of every type, and each would get a trace

---@return table
local function create_globals()
    local globals = instantiate(base, USUAL_GLOBALS)
    globals._G, globals._MOONSHARP = globals, instantiate(templates._MOONSHARP, USUAL_FIELDS)
    globals.package = instantiate(templates.package, USUAL_FIELDS)
    globals.package.loaded = instantiate(loaded, USUAL_FIELDS)
    for _, name in ipairs(LIBRARIES) do
        globals[name] = instantiate(templates[name], USUAL_FIELDS)
        globals.package.loaded[name] = globals[name]
    end
    return globals
end
jit.off(create_globals)

---@return Script
function scripts.create()
    local script = { globals = create_globals(), string_metatable = tables.new(), keepers = {} }
    script.string_metatable.__index = script.globals.string
    metatables.proxy_of(script.string_metatable) -- so that changes to it are noticed
    script.seed1, script.seed2 = native.seeds()
    return script
end

---@return Script?
function scripts.running()
    return running.script
end

---Raises if the source has a syntax error.
---@param script Script
---@param source string a file's bytes
---@param file string
---@return function
function scripts.load(script, source, file)
    local chunk, failure = chunks.load(source, file, true, script.globals)
    return chunk or error(failure)
end

---Runs a file's bytes in the running script.
---@param source string
---@param file string
---@return any ...
function scripts.run(source, file)
    return scripts.load(running.script, source, file)()
end

---@param previous Script
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function leave(previous, succeeded, ...)
    enter(previous)
    if succeeded then return true, ... end
    return false, errors.report((...))
end

---Makes a protected call with `script` as the running one.
---@param script Script
---@param callee any
---@param ... any
---@return boolean succeeded
---@return any ... the results, or a Failure in UTF-8
function scripts.call(script, callee, ...)
    return leave(enter(script), xpcall(callee, capture_failure, ...))
end

---The same, for dialect_call. A trace can return to a C function but not to an xpcall that it did not see begin,
---so without one in between LuaJIT would never compile an event handler.
---@param script Script
---@param ... any
---@return boolean, any ...
function scripts.call_from_c(script, ...)
    return leave(enter(script), xpcall(native.invoke, capture_failure, ...))
end

return scripts
