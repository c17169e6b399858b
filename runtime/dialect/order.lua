-- Keeps the order in which a table's keys were inserted, and its length up to the first nil.
--
-- A mod's table holds its values as any table does, so reads and overwrites cost nothing. Its real metatable's
-- __newindex reports new keys. What is known of their order has one of two forms:
--
--   a layout   a string of its string keys, each ended by "\255"; absent if it has none. After those come the
--              keys 1 to n, with no gap, so LuaJIT's own # is right. Constructors get theirs from the compiler.
--   a record   for any other table: see records.lua.
--
-- Either is under the private key "\255", except that a record is itself the real metatable of a table to which the
-- mod has given none. One more key would make a set of 32 or 64 outgrow its room and be rehashed over and over.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local records = require "dialect.records"

local type, rawget, rawset, getmetatable, setmetatable = type, rawget, rawset, getmetatable, setmetatable
local find, gmatch, sub = string.find, string.gmatch, string.sub
local record_add, record_remove, record_next = records.add, records.remove, records.next

local LONGEST_GROWN_LAYOUT = 200 -- in bytes; a table that grows past it is a dictionary, not an object
local MOST_CACHED = 1024 * 1024 -- bytes of layouts, beyond which the two caches start afresh
local CACHE_ENTRY_SIZE = 64
local START = "\255start"

local order = {}

-- The real metatable of a table with a layout, if the mod has given it none.
local plain = {}
order.plain = plain

-- A trace that reads a constant key holds only for tables that keep it in the same place. Code that meets tables of
-- every shape names it by this, which LuaJIT takes for a variable because it is assigned.
local ORDER_KEY -- luacheck: ignore 321
ORDER_KEY = "\255"

---@param t table
---@return string|Record|nil
local function order_of(t)
    local real = getmetatable(t)
    if real ~= plain and real and real.places then return real end
    return (rawget(t, ORDER_KEY))
end
order.of = order_of

---@type table<string, table<string, string>> from a layout and a new key to the next layout
local successors = {}
---@type table<string, table<string, string|false>> from a layout and a key, or START, to the key after it
local chains = {}
local cached = 0

---@param layout string
local function make_room(layout)
    cached = cached + #layout + CACHE_ENTRY_SIZE
    if cached > MOST_CACHED then successors, chains, cached = {}, {}, 0 end
end

