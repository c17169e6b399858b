-- Builds animations' names from a root and its modifiers, so that one entry stands for a whole family.

---@class theater.Entry
---@field title string?
---@field event string a cutscene's name, or the root of an animation's
---@field subcategories string|(string|theater.Entry)[]|nil
---@field direction string|string[]|nil
---@field appends string|string[]|table<integer, string|string[]>|nil with subcategories, keyed by their index
---@field appendsFirst boolean? puts the append before the direction
---@field duration number|number[]|nil seconds for each part; without it, a part plays once
---@field actor string? who plays it
---@field hide string|string[]|nil actors to hide meanwhile

---@class theater.Choice
---@field subcategory integer|integer[]|nil a list leads through nested entries
---@field direction integer?

---@class theater.Part
---@field name string
---@field seconds number?
---@field clip theater.Clip? its frames, where they are already known

local stitch = {}

--- One value or a list, as a list.
---@param value any
---@return any[]
function stitch.list(value)
    return type(value) == "table" and value or { value }
end

---@param value any
---@return any[] modifiers at least the neutral one
local function modifiers(value)
    local list = stitch.list(value)
    return #list > 0 and list or { "" }
end

--- The message has no place, since only the caller knows where the entry was written.
---@param entry theater.Entry
---@param message string
local function refuse(entry, message)
    error(string.format('entry "%s": %s', tostring(entry.title or entry.event), message), 0)
end

--- A modifier that ends in an underscore goes before the name, and any other after it.
---@param entry theater.Entry whose modifier it is
---@param name string
---@param modifier any
---@return string
function stitch.modify(entry, name, modifier)
    if type(modifier) ~= "string" then refuse(entry, "a modifier must be a string, not a " .. type(modifier)) end
    return modifier:sub(-1) == "_" and modifier .. name or name .. modifier
end

---@param entry theater.Entry
---@param field "subcategories"|"direction"
---@param index any
---@return any
local function pick(entry, field, index)
    local list = modifiers(entry[field])
    if type(index) ~= "number" or list[index] == nil then
        refuse(entry, string.format("%s goes from 1 to %d, so there is no %s", field, #list, tostring(index)))
    end
    return list[index]
end

--- A subcategory that is itself an entry, with what it inherits. Its event is a new root, or with an underscore at
--- either end a modifier of its parent's.
---@param parent theater.Entry
---@param child theater.Entry
---@return theater.Entry
function stitch.nested(parent, child)
    local entry = { duration = parent.duration, actor = parent.actor, hide = parent.hide }
    for key, value in pairs(child) do
        entry[key] = value
    end
    local event = child.event or ""
    local is_root = type(event) == "string" and event ~= "" and not event:find("^_") and not event:find("_$")
    entry.event = is_root and event or stitch.modify(parent, parent.event, event)
    return entry
end

---@param entry theater.Entry
---@param subcategory integer
---@return any[]
local function appends_of(entry, subcategory)
    local is_keyed = #stitch.list(entry.subcategories) > 0 and type(entry.appends) == "table"
    if is_keyed then return modifiers(entry.appends[subcategory]) end
    return modifiers(entry.appends)
end

---@param entry theater.Entry
---@param part integer
---@return number?
local function seconds_of(entry, part)
    local seconds = entry.duration
    if type(seconds) == "table" then seconds = seconds[part] end
    if seconds ~= nil and not (type(seconds) == "number" and seconds >= 0) then
        refuse(entry, "a duration must be a number of seconds, not " .. tostring(seconds))
    end
    return seconds
end

--- See theater.stitch.
---@param entry theater.Entry
---@param choice theater.Choice?
---@return theater.Part[]
function stitch.parts(entry, choice)
    if type(entry) ~= "table" or type(entry.event) ~= "string" then error("an entry needs an event", 0) end
    choice = choice or {}
    local path = stitch.list(choice.subcategory)
    local index = path[1] or 1
    local subcategory = pick(entry, "subcategories", index)
    if type(subcategory) == "table" then
        local deeper = { subcategory = { table.unpack(path, 2) }, direction = choice.direction }
        return stitch.parts(stitch.nested(entry, subcategory), deeper)
    end
    local stem, parts = stitch.modify(entry, entry.event, subcategory), {}
    local direction = pick(entry, "direction", choice.direction or 1)
    for i, append in ipairs(appends_of(entry, index)) do
        local first, last = direction, append
        if entry.appendsFirst then first, last = append, direction end
        local name = stitch.modify(entry, stitch.modify(entry, stem, first), last)
        parts[i] = { name = name, seconds = seconds_of(entry, i) }
    end
    return parts
end

return stitch
