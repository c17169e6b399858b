-- The order of a table's keys when no layout describes it (see order.lua).
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local new_table = require "table.new"

local type, rawget, rawequal, spend = type, rawget, rawequal, budget.spend

---Each key takes two places in the array: itself, then false, or the count of insertions when it was cleared.
---A cleared key stays until compaction, so that a traversal can go on from it.
---@class Record
---@field [integer] any
---@field places table<any, integer>
---@field size integer places in use
---@field dead integer those of them whose key was cleared or has moved
---@field insertions integer
---@field prefix integer the keys 1 to this are all present
---@field first integer no key is present before this place
---@field visited integer the place that `next` gave last
---@field __newindex function for when it is its table's metatable

local MOVED = "\255moved" -- stands in a key's old place, and is in no table
local FEWEST_COMPACTED = 512
-- Past a million keys, each new one waits on memory several times over. Numbers are spared, being mostly in an array.
local HUGE_SIZE, WORK_PER_KEY_WHEN_HUGE = 2 * 1024 * 1024, 48

local records = {}

---@return Record
function records.new()
    local record = new_table(16, 8)
    record.places, record.size, record.dead, record.insertions = new_table(0, 8), 0, 0, 0
    record.prefix, record.first, record.visited = 0, 1, 0
    return record
end

---@param record Record
---@param key any
local function append(record, key)
    local size = record.size
    record[size + 1] = key
    record[size + 2] = false
    record.places[key] = size + 1
    record.size = size + 2
end
records.append = append

---Drops the cleared keys, except the one that a traversal may be standing on.
---@param record Record
---@param t table
local function compact(record, t)
    local places, visited, kept = record.places, record.visited, 0
    record.dead, record.first, record.visited = 0, 1, 0
    for place = 1, record.size, 2 do
        local key, cleared = record[place], record[place + 1]
        record[place] = false
        if rawget(t, key) ~= nil or place == visited then
            record[kept + 1], record[kept + 2], places[key] = key, cleared, kept + 1
            if place == visited then record.visited = kept + 1 end
            if cleared then record.dead = 2 end
            kept = kept + 2
        elseif not rawequal(key, MOVED) then
            places[key] = nil
        end
    end
    record.size = kept
end

---Notes a key that the table is about to be given. A cleared key keeps its place only if it is set again before
---any other insertion.
---@param record Record
---@param t table
---@param key any
function records.add(record, t, key)
    local place, insertions = record.places[key], record.insertions
    record.insertions = insertions + 1
    if key == record.prefix + 1 then record.prefix = key end
    if place then
        local cleared = record[place + 1]
        if not cleared or cleared == insertions then
            if cleared then record[place + 1], record.dead = false, record.dead - 2 end
            if place < record.first then record.first = place end
            return
        end
        record[place] = MOVED
    end
    if record.dead > FEWEST_COMPACTED and record.dead * 2 > record.size then compact(record, t) end
    if record.size > HUGE_SIZE and type(key) ~= "number" then spend(WORK_PER_KEY_WHEN_HUGE) end
    append(record, key)
end

---@param record Record
---@param key any one that the table has
function records.remove(record, key)
    record[record.places[key] + 1] = record.insertions
    record.dead = record.dead + 2
    if type(key) == "number" and key <= record.prefix and key >= 1 and key % 1 == 0 then record.prefix = key - 1 end
end

---@param record Record
---@param t table
local function extend_prefix(record, t)
    local length = record.prefix
    while rawget(t, length + 1) ~= nil do length = length + 1 end
    budget.spend_bulk(length - record.prefix)
    record.prefix = length
end

---@param record Record
---@param t table
---@return integer
function records.length(record, t)
    if rawget(t, record.prefix + 1) ~= nil then extend_prefix(record, t) end
    return record.prefix
end

---@param record Record
---@param t table
---@param from integer
---@return integer place
local function skip_cleared(record, t, from)
    local place, size = from, record.size
    while place < size and rawget(t, record[place]) == nil do place = place + 2 end
    if from == record.first then record.first = place end
    spend((place - from) * (1 / 8))
    return place
end

---@param record Record
---@param t table
---@param key any
---@return any key, any value
function records.next(record, t, key)
    local place = record.first
    if key ~= nil then
        place = record.visited
        if not rawequal(record[place], key) then place = record.places[key] end
        -- A list's last element is cleared without a record, so one made afterwards has not heard of it.
        if not place and type(key) == "number" then return nil end
        if not place then errors.raise("invalid key to 'next'") end
        place = place + 2
    end
    if place < record.size and rawget(t, record[place]) == nil then place = skip_cleared(record, t, place) end
    if place > record.size then return nil end
    record.visited = place
    key = record[place]
    return key, rawget(t, key)
end

return records
