-- Whose a table is. In MoonSharp each belongs to the script that made it, and Call passes only the callee's own
-- whole. Marking every table would slow every mod. But a script can only have come by another's table from that
-- script, so it is enough to remember what each has lent, and to look inside that.
local budget = require "dialect.budget"
local objects = require "dialect.objects"
local running = require "dialect.running"
local tables = require "dialect.tables"

local type, next, class_of = type, tables.next, objects.class_of

local MOST_LOANS = 64 -- searched for each script
local LONG_LIST = 1000
local MOST_ENTRIES_SEARCHED, ENTRIES_PER_UNIT_OF_WORK = 20000, 4

---@class Loans
---@field is_in_ring table<table, boolean> weak; has every table that was ever lent
---@field count integer
---@field [integer] table the latest, in a ring

local ownership = {}

--- Notes that another script has been given one of `script`'s tables by reference.
---@param script table
---@param value table
function ownership.lend(script, value)
    ---@type Loans
    local loans = script.loans or { is_in_ring = setmetatable({}, { __mode = "k" }), count = 0 }
    script.loans = loans
    if loans.is_in_ring[value] then return end
    local slot = loans.count % MOST_LOANS + 1
    if loans[slot] then loans.is_in_ring[loans[slot]] = false end
    loans[slot], loans.is_in_ring[value], loans.count = value, true, loans.count + 1
end

--- Breadth first, since a script seldom reaches far into another's table. Long lists come last, or one of them would
--- use up the search.
---@param loans Loans
---@param wanted table
---@return boolean found, integer entries that were looked at
local function search(loans, wanted)
    local queue, long_lists, seen, entries = {}, {}, {}, 0
    local function add(holder)
        local list = rawget(holder, LONG_LIST) == nil and queue or long_lists
        list[#list + 1], seen[holder] = holder, true
    end
    for _, lent in ipairs(loans) do add(lent) end
    for i = 1, math.huge do
        queue[i] = queue[i] or table.remove(long_lists)
        local holder = queue[i]
        if not holder then break end
        for _, value in next, holder do
            entries = entries + 1
            if rawequal(value, wanted) then return true, entries end
            if entries > MOST_ENTRIES_SEARCHED then return false, entries end
            if type(value) == "table" and not seen[value] and not class_of(value) then add(value) end
        end
    end
    return false, entries
end

---@param script table
---@param value table that the running script holds
---@return boolean
function ownership.belongs_to(script, value)
    if script == running.script then return true end
    local loans = script.loans
    if not loans or rawequal(value, running.argument_list) then return false end
    if loans.is_in_ring[value] ~= nil then return true end
    local found, entries = search(loans, value)
    budget.spend(math.floor(entries / ENTRIES_PER_UNIT_OF_WORK))
    return found
end

return ownership
