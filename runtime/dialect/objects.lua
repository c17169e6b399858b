-- Engine objects. To a mod they are userdata; really each is a table of private keys, whose metatable is its class:
--
--     setmetatable({ ["\255s"] = slot }, class)
--
-- A host's private keys are "\255" and letters. While one holds a value, reading and writing it are plain table
-- accesses. Any other key is a member, or goes to the indexer.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local values = require "dialect.values"
local new_table = require "table.new"

local type, getmetatable, rawget, rawset, rawequal = type, getmetatable, rawget, rawset, rawequal
local gsub, upper, getinfo = string.gsub, string.upper, debug.getinfo

---@class Member
---@field get? fun(self: table): any
---@field set? fun(self: table, value: any)
---@field method? fun(self: table, ...: any): any

---@class ObjectClass
---@field name string CYF's, for `tostring` and errors
---@field find fun(name: string): Member? gives the member of exactly that name
---@field get_index? fun(self: table, key: any, second_key?: any): any
---@field set_index? fun(self: table, key: any, ...: any) takes the value last
---@field suggest? fun(name: string): string? gives text to follow the error for an unknown member
---@field tostring? fun(self: table): string
---@field methods? table<string, function> this and the next two hold each spelling that has been used
---@field getters? table<string, function>
---@field setters? table<string, function>

local USUAL_MEMBERS = 64 -- growing a table moves its keys, which traces have assumed they can find again
local WORK_PER_LOOKUP = 100

local objects = {}

---@param class ObjectClass
---@param name string
---@return Member?
local function find_by_any_spelling(class, name)
    local camel = gsub(name, "_+(.?)", upper)
    return class.find(name) or class.find((gsub(name, "^%l", upper)))
        or class.find(camel) or class.find((gsub(camel, "^%l", upper)))
end

---Whether the running bound method was called as `receiver:name(...)`, in which case the receiver is dropped.
---@param self table
---@param first any
---@return boolean
local function was_called_with_colon(self, first)
    local is_self = rawequal(first, self)
    if not is_self and values.type(first) ~= "table" then return false end
    local call = getinfo(2, "n")
    -- LuaJIT cannot name a method in a function that has more than 255 constants.
    return call.namewhat == "method" or call.name == "\255colon" or (is_self and not call.name)
end

---@param method function
---@param self any
---@param ... any
---@return any ...
local function call_without_first(method, self, _, ...)
    return method(self, ...)
end

---@param name string
---@param method function
---@return fun(self: table): function getter
local function binder(name, method)
    local key = "\255:" .. name
    return function(self)
        local bound = rawget(self, key)
        if bound then return bound end
        bound = function(...)
            if was_called_with_colon(self, (...)) then return call_without_first(method, self, ...) end
            return method(self, ...)
        end
        rawset(self, key, bound)
        return bound
    end
end

---@param class ObjectClass
---@param name any
---@param hint? string
---@return any nothing
local function refuse(class, name, hint)
    hint = hint or type(name) == "string" and class.suggest and class.suggest(name) or ""
    errors.raise("cannot access field %s of userdata<%s>%s", values.tostring(name), class.name, hint)
end

---@param class ObjectClass
---@param name any
local function learn(class, name)
    budget.spend(WORK_PER_LOOKUP + (type(name) == "string" and #name or 0))
    local member = type(name) == "string" and find_by_any_spelling(class, name)
    member = member or refuse(class, name)
    class.methods[name], class.setters[name] = member.method, member.set
    class.getters[name] = member.method and binder(name, member.method) or member.get
end
jit.off(learn)

---@param self table
---@param key any
---@return any
local function read(self, key)
    local class = getmetatable(self)
    local getter = class.getters[key]
    if getter then return (getter(self)) end
    if type(key) ~= "string" and class.get_index then return (class.get_index(self, key)) end
    learn(class, key)
    getter = class.getters[key] or refuse(class, key, ": it cannot be read")
    return (getter(self))
end

---@param self table
---@param key any
---@param value any
local function write(self, key, value)
    local class = getmetatable(self)
    local setter = class.setters[key]
    if setter then
        setter(self, value)
    elseif type(key) ~= "string" and class.set_index then
        class.set_index(self, key, value)
    else
        learn(class, key)
        setter = class.setters[key] or refuse(class, key, ": it is read-only")
        setter(self, value)
    end
end

---@param action string
---@return function
local function refusal(action)
    return function() errors.raise("attempt to %s a userdata value", action) end
end

local metamethods = { __index = read, __newindex = write, __call = refusal("call"), __concat = refusal("concatenate") }
for _, name in ipairs { "__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm" } do
    metamethods[name] = refusal("perform arithmetic on")
end

---Completes a description, which becomes the metatable of its objects.
---@generic T: ObjectClass
---@param class T
---@return T class
function objects.class(class)
    for _, cache in ipairs { "methods", "getters", "setters" } do class[cache] = new_table(0, USUAL_MEMBERS) end
    for name, handler in pairs(metamethods) do class[name] = handler end
    return class
end
jit.off(objects.class)

---@param value any
---@return ObjectClass?
function objects.class_of(value)
    local real = getmetatable(value)
    return real and real.methods and real or nil
end

return objects
