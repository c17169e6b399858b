-- A mod's metatable is never a table's real one, because the real one must report new keys. It is represented by
-- a proxy, which holds copies of the metamethods that LuaJIT looks up, and is kept under a private key of the
-- mod's metatable. Every store that could change a metamethod is emitted as a helper that ends up here.
local new_table = require "table.new"
local order = require "dialect.order"
local running = require "dialect.running"

local type, rawget, rawset, getmetatable = type, rawget, rawset, getmetatable
local add = order.add

local metatables = {}

local OPERATORS = {
    "__call", "__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm", "__concat", "__eq", "__lt", "__le",
}

---@type table<any, boolean> The keys that a proxy copies. It has room to spare, so that other keys miss at once.
local copied = new_table(0, 128)
copied.__index, copied.__newindex = true, true
for _, name in ipairs(OPERATORS) do copied[name] = true end
metatables.copied = copied

---@param a table
---@param b table
---@return any
local function equal(a, b)
    local proxy = getmetatable(a)
    return proxy == getmetatable(b) and rawget(proxy.source, "__eq")(a, b)
end

---Spelt out because a loop here would end the trace of any code that makes a metatable for each object.
---@param t table
---@return any
local function has_operators(t)
    return rawget(t, "__call") or rawget(t, "__add") or rawget(t, "__sub") or rawget(t, "__mul")
        or rawget(t, "__div") or rawget(t, "__mod") or rawget(t, "__pow") or rawget(t, "__unm")
        or rawget(t, "__concat") or rawget(t, "__eq") or rawget(t, "__lt") or rawget(t, "__le")
end

---@param proxy table
---@param source table
local function fill(proxy, source)
    proxy.__index = rawget(source, "__index")
    proxy.__newindex = rawget(source, "__newindex") or add
    if not proxy.has_operators and not has_operators(source) then return end
    proxy.has_operators = true
    for i = 1, #OPERATORS do proxy[OPERATORS[i]] = rawget(source, OPERATORS[i]) end
    if proxy.__eq then proxy.__eq = equal end
end

---@param source table a mod's metatable
---@return table proxy
local function proxy_of(source)
    local proxy = rawget(source, "\255:proxy")
    if proxy then return proxy end
    proxy = { source = source, __index = false, __newindex = add, has_operators = false }
    fill(proxy, source)
    rawset(source, "\255:proxy", proxy)
    return proxy
end
metatables.proxy_of = proxy_of

---To be called after one of the copied keys has been stored in a table.
---@param t table
function metatables.refresh(t)
    local proxy = rawget(t, "\255:proxy")
    if not proxy then return end
    fill(proxy, t)
    if running.script and t == running.script.string_metatable then running.refresh_strings() end
end

---@param value any
---@return table? metatable the one that the mod gave it
function metatables.get(value)
    if type(value) == "string" then return running.script.string_metatable end
    local real = getmetatable(value)
    return real and real.source
end

---@param t table
---@param source? table
function metatables.set(t, source)
    order.set_proxy(t, source and proxy_of(source))
end

---@param value any
---@param name string
---@return any metamethod
function metatables.find(value, name)
    local real = getmetatable(value)
    local source = real and real.source
    return source and rawget(source, name)
end

return metatables
