-- The calls that cutscenes have as globals, and that understudy.theater exports.

local Reel = require "understudy.theater.reel"
local backdrops = require "understudy.theater.backdrops"
local boxes = require "understudy.theater.boxes"
local source = require "understudy.theater.source"
local stage = require "understudy.theater.stage"
local stitch = require "understudy.theater.stitch"
local tasks = require "understudy.theater.tasks"

local calls = {}

local CALLER = 2

---@type integer?
local select_result

---@param call string
---@param seconds any
local function check_seconds(call, seconds)
    if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then
        error(call .. " needs a number of seconds, not " .. tostring(seconds), CALLER + 1)
    end
end

--- Shows up to five options, and blocks until one is chosen. A nil takes no row.
---@param ... string|number|nil
---@return integer choice as GetSelectResult gives it
function calls.ShowSelectBox(...)
    local given, options = table.pack(...), {}
    for i = 1, given.n do
        local kind = type(given[i])
        if kind == "string" or kind == "number" then
            table.insert(options, tostring(given[i]))
        elseif kind ~= "nil" then
            error(string.format("option %d of ShowSelectBox must be text, not a %s", i, kind), CALLER)
        end
    end
    if #options == 0 or #options > boxes.MOST_OPTIONS then
        error(string.format("ShowSelectBox takes 1 to %d options, not %d", boxes.MOST_OPTIONS, #options), CALLER)
    end
    tasks.require_coroutine("ShowSelectBox")
    select_result = boxes.select { options = options } - 1
    return select_result
end

--- The row chosen in the last ShowSelectBox, counted from 0; nil before the first.
---@return integer?
function calls.GetSelectResult()
    return select_result
end

--- Plays an animation on the actor on stage, and blocks meanwhile.
---@param name string
---@param seconds number? it repeats to fill them; by default it plays once
function calls.ChangePlayerAnimInHold(name, seconds)
    tasks.require_coroutine("ChangePlayerAnimInHold")
    if type(name) ~= "string" then error("ChangePlayerAnimInHold needs an animation's name", CALLER) end
    if seconds ~= nil then check_seconds("ChangePlayerAnimInHold", seconds) end
    local actor = stage.current() or stage.actor("player")
    local reel, why_not = Reel.new({ { name = name, seconds = seconds } }, actor.owner)
    if not reel then error(why_not, CALLER) end
    local release = stage.hold(actor)
    tasks.wait(reel.seconds, function(elapsed) actor.sprite.Set(reel:at(elapsed).image) end)
    release()
end

---@param seconds number
function calls.Wait(seconds)
    tasks.require_coroutine("Wait")
    check_seconds("Wait", seconds)
    tasks.wait(seconds)
end

--- Types each page, and blocks until the player has dismissed the last. Text commands work as usual.
---@param pages string|string[]
---@param speaker string? a name to show above the box
function calls.Say(pages, speaker)
    tasks.require_coroutine("Say")
    local list = stitch.list(pages)
    if type(list[1]) ~= "string" then error("Say needs text, or a list of pages", CALLER) end
    boxes.say(list, speaker)
end

--- Does not block.
---@param name string
---@param volume number?
function calls.PlaySound(name, volume)
    Audio.PlaySound(name, volume)
end

--- Runs functions side by side, and blocks until all have finished.
---@param ... function
function calls.Together(...)
    tasks.require_coroutine("Together")
    local steps = {}
    for i, body in ipairs { ... } do
        if type(body) ~= "function" then error("Together needs functions, not a " .. type(body), CALLER) end
        steps[i] = tasks.stepper(body)
    end
    while true do
        local all_done = true
        for _, step in ipairs(steps) do
            all_done = step() and all_done
        end
        if all_done then return end
        coroutine.yield()
    end
end

--- Shows an actor, and makes it the one that ChangePlayerAnimInHold animates.
---@param name string|integer
function calls.SetActor(name)
    stage.lead = stage.actor(name)
    stage.lead.sprite.alpha = 1
end

---@param name string|integer
---@return cyf.sprite
function calls.GetActor(name)
    return stage.actor(name).sprite
end

---@param name string|integer
function calls.ShowActor(name)
    stage.actor(name).sprite.alpha = 1
end

---@param name string|integer
function calls.HideActor(name)
    stage.actor(name).sprite.alpha = 0
end

--- Moves an actor to a place on the screen at an even pace, and blocks meanwhile.
---@param name string|integer
---@param x number
---@param y number
---@param seconds number? at once by default
function calls.MoveActor(name, x, y, seconds)
    if type(x) ~= "number" or type(y) ~= "number" then error("MoveActor needs an actor, x and y", CALLER) end
    seconds = seconds or 0
    check_seconds("MoveActor", seconds)
    if seconds > 0 then tasks.require_coroutine("MoveActor") end
    local sprite = stage.actor(name).sprite
    local from_x, from_y = sprite.absx, sprite.absy
    tasks.wait(seconds, function(elapsed)
        local share = elapsed < seconds and elapsed / seconds or 1
        sprite.MoveToAbs(from_x + (x - from_x) * share, from_y + (y - from_y) * share)
    end)
end

---@param title string one of the catalogue's backdrop options
function calls.SetBackdrop(title)
    if not backdrops.choose_by_title(tostring(title)) then
        error(string.format('there is no backdrop "%s" in Lua/Theater.lua', tostring(title)), CALLER)
    end
end

local cutscenes_playing = 0

--- What a cutscene loads with `require` or `dofile` sees only the script's globals. So while any cutscene plays, the
--- calls are there too, wherever the script has no global of the same name.
---@return function take_back
local function lend_globals()
    cutscenes_playing = cutscenes_playing + 1
    for name, call in pairs(calls) do
        if rawget(_G, name) == nil then rawset(_G, name, call) end
    end
    return tasks.defer(function()
        cutscenes_playing = cutscenes_playing - 1
        if cutscenes_playing > 0 then return end
        for name, call in pairs(calls) do
            if rawget(_G, name) == call then rawset(_G, name, nil) end
        end
    end)
end

--- Plays Lua/Cutscenes/<name>.lua, and blocks until it ends. It shares the calling script's globals.
---@param name string
---@param ... any what the cutscene gets as `...`
---@return any ... what it returns
function calls.PlayDiEvent(name, ...)
    local path = "Lua/Cutscenes/" .. tostring(name) .. ".lua"
    if not Misc.FileExists(path) then
        error(string.format('there is no cutscene "%s": looked for %s', tostring(name), path), CALLER)
    end
    local function find_global(_, key) return calls[key] or _G[key] end
    local globals = setmetatable({}, { __index = find_global, __newindex = _G })
    local cutscene, fault = loadfile(source.whole_path(path), "t", globals)
    if not cutscene then error(fault, 0) end
    local take_back = lend_globals()
    local results = table.pack(pcall(cutscene, ...))
    take_back()
    if not results[1] then error(results[2], 0) end
    return table.unpack(results, 2, results.n)
end

return calls
