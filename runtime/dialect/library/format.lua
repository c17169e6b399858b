-- string.format. LuaJIT's own can be compiled into a trace, so it is used where it gives what format.c would.
local budget = require "dialect.budget"
local native = require "dialect.native"

local type, abs, luajit_format = type, math.abs, string.format

local MOST_FIELDS, MOST_PLANS, LONGEST_PLANNED, LONGEST_UNCHARGED = 4, 512, 200, 256
local LARGEST_SCALED = 1e9 -- below this a double is far more exact than TIE_MARGIN
local TIE_MARGIN = 1e-4

-- A plan lists what each field is: one of these, or for %f ten to the power of its precision.
local TEXT, INTEGER = -1, -2

---@type table<string, number[]|false>
local plans, plan_count = {}, 0

---@param flags string
---@param conversion string
---@return number?
local function plan_field(flags, conversion)
    if conversion == "s" and flags == "" then return TEXT end
    if conversion == "d" and string.find(flags, "^0?%d?$") then return INTEGER end
    local precision = conversion == "f" and string.match(flags, "^%.(%d)$")
    return precision and 10 ^ tonumber(precision) or nil
end

---@param format string
---@return number[]|false
local function make_plan(format)
    local plan = {}
    for flags, conversion in string.gmatch(format, "%%([^%a%%]*)(.?)") do
        if conversion ~= "%" or flags ~= "" then
            local field = plan_field(flags, conversion)
            if not field or #plan == MOST_FIELDS then return false end
            plan[#plan + 1] = field
        end
    end
    return plan
end

---@param format string
---@return number[]|false
local function learn(format)
    if #format > LONGEST_PLANNED then return false end
    if plan_count == MOST_PLANS then plans, plan_count = {}, 0 end
    budget.spend(#format)
    plans[format], plan_count = make_plan(format), plan_count + 1
    return plans[format]
end

---The two differ over fractions as text, over signs, and over decimals that lie half way.
---@param field? number
---@param value any
---@return boolean
local function agrees(field, value)
    if not field then return true end
    if type(value) == "string" then return field == TEXT and #value <= LONGEST_UNCHARGED end
    if type(value) ~= "number" or 1 / value < 0 then return false end
    if field < 0 then return value < LARGEST_SCALED and (field == INTEGER or value % 1 == 0) end
    return value * field < LARGEST_SCALED and abs(value * field % 1 - 0.5) > TIE_MARGIN
end

return function(format, ...)
    local plan = plans[format]
    if plan == nil and type(format) == "string" then plan = learn(format) end
    local a, b, c, d = ...
    if plan and agrees(plan[1], a) and agrees(plan[2], b) and agrees(plan[3], c) and agrees(plan[4], d) then
        return (luajit_format(format, a, b, c, d))
    end
    return (native.format(format, ...))
end
