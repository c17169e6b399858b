-- Where the viewer shows an animation: on its actor if the mod has a catalogue, else alone and as large as fits.

local Reel = require "understudy.theater.reel"
local stage = require "understudy.theater.stage"
local stitch = require "understudy.theater.stitch"
local widgets = require "understudy.theater.widgets"

---@class theater.Screen
---@field reel theater.Reel
---@field sprite cyf.sprite
---@field zoom number
---@field close function puts the stage back as it was
local Screen = {}
Screen.__index = Screen

local MARGIN, LARGEST_ZOOM = 10, 4

---@param node theater.Node
---@return theater.Actor?
local function actor_of(node)
    return node.entry and (node.entry.actor and stage.find(node.entry.actor) or stage.current())
end

---@param node theater.Node one with parts
---@return theater.Reel? reel, string? why_not
function Screen.reel_of(node)
    local name = node.entry and node.entry.actor
    if name and not stage.find(name) then return Reel.new(node.parts, tostring(name)) end -- another encounter's
    local actor = actor_of(node)
    return Reel.new(node.parts, actor and actor.owner)
end

--- Hides the actors that an entry asks to, and gives its own the lead.
---@param entry theater.Entry?
---@return function restore
function Screen.set_stage(entry)
    local restore = stage.remember()
    for _, name in ipairs(stitch.list(entry and entry.hide)) do
        stage.actor(name).sprite.alpha = 0
    end
    if entry and entry.actor then
        stage.lead = stage.actor(entry.actor)
        stage.lead.sprite.alpha = 1
    end
    return restore
end

---@param reel theater.Reel
---@return number width, number height of the largest frames
local function measure(reel)
    local probe, width, height = CreateSprite("px"), 1, 1
    probe.Remove() -- now, in case an image is damaged: it works until the frame ends
    for _, part in ipairs(reel.parts) do
        for _, frame in ipairs(part.clip.frames) do
            probe.Set(frame.image)
            width, height = math.max(width, probe.width), math.max(height, probe.height)
        end
    end
    return width, height
end

---@param screen theater.Screen
---@param width number
---@param height number
---@param bottom number
local function stand_alone(screen, width, height, bottom)
    local room = widgets.SCREEN_HEIGHT - bottom
    local zoom = math.min((widgets.SCREEN_WIDTH - 2 * MARGIN) / width, (room - 2 * MARGIN) / height, LARGEST_ZOOM)
    screen.zoom = zoom >= 1 and math.floor(zoom) or zoom
    screen.sprite = CreateSprite("px", widgets.layer("Actors"))
    screen.sprite.SetPivot(0.5, 0) -- as an enemy's is, so that frames of different sizes share a floor
    screen.sprite.Scale(screen.zoom, screen.zoom)
    screen.sprite.MoveToAbs(widgets.SCREEN_WIDTH / 2, math.floor(bottom + (room - height * screen.zoom) / 2))
    screen.close = screen.sprite.Remove
end

---@param screen theater.Screen
---@param actor theater.Actor
---@param entry theater.Entry
local function stand_in(screen, actor, entry)
    local restore, release = Screen.set_stage(entry), stage.hold(actor)
    screen.sprite = actor.sprite
    function screen.close()
        restore()
        release()
    end
end

---@param node theater.Node one with parts
---@param bottom number of the room that it has
---@return theater.Screen? screen, string? why_not
function Screen.open(node, bottom)
    local reel, why_not = Screen.reel_of(node)
    if not reel then return nil, why_not end
    local is_loaded, width, height = pcall(measure, reel)
    if not is_loaded then return nil, tostring(width) end
    local screen, actor = setmetatable({ reel = reel, zoom = 1 }, Screen), actor_of(node)
    if actor then stand_in(screen, actor, node.entry) else stand_alone(screen, width, height, bottom) end
    return screen
end

---@param time number
---@return theater.Moment
function Screen:show(time)
    local moment = self.reel:at(time)
    self.sprite.Set(moment.image)
    return moment
end

return Screen
