-- Compiles source into functions. Source that is loaded again shares its prototypes, and so its traces.
local budget = require "dialect.budget"
local coverage = require "dialect.coverage"
local helpers = require "dialect.helpers"
local native = require "dialect.native"

local MOST_KEPT_BYTES = 16 * 1024 * 1024
local ENTRY_SIZE = 1024
local TREE_BYTES_PER_BYTE = 16

---@alias SourceFinder fun(name: string): string?, string

local chunks = {
    ---How `require` and `dofile` find source. Each gives a file's bytes and its name, or nil and a message.
    ---@type { find_module: SourceFinder, find_file: SourceFinder }
    host = {},
}

---@alias Factory fun(environment: any): function

---@type table<boolean, table<string, table<string, Factory>>> by whether it is a file, by name, and by source
local factories = { [true] = {}, [false] = {} }
local kept_bytes = 0

---@param source string
---@param name string
---@param is_file boolean
---@return Factory?, Failure?
local function compile(source, name, is_file)
    native.reserve((#source + ENTRY_SIZE / 4) * TREE_BYTES_PER_BYTE)
    local chunk, failure = native.compile(source, name, is_file)
    if not chunk then return nil, failure end
    local hits = native.counts_lines and (is_file and coverage.counters(name) or {})
    local factory, lines = setfenv(chunk, helpers)(hits)
    for _, line in ipairs(lines) do hits[line] = hits[line] or 0 end
    budget.share_fuel(factory)

    kept_bytes = kept_bytes + #source + ENTRY_SIZE
    if kept_bytes > MOST_KEPT_BYTES then factories, kept_bytes = { [true] = {}, [false] = {} }, 0 end
    factories[is_file][name] = factories[is_file][name] or {}
    factories[is_file][name][source] = factory
    return factory
end

---@param source string a mod's string, or if `is_file` the bytes of a file
---@param name string
---@param is_file boolean
---@param environment any
---@return function?, Failure?
function chunks.load(source, name, is_file, environment)
    budget.spend_bulk(#source)
    local versions = factories[is_file][name]
    if versions and versions[source] then return versions[source](environment) end
    local factory, failure = compile(source, name, is_file)
    return factory and factory(environment), failure
end

return chunks
