-- Lua 5.2's bit32, as MoonSharp has it: shift counts wrap at 32, and arshift keeps the sign.
local bit = require "bit"
local errors = require "dialect.errors"
local values = require "dialect.values"

local select, floor, check_number, check_integer = select, math.floor, values.check_number, values.check_integer
local band, bor, bxor, bnot, lshift, rshift = bit.band, bit.bor, bit.bxor, bit.bnot, bit.lshift, bit.rshift

local RANGE = 2 ^ 32

local library = {}

---@param value any
---@param position integer
---@param name string
---@return integer
local function check_bits(value, position, name)
    local bits = floor(check_number(value, position, name)) % RANGE
    return bits == bits and bits or 0
end

---@param name string
---@param operation fun(a: integer, b: integer): integer
---@param result integer what no arguments give
---@return integer
local function fold(name, operation, result, ...)
    local count = select("#", ...)
    if count == 2 then
        local a, b = ...
        return operation(check_bits(a, 1, name), check_bits(b, 2, name)) % RANGE
    end
    local operands = { ... }
    for i = 1, count do result = operation(result, check_bits(operands[i], i, name)) end
    return result % RANGE
end

---@param ... any
---@return integer
function library.band(...)
    return (fold("band", band, -1, ...))
end

---@param ... any
---@return integer
function library.bor(...)
    return (fold("bor", bor, 0, ...))
end

---@param ... any
---@return integer
function library.bxor(...)
    return (fold("bxor", bxor, 0, ...))
end

---@param ... any
---@return boolean
function library.btest(...)
    return fold("btest", band, -1, ...) ~= 0
end

---@param x any
---@return integer
function library.bnot(x)
    return bnot(check_bits(x, 1, "bnot")) % RANGE
end

---@param name string
---@param forward fun(x: integer, count: integer): integer
---@param backward fun(x: integer, count: integer): integer for a negative count
---@return integer
local function shift(name, forward, backward, x, count)
    x, count = check_bits(x, 1, name), check_integer(count, 2, name)
    return count >= 0 and forward(x, count % 32) or backward(x, -count % 32)
end

---@param x any
---@param count any
---@return integer
function library.lshift(x, count)
    return shift("lshift", lshift, rshift, x, count) % RANGE
end

---@param x any
---@param count any
---@return integer
function library.rshift(x, count)
    return shift("rshift", rshift, lshift, x, count) % RANGE
end

---@param x any
---@param count any
---@return integer
function library.arshift(x, count)
    return (shift("arshift", bit.arshift, lshift, x, count))
end

---@param x any
---@param count any
---@return integer
function library.lrotate(x, count)
    return shift("lrotate", bit.rol, bit.ror, x, count) % RANGE
end

---@param x any
---@param count any
---@return integer
function library.rrotate(x, count)
    return shift("rrotate", bit.ror, bit.rol, x, count) % RANGE
end

---@param name string
---@param position integer of the `field` argument
---@return integer field, integer mask
local function check_field(name, position, field, width)
    field, width = check_integer(field, position, name), width == nil and 1 or check_integer(width, position + 1, name)
    if field < 0 then errors.raise("bad argument #%d to '%s' (field cannot be negative)", position, name) end
    if width <= 0 then errors.raise("bad argument #%d to '%s' (width must be positive)", position + 1, name) end
    if field + width > 32 then errors.raise("trying to access non-existent bits") end
    return field, rshift(-1, 32 - width)
end

---@param x any
---@param field any
---@param width any
---@return integer
function library.extract(x, field, width)
    local first, mask = check_field("extract", 2, field, width)
    return band(rshift(check_bits(x, 1, "extract"), first), mask) % RANGE
end

---@param x any
---@param replacement any
---@param field any
---@param width any
---@return integer
function library.replace(x, replacement, field, width)
    local first, mask = check_field("replace", 3, field, width)
    local kept = band(check_bits(x, 1, "replace"), bnot(lshift(mask, first)))
    return bor(kept, lshift(band(check_bits(replacement, 2, "replace"), mask), first)) % RANGE
end

return library
