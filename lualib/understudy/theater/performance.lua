-- Plays one of the catalogue's animations or cutscenes under the transport's control, and blocks meanwhile.

local Screen = require "understudy.theater.screen"
local Transport = require "understudy.theater.transport"
local backdrops = require "understudy.theater.backdrops"
local boxes = require "understudy.theater.boxes"
local calls = require "understudy.theater.calls"
local tasks = require "understudy.theater.tasks"

local performance = {}

---@param screen theater.Screen
---@param transport theater.Transport
---@param time number
local function show_frame(screen, transport, time)
    local moment, sprite = screen:show(time), screen.sprite
    transport:show {
        name = moment.part.name,
        frame = string.format("frame %d/%d", moment.frame, #moment.part.clip.frames),
        detail = string.format("%dx%d at %d%%  %s", sprite.width, sprite.height, screen.zoom * 100, moment.image),
        time = time,
        length = screen.reel.seconds,
    }
end

---@param screen theater.Screen
---@param transport theater.Transport
local function play_reel(screen, transport)
    local reel, time = screen.reel, 0
    repeat
        show_frame(screen, transport, time)
        coroutine.yield()
        local step, is_leaving = transport:read_keys()
        if step ~= 0 then time = reel:step(time, step) end
        if not transport.paused then time = time + Time.dt * transport:speed() end
        if transport.looping and reel.seconds > 0 then time = time % reel.seconds end
    until is_leaving or time >= reel.seconds
end

---@param node theater.Node
---@param transport theater.Transport
local function play_animation(node, transport)
    local screen, why_not = Screen.open(node, Transport.HEIGHT)
    if not screen then return boxes.say({ "[instant]" .. why_not }, "Cannot play " .. node.title) end
    transport:open(screen.reel)
    local close = tasks.defer(function()
        transport:close()
        screen.close()
    end)
    play_reel(screen, transport)
    close()
end

--- A cutscene's waits, typing and sprites all follow Time.timeScale. That reaches Time.dt a frame late, so what the
--- keys ask for is carried out on the frame after.
---@param node theater.Node
---@param transport theater.Transport
---@return boolean ran_to_its_end
local function run_cutscene(node, transport)
    local advance, frames, time, is_moving = tasks.stepper(calls.PlayDiEvent, node.cutscene), 0, 0, true
    repeat
        local has_ended = is_moving and advance()
        if is_moving then frames, time = frames + 1, time + Time.dt end
        local detail = "Lua/Cutscenes/" .. node.cutscene .. ".lua"
        transport:show { name = node.title, frame = "frame " .. frames, detail = detail, time = time }
        local step, is_leaving = transport:read_keys()
        if is_leaving then return false end
        is_moving = step > 0 or not transport.paused
        Time.timeScale = is_moving and transport:speed() or 0
        coroutine.yield()
    until has_ended
    return true
end

---@param node theater.Node
---@param transport theater.Transport
local function play_cutscene(node, transport)
    repeat
        local unwind, time_scale = tasks.mark(), Time.timeScale
        tasks.defer(Screen.set_stage(node.entry))
        tasks.defer(backdrops.remember())
        transport:open()
        tasks.defer(function()
            transport:close()
            Time.timeScale = time_scale
        end)
        local has_ended = run_cutscene(node, transport)
        unwind()
    until not (has_ended and transport.looping)
end

---@param node theater.Node
---@param transport theater.Transport
function performance.play(node, transport)
    if node.cutscene then play_cutscene(node, transport) else play_animation(node, transport) end
end

return performance