---A key that the layout already names was given nil by a constructor, and has no place to keep.
---@param layout string
---@param key string
---@return string
local function make_successor(layout, key)
    local at = find("\255" .. layout, "\255" .. key .. "\255", 1, true)
    local others = at and sub(layout, 1, at - 1) .. sub(layout, at + #key + 1) or layout
    local successor = others .. key .. "\255"
    make_room(successor)
    successors[layout] = successors[layout] or {}
    successors[layout][key] = successor
    budget.spend(8)
    return successor
end

---@param layout string
---@return table<string, string|false>
local function make_chain(layout)
    local chain, last = {}, START
    for key in gmatch(layout, "([^\255]*)\255") do
        if chain[key] == nil then
            chain[last], chain[key] = key, false
            last = key
        end
    end
    make_room(layout)
    chains[layout] = chain
    budget.spend(#layout)
    return chain
end

---@param t table
---@param record Record
---@param proxy table? for the mod's metatable
local function hold(t, record, proxy)
    if proxy or rawget(t, ORDER_KEY) then rawset(t, ORDER_KEY, proxy and record) end
    setmetatable(t, proxy or record)
end

---@param t table
---@param layout? string
---@param items integer its highest key; any below may be missing
---@return Record
local function give_record(t, layout, items)
    local record = records.new()
    local chain = chains[layout or ""] or make_chain(layout or "")
    local key = chain[START]
    while key do
        if rawget(t, key) ~= nil then records.append(record, key) end
        key = chain[key]
    end
    for index = 1, items do
        if rawget(t, index) ~= nil then records.append(record, index) end
    end
    budget.spend(4 + items + record.size)
    record.__newindex = order.add_recorded
    hold(t, record, getmetatable(t) ~= plain and getmetatable(t) or nil)
    return record
end

---@param t table
---@param proxy table? see metatables.lua
function order.set_proxy(t, proxy)
    local known = getmetatable(t) ~= plain and order_of(t)
    if type(known) == "table" then hold(t, known, proxy) else setmetatable(t, proxy or plain) end
end

---For a table with a layout whose keys 1 to `items` may have gaps.
---@param t table
---@param items integer
function order.mind_gaps(t, items)
    local length = 0
    while rawget(t, length + 1) ~= nil do length = length + 1 end
    for index = length + 2, items do
        if rawget(t, index) ~= nil then
            give_record(t, rawget(t, "\255"), items)
            return
        end
    end
end

---@param t table
---@param key any
---@param known any its layout or record, if it has either
local function note_irregular(t, key, known)
    if key == nil or key ~= key then errors.raise("table index is %s", key == nil and "nil" or "NaN") end
    if type(known) ~= "table" then
        record_add(give_record(t, known, #t), t, key)
    elseif key == 1 and known.dead == known.size then
        -- An emptied table that is filled as a list again needs no record.
        if getmetatable(t) == known then setmetatable(t, plain) else rawset(t, ORDER_KEY, nil) end
    else
        record_add(known, t, key)
    end
end

---Stores under a key that the table lacks, unless its record is its metatable.
---@param t table
---@param key any
---@param value any
local function add(t, key, value)
    if value == nil and key ~= nil then return end
    local known, key_type = rawget(t, "\255"), type(key)
    if type(known) == "table" then
        note_irregular(t, key, known)
    elseif key_type == "string" and rawget(t, 1) == nil and #(known or "") + #key < LONGEST_GROWN_LAYOUT then
        local after = successors[known or ""]
        rawset(t, "\255", after and after[key] or make_successor(known or "", key))
    elseif key_type ~= "number" or (rawget(t, key - 1) == nil and key ~= 1) then
        note_irregular(t, key, known)
    end
    rawset(t, key, value)
end
order.add, plain.__newindex = add, add

---Likewise, for such a table.
---@param t table
---@param key any
---@param value any
local function add_recorded(t, key, value)
    if value == nil and key ~= nil then return end
    note_irregular(t, key, getmetatable(t))
    rawset(t, key, value)
end
order.add_recorded = add_recorded

---Clears a key that the table has.
---@param t table
---@param key any
local function remove(t, key)
    local known = order_of(t)
    if type(known) == "table" then
        record_remove(known, key)
    elseif type(key) ~= "number" or rawget(t, key + 1) ~= nil then
        record_remove(give_record(t, known --[[@as string?]], #t), key)
    end
    rawset(t, key, nil)
end
order.remove = remove

---@param t table
---@param key any
---@param value any
function order.set(t, key, value)
    if rawget(t, key) == nil then
        local real = getmetatable(t)
        if real and real.places then add_recorded(t, key, value) else add(t, key, value) end
    elseif value == nil then
        remove(t, key)
    else
        rawset(t, key, value)
    end
end

---@param t table
---@return integer
function order.length(t)
    local known = order_of(t)
    if type(known) == "table" then return (records.length(known, t)) end
    return #t
end

---A field to which a constructor gave nil is in the layout all the same.
---@param t table
---@param chain table<string, string|false>
---@param key string|false
---@return string|false key
local function skip_cleared(t, chain, key)
    while key and rawget(t, key) == nil do
        budget.spend(1)
        key = chain[key]
    end
    return key
end

---@param t table
---@param key any
---@return any key, any value
function order.next(t, key)
    local known = order_of(t)
    if type(known) == "table" then return record_next(known, t, key) end
    ---@cast known string?
    local index = 1
    if type(key) == "number" then
        index = key + 1
    elseif known then
        local chain = chains[known] or make_chain(known)
        local field = chain[key == nil and START or key]
        if field == nil then errors.raise("invalid key to 'next'") end
        if field and rawget(t, field) == nil then field = skip_cleared(t, chain, field) end
        if field then return field, rawget(t, field) end
    elseif key ~= nil then
        errors.raise("invalid key to 'next'")
    end
    local value = rawget(t, index)
    if value == nil then return nil end
    return index, value
end

return order
