-- Parts laid end to end in time. A part that is longer than its animation repeats it.

local clips = require "understudy.theater.clips"

---@class theater.ReelPart
---@field name string
---@field clip theater.Clip
---@field start number
---@field seconds number

---@class theater.Moment
---@field part theater.ReelPart
---@field frame integer
---@field image string
---@field start number when this frame began
---@field finish number

---@class theater.Reel
---@field parts theater.ReelPart[]
---@field seconds number
local Reel = {}
Reel.__index = Reel

local TOLERANCE = 1e-6
local NUDGE = 1e-4 -- well within any frame, and well beyond TOLERANCE

---@param clip theater.Clip
---@return number
local function length_of(clip)
    local seconds = 0
    for _, frame in ipairs(clip.frames) do
        seconds = seconds + frame.seconds
    end
    return seconds
end

---@param parts theater.Part[]
---@param owner string? whose animations to prefer
---@return theater.Reel? reel, string? why_not
function Reel.new(parts, owner)
    local reel = setmetatable({ parts = {}, seconds = 0 }, Reel)
    for i, part in ipairs(parts) do
        local clip, why_not = part.clip, nil
        if not clip then clip, why_not = clips.find(part.name, owner) end
        if not clip then return nil, why_not end
        local seconds = part.seconds or length_of(clip)
        reel.parts[i] = { name = part.name, clip = clip, start = reel.seconds, seconds = seconds }
        reel.seconds = reel.seconds + seconds
    end
    return reel
end

--- What shows at a time. From the end on, that is the last frame to have shown.
---@param time number
---@return theater.Moment
function Reel:at(time)
    time = math.max(0, math.min(time + TOLERANCE, self.seconds - NUDGE))
    local part = self.parts[1]
    for _, later in ipairs(self.parts) do
        if later.start <= time then part = later end
    end
    local frames, frame = part.clip.frames, 1
    local start = time - (time - part.start) % length_of(part.clip)
    while frame < #frames and start + frames[frame].seconds <= time do
        start, frame = start + frames[frame].seconds, frame + 1
    end
    local finish = math.min(start + frames[frame].seconds, part.start + part.seconds)
    return { part = part, frame = frame, image = frames[frame].image, start = start, finish = finish }
end

--- When the next or the previous frame begins, going round at either end.
---@param time number
---@param direction integer 1 or -1
---@return number
function Reel:step(time, direction)
    local moment = self:at(time)
    if direction > 0 then return moment.finish + NUDGE < self.seconds and moment.finish or 0 end
    return self:at(moment.start > NUDGE and moment.start - NUDGE or self.seconds).start
end

return Reel
