-- The bar under a performance: its name, frame and time, and the keys that pause, step, loop and change speed.

local boxes = require "understudy.theater.boxes"
local widgets = require "understudy.theater.widgets"

---@class theater.Transport
---@field paused boolean
---@field looping boolean
---@field package speed_index integer
---@field package group theater.Group
---@field package labels table<string, theater.Label>
---@field package progress cyf.sprite
local Transport = { HEIGHT = 84 }
Transport.__index = Transport

local SPEEDS, USUAL_SPEED = { 0.1, 0.25, 0.5, 1, 2, 4 }, 4
local LEFT, RIGHT = 16, widgets.SCREEN_WIDTH - 16
local TRACK_Y, TRACK_HEIGHT, MOST_TICKS = 44, 6, 100
local HELP = "C pause    Left/Right step    Up/Down speed    L loop    X back"
local PRESSED = 1

---@param looping boolean
---@return theater.Transport
function Transport.new(looping)
    return setmetatable({ paused = false, looping = looping, speed_index = USUAL_SPEED }, Transport)
end

---@param group theater.Group
---@param reel theater.Reel
local function mark_frames(group, reel)
    local times = { reel:step(0, 1) }
    while times[#times] > 0 and #times <= MOST_TICKS do
        table.insert(times, reel:step(times[#times], 1))
    end
    if #times > MOST_TICKS then return end
    for i = 1, #times - 1 do
        local x = math.floor(LEFT + (RIGHT - LEFT) * times[i] / reel.seconds)
        group:rectangle(x, TRACK_Y, 2, TRACK_HEIGHT, widgets.BLACK)
    end
end

--- Speed and looping carry over from one performance to the next.
---@param reel theater.Reel? none for a cutscene, whose length is unknown
function Transport:open(reel)
    local group = widgets.group()
    group:rectangle(0, 0, widgets.SCREEN_WIDTH, Transport.HEIGHT, widgets.BLACK)
    group:rectangle(0, Transport.HEIGHT - 2, widgets.SCREEN_WIDTH, 2, widgets.WHITE)
    group:rectangle(LEFT, TRACK_Y, RIGHT - LEFT, TRACK_HEIGHT, widgets.SLATE)
    group:label(HELP, widgets.SCREEN_WIDTH / 2, 8, { color = widgets.GREY, align = 0.5 })
    self.group, self.paused = group, false
    self.progress = group:rectangle(LEFT, TRACK_Y, 0, TRACK_HEIGHT, widgets.GOLD)
    self.labels = {
        name = group:label("", LEFT, 58, { scale = 2, color = widgets.GOLD, width = 410, keeps_end = true }),
        frame = group:label("", RIGHT, 58, { scale = 2, align = 1 }),
        detail = group:label("", LEFT, 28, { width = 330, keeps_end = true }),
        status = group:label("", RIGHT, 28, { align = 1 }),
    }
    if reel then mark_frames(group, reel) end
end

function Transport:close()
    self.group:remove()
end

---@return number
function Transport:speed()
    return SPEEDS[self.speed_index]
end

---@param plus string
---@param minus string
---@return integer 1, -1 or 0
local function axis(plus, minus)
    return (Input[plus] == PRESSED and 1 or 0) - (Input[minus] == PRESSED and 1 or 0)
end

--- Acts on this frame's keys, but for those that a cutscene's box is using.
---@return integer step frames to move by hand: 1, -1 or 0
---@return boolean leaving
function Transport:read_keys()
    local step = axis("Right", "Left")
    if Input.Menu == PRESSED or Input.GetKey("Space") == PRESSED then self.paused = not self.paused end
    if Input.GetKey("L") == PRESSED then self.looping = not self.looping end
    if step ~= 0 then self.paused = true end
    if boxes.listening ~= "select" then
        self.speed_index = math.max(1, math.min(#SPEEDS, self.speed_index + axis("Up", "Down")))
    end
    return step, Input.Cancel == PRESSED and (boxes.listening ~= "typing" or self.paused)
end

---@param facts {name: string, frame: string, detail: string, time: number, length: number?}
function Transport:show(facts)
    local time = string.format("%.2f", facts.time) .. (facts.length and string.format(" / %.2f", facts.length) or "")
    self.labels.name:set(facts.name)
    self.labels.frame:set(facts.frame)
    self.labels.detail:set(facts.detail)
    self.labels.status:set(string.format("%s%s s   speed %sx   loop %s", self.paused and "PAUSED   " or "", time,
        self:speed(), self.looping and "on" or "off"))
    local share = facts.length and facts.length > 0 and math.min(facts.time / facts.length, 1) or 0
    widgets.resize(self.progress, math.floor((RIGHT - LEFT) * share), TRACK_HEIGHT)
end

return Transport
