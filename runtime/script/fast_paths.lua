-- Generates, from a member's signature, a Lua function that calls it through the FFI. A call over Lua's C API
-- ends a compiled trace; this one is compiled into it. For sprite.Scale(x: float, y: float) it is:
--
--     function(self, a1, a2)
--         if type(a1) == "number" and type(a2) == "number" then
--             local result = call(binding, self["\255h"], rawget(self, "\255r"), 2, a1, a2, 0, 0)
--             if result == result then return end
--             finish(self) return
--         end
--         slow(self, a1, a2) return
--     end
--
-- Each member gets code of its own, because LuaJIT only treats upvalues as constants in a function that has
-- few closures.
local ffi = require "ffi"
local state = require "script.state"
local tables = require "dialect.tables"
local wrappers = require "script.wrappers"

local concat, format = table.concat, string.format

local PRELUDE = [[
local call, binding, slow, finish, wrap, text, to_string, to_color = ...
local type, rawget, select = type, rawget, select
return function(self%s) %s end]]

--- How each kind of result comes back from the one number that fast_calls.c returns.
local DECODERS = {
    none = "",
    number = "result",
    boolean = "result ~= 0",
    string = "(to_string(text, result))",
    object = "(wrap(%d, result, false, self))",
    color = "(to_color(result))",
}

--- How many strings and numbers each entry point takes.
local ENTRIES = { plain = { 0, 0 }, numbers = { 0, 4 }, strings = { 2, 3 } }

local channels = state.shared.channels

---@param length 3|4
---@return number[] color that the last call returned
local function to_color(length)
    if length == 3 then return (tables.adopt { channels[0], channels[1], channels[2] }) end
    return (tables.adopt { channels[0], channels[1], channels[2], channels[3] })
end

---@param shape Shape
---@param call string
---@return string statements that return what the call does, without a tail call, which LuaJIT cannot compile
local function returning(shape, call)
    return format(shape.result == "none" and "%s return" or "return (%s)", call)
end

---@param shape Shape
---@param arguments string
---@return string
local function call_and_return(shape, arguments)
    return format(
        'local result = call(binding, self["\\255h"], rawget(self, "\\255r")%s) '
            .. "if result == result then return %s end %s",
        arguments,
        format(DECODERS[shape.result], shape.result_kind),
        returning(shape, "finish(self)")
    )
end

---@param shape Shape
---@return string? entry, integer count of the leading parameters that the entry can pass
local function choose_entry(shape)
    local strings, numbers, count = 0, 0, 0
    for _, parameter in ipairs(shape) do
        local is_string = parameter.type == "string"
        local is_number = parameter.type == "number" or parameter.type == "boolean"
        local more_strings, more_numbers = strings + (is_string and 1 or 0), numbers + (is_number and 1 or 0)
        local room = ENTRIES[more_strings > 0 and "strings" or "numbers"]
        if not (is_string or is_number) or more_strings > room[1] or more_numbers > room[2] then break end
        strings, numbers, count = more_strings, more_numbers, count + 1
    end
    if shape[count + 1] and not shape[count + 1].optional then return nil, 0 end
    return strings > 0 and "strings" or numbers > 0 and "numbers" or "plain", count
end

---@param shape Shape
---@param entry string
---@param count integer
---@return string
local function argument_list(shape, entry, count)
    if entry == "plain" then return "" end
    local strings, numbers = {}, {}
    for i = 1, count do
        local list = shape[i].type == "string" and strings or numbers
        list[#list + 1] = format(shape[i].type == "boolean" and ", a%d and 1 or 0" or ", a%d", i)
    end
    for i = #strings + 1, ENTRIES[entry][1] do strings[i] = ", nil" end
    for i = #numbers + 1, ENTRIES[entry][2] do numbers[i] = ", 0" end
    return ", " .. count .. concat(strings) .. concat(numbers)
end

---@param shape Shape
---@param count integer
---@return string condition that exactly the first `count` arguments were given, each of its own type
local function guard(shape, count)
    local tests = {}
    for i, parameter in ipairs(shape) do
        tests[i] = i <= count and format('type(a%d) == "%s"', i, parameter.type) or format("a%d == nil", i)
        if i > count and parameter.tells_nil then tests[i] = format('%s and select("#", ...) < %d', tests[i], i) end
    end
    return #tests > 0 and concat(tests, " and ") or "true"
end

---@param shape Shape
---@return string? entry, string? branches one for each number of arguments that may be given
local function plain_branches(shape)
    local entry, most = choose_entry(shape)
    if not entry then return nil end
    local branches = {}
    for count = 0, most do
        if not shape[count + 1] or shape[count + 1].optional then
            local body = call_and_return(shape, argument_list(shape, entry, count))
            branches[#branches + 1] = format("if %s then %s end", guard(shape, count), body)
        end
    end
    return entry, concat(branches, " ")
end

local COLOR_BRANCH = [[
if type(a1) == "table" then
    local r, g, b, a = rawget(a1, 1), rawget(a1, 2), rawget(a1, 3), rawget(a1, 4)
    if type(r) == "number" and type(g) == "number" and type(b) == "number"
        and (a == nil or type(a) == "number" and rawget(a1, 5) == nil) then %s end
end]]

---@param shape Shape
---@return string? entry, string? branches
local function branches_of(shape)
    if #shape ~= 1 or shape[1].type ~= "color" then return plain_branches(shape) end
    return "color", format(COLOR_BRANCH, call_and_return(shape, ", a and 4 or 3, r, g, b, a or 0"))
end

---@param shape Shape
---@param branches string
---@return string
local function source_of(shape, branches)
    local names, counts_nils = {}, false
    for i, parameter in ipairs(shape) do
        names[i] = "a" .. i
        counts_nils = counts_nils or parameter.tells_nil
    end
    local listed = concat(names, ", ")
    local parameters = counts_nils and ", ..." or #names > 0 and ", " .. listed or ""
    local unpacking = counts_nils and format("local %s = ... ", listed) or ""
    local fallback = returning(shape, "slow(self" .. parameters .. ")")
    return format(PRELUDE, parameters, unpacking .. branches .. " " .. fallback)
end

---@param slow function the same member over the C API
---@param shape Shape?
---@return function fast `slow` itself if the signature is not simple enough
return function(slow, shape)
    if not shape or not DECODERS[shape.result] then return slow end
    local entry, branches = branches_of(shape)
    if not entry or not branches then return slow end
    local make = assert(load(source_of(shape, branches), "=[engine] fast path"))
    local binding = ffi.cast("void *", shape.binding)
    local finish, text = state.native.finish, state.shared.text
    return make(state.calls[entry], binding, slow, finish, wrappers.wrap, text, ffi.string, to_color)
end
