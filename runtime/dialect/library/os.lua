-- The clocks are the battle's, and local time is UTC, so that a run is the same everywhere.
local budget = require "dialect.budget"
local errors = require "dialect.errors"
local native = require "dialect.native"
local tables = require "dialect.tables"
local values = require "dialect.values"

local date, floor, check_number = os.date, math.floor, values.check_number

local LAST_TIME = 253402300799 -- the end of the year 9999
local DAYS_BEFORE_1970 = 719469 -- from the day before 1 March of the year 0
local DATE_FIELDS = { "year", "month", "day", "hour", "min", "sec", "wday", "yday", "isdst" }

-- Those that need spelling out, because .NET or some C library has them differently.
local CONVERSIONS = {
    c = "%a %b %d %H:%M:%S %Y", D = "%m/%d/%y", F = "%Y-%m-%d", h = "%b", n = "\n", r = "%I:%M:%S %p",
    R = "%H:%M", t = "\t", T = "%H:%M:%S", x = "%m/%d/%Y", X = "%H:%M:%S", z = "+0000", Z = "UTC",
}

local library = {}

function library.clock()
    return (native.clocks())
end

---@param later any
---@param earlier any
---@return number
function library.difftime(later, earlier)
    return check_number(later, 1, "difftime") - check_number(earlier or 0, 2, "difftime")
end

---@param fields table
---@param name string
---@param default? integer
---@return integer
local function date_field(fields, name, default)
    local value = rawget(fields, name) or default or errors.raise("field '%s' missing in date table", name)
    return (values.check_integer(value, 1, "time"))
end

---@param fields any
---@return number
function library.time(fields)
    if fields == nil then return (select(2, native.clocks())) end
    values.check_table(fields, 1, "time")
    -- A year that starts in March has its leap day last.
    local months = date_field(fields, "year") * 12 + date_field(fields, "month") - 3
    local year, month = floor(months / 12), months % 12
    local days = year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((153 * month + 2) / 5)
        + date_field(fields, "day") - DAYS_BEFORE_1970
    local hours = days * 24 + date_field(fields, "hour", 12)
    return (hours * 60 + date_field(fields, "min", 0)) * 60 + date_field(fields, "sec", 0)
end

---@param time integer
---@return table
local function date_table(time)
    local fields, ordered = date("!*t", time), tables.new()
    for _, name in ipairs(DATE_FIELDS) do ordered[name] = fields[name] end
    return ordered
end

---@param format any
---@param time any
---@return any
function library.date(format, time)
    format = string.gsub(format == nil and "%c" or values.check_string(format, 1, "date"), "^!", "")
    time = floor(time == nil and library.time() or check_number(time, 2, "date"))
    if math.abs(time) > LAST_TIME or time ~= time then errors.raise("bad argument #2 to 'date' (time out of range)") end
    budget.spend(8 * (#format + 1))
    if format == "*t" then return (date_table(time)) end
    return (string.gsub(format, "%%[EO]?(.?)", function(letter)
        if not CONVERSIONS[letter] and not string.find(letter, "[aAbBCdegGHIjmMpSuUVwWyY%%]") then
            errors.raise("bad argument #1 to 'date' (invalid conversion specifier)")
        end
        return (date("!" .. (CONVERSIONS[letter] or ("%" .. letter)), time))
    end))
end

return library
