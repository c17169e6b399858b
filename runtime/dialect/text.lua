-- Length, slices and order of a mod's strings, which count UTF-16 units (see units.h).
local ffi = require "ffi"
local budget = require "dialect.budget"
local foreign = require "dialect.foreign"

local byte_sub, floor, spend_bulk = string.sub, math.floor, budget.spend_bulk
local count_units, unit_offset, collate = foreign.count, foreign.offset, foreign.collate

-- A short string is counted whenever it is asked about. What is found out about a long one is kept, so that
-- walking it a unit at a time takes linear time.
local LONGEST_RECOUNTED = 64
local MOST_REMEMBERED = 64

local Offsets = ffi.typeof("int[?]")

local text = {}

---@type table<string, integer>, table<string, ffi.cdata*>
local lengths, indices = {}, {}
local remembered = 0
local latest, latest_length = "", 0

---@param s string
---@return integer
local function remember(s)
    if remembered == MOST_REMEMBERED then lengths, indices, remembered = {}, {}, 0 end
    spend_bulk(#s / 4)
    lengths[s], remembered = count_units(s, #s), remembered + 1
    return lengths[s]
end

---@param s string
---@return integer units
local function length(s)
    if s == latest then return latest_length end
    local count = #s > LONGEST_RECOUNTED and (lengths[s] or remember(s)) or count_units(s, #s)
    latest, latest_length = s, count
    return count
end
text.length = length

---@param s string
---@param count integer
---@return ffi.cdata*
local function make_index(s, count)
    spend_bulk(#s * 2)
    local index = Offsets(count + 1)
    foreign.index(s, #s, index)
    indices[s] = index
    return index
end

---Takes positions as string.sub does.
---@param s string
---@param first integer
---@param last integer
---@return string
function text.sub(s, first, last)
    local count, bytes = length(s), #s
    if first < 0 then first = first + count + 1 end
    if last < 0 then last = last + count + 1 end
    if first < 1 then first = 1 end
    if last > count then last = count end
    if first > last then return "" end
    if bytes > LONGEST_RECOUNTED then spend_bulk(last - first) end
    if count == bytes then return (byte_sub(s, first, last)) end
    if bytes <= LONGEST_RECOUNTED then
        return (byte_sub(s, unit_offset(s, bytes, first - 1) + 1, unit_offset(s, bytes, last)))
    end
    local index = indices[s] or make_index(s, count)
    return (byte_sub(s, index[floor(first) - 1] + 1, index[floor(last)]))
end

---@param a string
---@param b string
---@return integer order negative if `a` comes first in a dictionary
function text.compare(a, b)
    spend_bulk((#a < #b and #a or #b) * 4)
    return (collate(a, #a, b, #b))
end

return text
