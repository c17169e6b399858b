-- Bullets' variables. A wave uses the same few names on all of its bullets, so each name gets one array, indexed by
-- the bullet's slot. That costs 8 bytes a value, where a table for each bullet costs 160 and two cache misses.
-- A bullet has a table of its own only for further names, and once it has been collected.
local name_of = require("script.variables").name_of
local new_table = require "table.new"

local band, rawget, rawset, type = bit.band, rawget, rawset, type

local MOST_COLUMNS = 32 -- each is looked at whenever a bullet is collected
local SLOT_BITS = 2 ^ 24 - 1

---@type table<string, table<integer, any>>
local columns = new_table(0, MOST_COLUMNS)
---@type string[]
local names = {}

local bullet_variables = { shared_names = names }

---@param bullet Wrapper
---@param name string
---@param value any
local function set_own(bullet, name, value)
    local own = rawget(bullet, "\255v")
    if not own then
        own = new_table(0, 4)
        rawset(bullet, "\255v", own)
    end
    own[name] = value
end

---@param name string
---@return table<integer, any>? column
local function add_column(name)
    if #names == MOST_COLUMNS then return nil end
    names[#names + 1], columns[name] = name, {}
    return columns[name]
end

---@param collected number? the address that marks a collected bullet
---@return table<string, function|{get: function, set: function}>
function bullet_variables.members(collected)
    local function get(self, key)
        if type(key) ~= "string" then key = name_of(key) end
        local column = columns[key]
        if column and self["\255p"] ~= collected then return column[band(self["\255h"], SLOT_BITS)] end
        local own = rawget(self, "\255v")
        if own then return own[key] end
        return nil
    end

    local function set(self, key, value)
        if type(key) ~= "string" then key = name_of(key) end
        local column = self["\255p"] ~= collected and (columns[key] or add_column(key))
        if column then
            column[band(self["\255h"], SLOT_BITS)] = value
        else
            set_own(self, key, value)
        end
    end

    return { GetVar = get, SetVar = set, ["[]"] = { get = get, set = set } }
end

--- A script may still read a removed bullet's variables, long after its slot has gone to another.
---@param bullet Wrapper
---@param slot integer
function bullet_variables.move_out(bullet, slot)
    for i = 1, #names do
        local column = columns[names[i]]
        local value = column[slot]
        if value ~= nil then
            column[slot] = nil
            set_own(bullet, names[i], value)
        end
    end
end

return bullet_variables
