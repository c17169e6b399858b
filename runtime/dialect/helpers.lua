-- The globals of emitted code. Each is called by its name here with "\255" in front, so no mod can name one.
--
-- All mod code shares these functions, and LuaJIT would refuse every trace through one that it had blacklisted.
-- So their usual paths have no loop, and those of fixed arity tail-call nothing built in.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local metatables = require "dialect.metatables"
local native = require "dialect.native"
local objects = require "dialect.objects"
local operators = require "dialect.operators"
local order = require "dialect.order"
local running = require "dialect.running"
local values = require "dialect.values"

local type, select, rawget, getmetatable, setmetatable = type, select, rawget, getmetatable, setmetatable
local plain, order_set, remove, copied = order.plain, order.set, order.remove, metatables.copied

local LONGEST_CHAIN = 100 -- of __newindex tables, as in LuaJIT

local helpers = { adopt = setmetatable, plain = plain, refuel = budget.refuel, results = values.results }
for name, operator in pairs(operators) do helpers[name] = operator end
helpers.before_statement = native.before_statement

---Finishes a constructor with `count` positional items, any of which may be nil.
---@param t table
---@param count integer
---@return table
local function list(t, count)
    local is_whole = count <= 8 and (count < 2 or t[1] ~= nil) and (count < 3 or t[2] ~= nil)
        and (count < 4 or t[3] ~= nil) and (count < 5 or t[4] ~= nil) and (count < 6 or t[5] ~= nil)
        and (count < 7 or t[6] ~= nil) and (count < 8 or t[7] ~= nil)
    setmetatable(t, plain)
    if not is_whole then order.mind_gaps(t, count) end
    return t
end
helpers.list = list

---@param ... any
---@return table
function helpers.list_of(...)
    return (list({ ... }, select("#", ...)))
end

---@param t table
---@param items any[]
---@param count integer
---@param before integer
local function append_all(t, items, count, before)
    for i = 1, count do order_set(t, before + i, items[i]) end
end

---Any constructor at all.
---@param keyed any[] keys and values in turn
---@param keyed_count integer
---@param items any[]
---@param item_count integer
---@param ... any more items
---@return table
function helpers.build(keyed, keyed_count, items, item_count, ...)
    local t = setmetatable({}, plain)
    for i = 1, keyed_count do order_set(t, keyed[2 * i - 1], keyed[2 * i]) end
    if item_count > 0 then append_all(t, items, item_count, 0) end
    if select("#", ...) > 0 then append_all(t, { ... }, select("#", ...), item_count) end
    return t
end

---Stores a nil or a metamethod, following __newindex by hand to see which table it lands in.
---@param t any
---@param key any
---@param value any
local function store_watched(t, key, value)
    for _ = 1, LONGEST_CHAIN do
        local is_table = values.type(t) == "table"
        local handler = is_table and rawget(t, key) == nil and metatables.find(t, "__newindex")
        if is_table and not handler then
            order_set(t, key, value)
            if copied[key] then metatables.refresh(t) end
            return
        end
        if type(handler) ~= "table" then break end
        t = handler
    end
    t[key] = value
end

---@param t any
---@param key any
local function clear(t, key)
    local real = getmetatable(t)
    local handler = real and real.__newindex
    if handler ~= order.add and handler ~= order.add_recorded or copied[key] then
        store_watched(t, key, nil)
    elseif rawget(t, key) ~= nil then
        remove(t, key)
    elseif key == nil then
        errors.raise("table index is nil")
    end
end

---`t[key] = value`, where the key is a number.
---@param value any
---@param t any
---@param key any
function helpers.set_item(value, t, key)
    if value == nil then clear(t, key) else t[key] = value end
end

---`t.name = value`.
---@param value any
---@param t any
---@param key any
local function set_field(value, t, key)
    if value == nil then
        clear(t, key)
    elseif not copied[key] then
        t[key] = value
    elseif getmetatable(t) == plain then
        t[key] = value
        metatables.refresh(t)
    else
        store_watched(t, key, value)
    end
