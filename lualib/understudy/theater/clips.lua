-- Turns an animation's name into its frames, wherever they were defined.

local sequences = require "understudy.theater.sequences"
local survey = require "understudy.theater.survey"

---@class theater.Clip
---@field name string
---@field frames anim.Frame[]

local clips = {}

local STILL_SECONDS = 1

---@type theater.Clip[]
local imported = {}

--- Adds animations that were defined in other battles.
---@param list theater.Clip[]
function clips.import(list)
    for _, clip in ipairs(list) do
        table.insert(imported, clip)
    end
end

--- Those defined through anim or bcpanim, by name in lower case.
---@return table<string, theater.Clip>
function clips.defined()
    local by_name = {}
    for _, list in ipairs { survey.clips(), imported } do
        for _, clip in ipairs(list) do
            by_name[clip.name:lower()] = by_name[clip.name:lower()] or clip
        end
    end
    return by_name
end

---@param name string
---@return theater.Clip?
local function still(name)
    local exists, probe = pcall(CreateSprite, name)
    if not exists then return nil end
    probe.Remove()
    return { name = name, frames = { { image = name, seconds = STILL_SECONDS } } }
end

---@param by_name table<string, theater.Clip>
---@param ending string
---@return theater.Clip?
local function first_ending_in(by_name, ending)
    for name, clip in pairs(by_name) do
        if name:sub(-#ending) == ending then return clip end
    end
    return nil
end

--- Tries "owner/name", then "name", then anyone's ".../name"; each as a defined animation, then as numbered sprites.
--- Last comes a single image.
---@param name string
---@param owner string? a set of animations, or a folder of sprites
---@return theater.Clip? clip, string? why_not
function clips.find(name, owner)
    local defined, key = clips.defined(), name:lower()
    local owned = owner and owner:lower() .. "/" .. key or key
    local clip = defined[owned] or sequences.all()[owned] or defined[key] or sequences.all()[key]
        or first_ending_in(defined, "/" .. key) or first_ending_in(sequences.all(), "/" .. key)
        or owner and still(owner .. "/" .. name) or still(name)
    if clip then return clip end
    return nil, string.format('there is no animation "%s": none is defined, and no sprites have that name', name)
end

return clips
