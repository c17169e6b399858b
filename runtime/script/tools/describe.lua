-- Values as a person sees them: one line of text for each, and the parts that it opens into. Nothing here runs
-- a metamethod, or uses up the serial numbers of `tostring`.
local bullet_variables = require "script.bullet_variables"
local dialect_native = require "dialect.native"
local locals = require "dialect.locals"
local objects = require "dialect.objects"
local state = require "script.state"
local tables = require "dialect.tables"
local values = require "dialect.values"

local format, native = string.format, state.native

local INNER_WIDTH = 40
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }
-- What is most often wanted of an object comes first, since a line has room for only a few.
local FIRST_PROPERTIES = { "spritename", "x", "y" }

local describe = {}

---@param value any
---@return string type Lua's, or for an engine object its name in the manual
function describe.type(value)
    local class = values.type(value) == "userdata" and objects.class_of(value)
    return class and native.classes[class["\255kind"]].name or type(value)
end

---@param text string
---@param width integer
---@return string
local function quote(text, width)
    -- The cut must not fall inside a character.
    local shown = #text > width and string.match(string.sub(text, 1, width + 1), "^(.*)[^\128-\191]") or text
    local escaped = string.gsub(shown, '[%c"\\]', function(c) return ESCAPES[c] or format("\\%03d", c:byte()) end)
    return format('"%s"%s', escaped, #text > width and "..." or "")
end

---A value within another, which is left closed.
---@param value any
---@return string
local function closed_text(value)
    local kind = values.type(value)
    if kind == "string" then return quote(value, INNER_WIDTH) end
    if kind == "table" then return tables.next(value, nil) == nil and "{}" or "{...}" end
    if kind == "number" or kind == "boolean" or kind == "nil" then return values.tostring(value) end
    return describe.type(value)
end

---@param key any
---@param position integer among the table's keys, which tells apart those that look alike
---@return string
local function key_text(key, position)
    if type(key) == "string" and string.find(key, "^[%a_][%w_]*$") then return key end
    local is_exact = type(key) == "number" or type(key) == "boolean" or type(key) == "string" and #key <= INNER_WIDTH
    return is_exact and format("[%s]", closed_text(key)) or format("[%s #%d]", closed_text(key), position)
end

---@param t table
---@param is_wanted? fun(key: any, value: any): boolean
---@return Variable[]
function describe.fields(t, is_wanted)
    local list = {}
    for key, item in tables.next, t do
        if not is_wanted or is_wanted(key, item) then
            list[#list + 1] = {
                name = key_text(key, #list + 1),
                get = function() return rawget(t, key) end,
                set = function(value) tables.set(t, key, value) end,
            }
        end
    end
    return list
end

---@param object Wrapper
---@param name string
---@return any
local function read_property(object, name)
    return object[name]
end

---@param kind integer
---@return Declaration[]
local function ordered_properties(kind)
    local list = native.list_properties(kind)
    for rank = #FIRST_PROPERTIES, 1, -1 do
        for index, property in ipairs(list) do
            if property.name == FIRST_PROPERTIES[rank] then table.insert(list, 1, table.remove(list, index)) end
        end
    end
    return list
end

---Those that can be read just now. An object that has been removed has hardly any.
---@param object Wrapper
---@return Variable[]
function describe.properties(object)
    local list = {}
    for _, property in ipairs(ordered_properties(getmetatable(object)["\255kind"])) do
        local name = property.name
        if pcall(read_property, object, name) then
            list[#list + 1] = {
                name = name,
                get = function() return object[name] end,
                set = function(value) object[name] = value end,
            }
        end
    end
    return list
end

---@param object Wrapper
---@return string[] names that SetVar may have been given, in order
local function variable_names(object)
    local names = describe.type(object) == "projectile" and { unpack(bullet_variables.shared_names) } or {}
    for name in pairs(rawget(object, "\255v") or {}) do names[#names + 1] = name end
    table.sort(names)
    return names
end

---@param object Wrapper
---@return Variable[]
local function object_parts(object)
    local list, script = describe.properties(object), rawget(object, "\255s")
    if script then list[#list + 1] = { name = "(globals)", get = function() return script.globals end } end
    local previous
    for _, name in ipairs(variable_names(object)) do
        if name ~= previous and object.GetVar(name) ~= nil then
            list[#list + 1] = {
                name = format("[%s]", quote(name, #name)),
                get = function() return (object.GetVar(name)) end,
                set = function(value) object.SetVar(name, value) end,
            }
        end
        previous = name
    end
    return list
end

---@param value any
---@return Variable[]
function describe.parts(value)
    local kind = values.type(value)
    if kind == "userdata" and objects.class_of(value) then return object_parts(value) end
    if kind == "function" and dialect_native.function_place(value) then return locals.upvalues(value) end
    if kind ~= "table" then return {} end
    local list, metatable = describe.fields(value), tables.metatable(value)
    if metatable then list[#list + 1] = { name = "(metatable)", get = function() return metatable end } end
    return list
end

---@param value any
---@return boolean
function describe.has_parts(value)
    if type(value) == "function" then return #describe.parts(value) > 0 end
    if values.type(value) ~= "table" then return type(value) == "table" end
    return tables.next(value, nil) ~= nil or tables.metatable(value) ~= nil
end

---@param next_entry fun(): string? gives nil after the last
---@param width integer
---@return string
local function in_braces(next_entry, width)
    local entries, length = {}, 0
    for entry in next_entry do
        length = length + #entry + 2
        local fits = length <= width or #entries == 0
        entries[#entries + 1] = fits and entry or "..."
        if not fits then break end
    end
    return "{" .. table.concat(entries, ", ") .. "}"
end

---@param t table
---@param width integer
---@return string
local function table_text(t, width)
    local key, item, position, index = nil, nil, 0, 1
    return in_braces(function()
        key, item = tables.next(t, key)
        position = position + 1
        if key == nil then return nil end
        if key ~= index then return key_text(key, position) .. " = " .. closed_text(item) end
        index = index + 1
        return closed_text(item)
    end, width)
end

---@param object Wrapper
---@param width integer
---@return string
local function object_text(object, width)
    local properties, index = describe.properties(object), 0
    return describe.type(object) .. " " .. in_braces(function()
        index = index + 1
        local property = properties[index]
        if not property then return nil end
        local value = property.get()
        local text = values.type(value) == "table" and table_text(value, width) or closed_text(value)
        return property.name .. " = " .. text
    end, width)
end

---@param callee function
---@return string
local function function_text(callee)
    local place = dialect_native.function_place(callee)
    if not place then return "function (built in)" end
    return format("function %s(%s:%d)", place.name and place.name .. " " or "", place.file, place.line)
end

---@param value any
---@param width integer about the most bytes to give
---@return string
function describe.text(value, width)
    local kind = values.type(value)
    if kind == "string" then return quote(value, width) end
    if kind == "table" then return table_text(value, width) end
    if kind == "function" then return function_text(value) end
    if kind == "thread" then return format("coroutine (%s)", coroutine.status(value)) end
    return type(value) == "table" and object_text(value, width) or closed_text(value)
end

return describe