end
helpers.set_field = set_field

---`t[key] = value`.
---@param value any
---@param t any
---@param key any
function helpers.set(value, t, key)
    if type(key) ~= "string" then
        if value == nil then clear(t, key) else t[key] = value end
        return
    end
    local real = getmetatable(t)
    local indexer = real and real.set_index
    if indexer then indexer(t, key, value) else set_field(value, t, key) end
end

---`t[key]`. On an engine object, brackets mean its indexer where a dot means a member.
---@param t any
---@param key any
---@return any
function helpers.get(t, key)
    if type(key) == "string" then
        local real = getmetatable(t)
        local indexer = real and real.get_index
        if indexer then return (indexer(t, key)) end
    end
    return t[key]
end

---@param object any
---@param name "get_index"|"set_index"
---@return function
local function pair_indexer(object, name)
    local class = objects.class_of(object)
    return class and class[name] or errors.raise("cannot multi-index a %s", values.type(object))
end

---`object[first, second]`.
---@param object any
---@param first any
---@param second any
---@return any
function helpers.get_pair(object, first, second)
    return (pair_indexer(object, "get_index")(object, first, second))
end

---@param value any
---@param object any
---@param first any
---@param second any
function helpers.set_pair(value, object, first, second)
    pair_indexer(object, "set_index")(object, first, second, value)
end

---@param name string
---@return any nothing
local function refuse_call(name)
    error({ message = "attempt to call a nil value", variable = name })
end

---`object.Name(...)`.
---@param object any
---@param name string
---@param ... any
---@return any ...
function helpers.dot(object, name, ...)
    local real = getmetatable(object)
    local methods = real and real.methods
    local method = methods and methods[name]
    if method then return method(object, ...) end
    local callee = object[name]
    if callee == nil then return refuse_call(name) end
    return callee(...)
end

---`object:Name(...)`. A bound method recognises this caller by its name, and drops the receiver.
---@param object any
---@param name string
---@param ... any
---@return any ...
function helpers.colon(object, name, ...)
    local real = getmetatable(object)
    local methods = real and real.methods
    local callee = methods and methods[name] or object[name]
    if callee == nil then return refuse_call(name) end
    return callee(object, ...)
end

local BOXED = {}
local box_contents, box_count = {}, 0

---Makes any number of values one, until the `unbox` that follows at once.
---@param ... any
---@return any
function helpers.box(...)
    if select("#", ...) <= 1 then return (...) end
    box_contents, box_count = { ... }, select("#", ...)
    return BOXED
end

---@param value any
---@return any ...
function helpers.unbox(value)
    if not rawequal(value, BOXED) then return value end
    return values.results(unpack(box_contents, 1, box_count))
end

---@param first any
---@param ... any
---@return any ...
function helpers.at_least_nil(first, ...)
    return first, ...
end

---@param arguments table
---@return table
function helpers.argument_list(arguments)
    running.argument_list = arguments
    return arguments
end

---MoonSharp takes a step of 0 as downward, and LuaJIT as upward. This one is too small to move the counter.
---@param step any
---@return any
function helpers.step(step)
    return step == 0 and -1e-300 or step
end

---The values of a generic `for`.
---@param iterator any
---@param state any
---@param control any
---@return any, any, any
function helpers.iterator(iterator, state, control)
    local handler = type(iterator) == "table" and metatables.find(iterator, "__iterator")
    if handler then iterator, state, control = handler(iterator, state, control) end
    return iterator, state, control
end

---@param file string
---@param ... function whose upvalues are the file's top-level locals
function helpers.keep_locals(file, ...)
    running.script.keepers[file] = { ... }
end

local globals = {}
for name, helper in pairs(helpers) do globals["\255" .. name] = helper end
return globals
