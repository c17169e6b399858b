-- What is behind and in front of the actors. Options come in groups, such as time of day and weather, and one of
-- each group shows at a time.

local clips = require "understudy.theater.clips"
local source = require "understudy.theater.source"
local widgets = require "understudy.theater.widgets"

--- Any of these may be combined. An option with none of them shows the mod's own background.
---@class theater.Backdrop
---@field title string
---@field color number[]? fills the screen behind the actors
---@field sprite string? an image or animation, stretched behind them
---@field tint number[]? a colour and its alpha, washed over them
---@field overlay string? an image or animation, stretched in front of them

---@class theater.BackdropGroup
---@field title string
---@field options theater.Backdrop[]
---@field chosen theater.Backdrop?

local backdrops = {}

local PLAIN = {
    { title = "Mod's own" },
    { title = "Studio", color = { 0.2, 0.21, 0.29 } },
    { title = "Black", color = widgets.BLACK },
    { title = "White", color = widgets.WHITE },
    { title = "Green screen", color = { 0, 0.7, 0.25 } },
}

---@type theater.BackdropGroup[]?
local groups
---@type theater.Group[]
local scenery = {}

---@param title string
---@param options any[]
---@return theater.BackdropGroup
local function read_group(title, options)
    for i, option in ipairs(options) do
        if type(option) ~= "table" or type(option.title) ~= "string" then
            source.refuse(string.format('backdrop %d of "%s" needs a title', i, title))
        end
    end
    return { title = title, options = options }
end

--- The catalogue's groups, then the plain colours.
---@return theater.BackdropGroup[]
function backdrops.groups()
    if groups then return groups end
    local found, loose = {}, {}
    for _, item in ipairs(source.get().backdrops or {}) do
        local is_group = type(item) == "table" and #item > 0
        table.insert(is_group and found or loose, is_group and read_group(tostring(item.title), item) or item)
    end
    if #loose > 0 then table.insert(found, read_group("Scenery", loose)) end
    table.insert(found, read_group("Plain", PLAIN))
    groups = found
    return found
end

---@param group theater.Group
---@param color number[]?
---@param picture string?
local function cover(group, color, picture)
    if color then group:rectangle(0, 0, widgets.SCREEN_WIDTH, widgets.SCREEN_HEIGHT, color) end
    if not picture then return end
    local frames, images = assert(clips.find(picture)).frames, {}
    for i, frame in ipairs(frames) do
        images[i] = frame.image
    end
    local sprite = group:sprite(images[1])
    sprite.SetAnimation(images, frames[1].seconds)
    widgets.resize(sprite, widgets.SCREEN_WIDTH, widgets.SCREEN_HEIGHT)
end

local function redraw()
    for _, group in ipairs(scenery) do
        group:remove()
    end
    local behind, in_front = widgets.group("Backdrop"), widgets.group("Weather")
    scenery = { behind, in_front }
    for _, group in ipairs(backdrops.groups()) do
        local option = group.chosen or {}
        cover(behind, option.color, option.sprite)
        cover(in_front, option.tint, option.overlay)
    end
end

---@param group theater.BackdropGroup
---@param option theater.Backdrop
function backdrops.choose(group, option)
    group.chosen = option
    redraw()
end

---@param title string an option's, in any case
---@return boolean found
function backdrops.choose_by_title(title)
    for _, group in ipairs(backdrops.groups()) do
        for _, option in ipairs(group.options) do
            if option.title:lower() == title:lower() then
                backdrops.choose(group, option)
                return true
            end
        end
    end
    return false
end

--- Returns a function that brings back the options now chosen.
---@return function restore
function backdrops.remember()
    local chosen = {}
    for _, group in ipairs(backdrops.groups()) do
        chosen[group] = group.chosen
    end
    return function()
        for _, group in ipairs(backdrops.groups()) do
            group.chosen = chosen[group]
        end
        redraw()
    end
end

return backdrops
