-- load, require and their kin. They are Lua all the way down, so a coroutine can yield inside them.
local budget = require "dialect.budget"
local chunks = require "dialect.chunks"
local errors = require "dialect.errors"
local running = require "dialect.running"
local tables = require "dialect.tables"
local values = require "dialect.values"

local check_string = values.check_string

local WORK_PER_FILE = 200
local LONGEST_NAME = 200

local loading = {}

---@param source any a string, or a function that gives it in pieces
---@return string
local function gather(source)
    if type(source) ~= "function" then return (check_string(source, 1, "load")) end
    local pieces = {}
    for piece in source do
        if piece == "" then break end
        if type(piece) ~= "string" then errors.raise("reader function must return a string") end
        budget.spend(1 + #piece)
        pieces[#pieces + 1] = piece
    end
    return (table.concat(pieces))
end

---@param source string
---@param name string
---@param is_file boolean
---@param environment any
---@return function?, string?
local function try_load(source, name, is_file, environment)
    local chunk, failure = chunks.load(source, name, is_file, environment or running.script.globals)
    if chunk then return chunk end
    return nil, errors.caught(failure --[[@as Failure]])
end

---@param finder SourceFinder
---@param name string
---@return string source, string file
local function read(finder, name)
    budget.spend(WORK_PER_FILE)
    local source, file = finder(name)
    return source or errors.raise(file), file
end

---@param finder SourceFinder
---@param name string
---@return function
local function load_file(finder, name)
    local source, file = read(finder, name)
    local chunk, failure = chunks.load(source, file, true, running.script.globals)
    return chunk or error(failure)
end

---@param source any
---@param name any
---@param environment any
---@return function?, string?
function loading.load(source, name, _, environment)
    name = name ~= nil and check_string(name, 2, "load")
    return try_load(gather(source), name and #name <= LONGEST_NAME and name or "=(load)", false, environment)
end

---@param path any
---@param environment any
---@return function?, string?
function loading.loadfile(path, _, environment)
    local source, file = read(chunks.host.find_file, check_string(path, 1, "loadfile"))
    return try_load(source, file, true, environment)
end

-- These two default to the caller's _ENV, which the compiler passes as the fourth and third argument.
loading.loadsafe, loading.loadfilesafe = loading.load, loading.loadfile

---@param path any
---@return any ...
function loading.dofile(path)
    return values.results(load_file(chunks.host.find_file, check_string(path, 1, "dofile"))())
end

---A script may replace `package` or `package.loaded`, to have its modules loaded again.
---@param parent table
---@param name string
---@return table
local function subtable(parent, name)
    if values.type(rawget(parent, name)) ~= "table" then tables.set(parent, name, tables.new()) end
    return (rawget(parent, name))
end

---@param name any
---@return any
function loading.require(name)
    name = check_string(name, 1, "require")
    local loaded = subtable(subtable(running.script.globals, "package"), "loaded")
    local module = rawget(loaded, name)
    if module ~= nil then return module end
    module = load_file(chunks.host.find_module, name)(name)
    if module == nil then module = true end
    tables.set(loaded, name, module)
    return module
end

return loading
