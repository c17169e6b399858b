-- Frame animations as data, for enemies, sprites and bullets.
--
--     local anim = require "understudy.anim"
--     local frog = anim.define("frog", {
--         idle = { "frog/1", "frog/2", seconds = 0.25 },
--         hop = { { "frog/crouch", 0.1 }, { "frog/leap", 0.4 }, next = "idle" },
--     })
--     function EncounterStarting() frog:attach(enemies[1]):play("hop") end
--     function Update() anim.update() end
--
-- This file needs only Create Your Frisk's API: copy it into Lua/Libraries to use it there.

---@class anim.Definition
---@field [integer] string|number|{[1]: string|number, [2]: number?} frames: an image, or an image and its seconds
---@field seconds number? for the frames that give none
---@field folder string? put before each image's name
---@field next string|false|nil what follows: by default itself; false stays on the last frame

---@class anim.Frame
---@field image string
---@field seconds number

---@class anim.Animation
---@field name string
---@field frames anim.Frame[]
---@field next string|false

---@alias anim.Target cyf.script|cyf.sprite|cyf.projectile

local anim = {
    --- Lets tools recognise this library under any file name.
    library = "understudy.anim",
    --- What this script has defined, by name.
    ---@type table<string, anim.Set>
    sets = {},
}

local SHORTEST_FRAME = 0.001
local TOLERANCE = 1e-6 -- so that six sixtieths of a second make a tenth, however they were rounded
local FIELDS = { seconds = true, folder = true, next = true }
local CALLER = 2

-- A monster script has no Update, so the encounter's anim.update calls the global of this name in each.
local MONSTER_HOOK = "UpdateAnimations"

---@type table<cyf.sprite, anim.Player>
local player_by_sprite = {}
---@type anim.Player[]
local players = {}

--- Catches `player.pause()` for `player:pause()`, which would otherwise fail somewhere deep in this file.
---@param self any
---@param class table
---@param call string
local function check_self(self, class, call)
    if getmetatable(self) ~= class then error(string.format("write %s(...), with a colon", call), CALLER + 1) end
end

---- Players ----

--- One target's place in its animations. Read its fields, but change only `speed`.
---@class anim.Player
---@field set anim.Set
---@field sprite cyf.sprite
---@field animation string
---@field frame integer from 1
---@field elapsed number seconds spent on this frame
---@field speed number 1 at first
---@field paused boolean
---@field finished boolean whether it has stayed on the last frame of an animation with `next = false`
---@field detached boolean
---@field package is_new boolean
---@field package bullet cyf.projectile?
---@field package listeners table<string, function[]>
---@field package changes integer counts calls of `play`, so that one made by a listener is noticed
local Player = {}
Player.__index = Player

---@param player anim.Player
---@return boolean
local function is_on_screen(player)
    -- A removed bullet's sprite stays active and is handed to the next bullet, so ask the bullet.
    if player.bullet then return player.bullet.isactive end
    return player.sprite.isactive ~= (isRetro == true) -- retro mode inverts a sprite's isactive
end

---@param player anim.Player
---@param event string
local function emit(player, event)
    local listeners, animation, frame = player.listeners[event], player.animation, player.frame
    for i = 1, #listeners do
        listeners[i](animation, frame, player)
    end
end

---@param player anim.Player
---@param animation string
---@param frame integer
local function enter(player, animation, frame)
    player.animation, player.frame = animation, frame
    player:refresh()
    emit(player, "frame")
end

---@param player anim.Player
local function leave_frame(player)
    local animation = player.set.animations[player.animation]
    player.elapsed = player.elapsed - animation.frames[player.frame].seconds
    if player.frame < #animation.frames then return enter(player, animation.name, player.frame + 1) end
    local changes, following = player.changes, animation.next
    player.finished = not following
    emit(player, "end")
    if following and player.changes == changes then enter(player, following, 1) end
end

---@param player anim.Player
---@return boolean
local function is_running(player)
    return not (player.paused or player.finished or player.detached)
end

---@return anim.Frame
function Player:current()
    check_self(self, Player, "player:current")
    return self.set.animations[self.animation].frames[self.frame]
end

--- Shows the current frame again, after something else has changed the sprite.
function Player:refresh()
    check_self(self, Player, "player:refresh")
    if not self.detached and is_on_screen(self) then self.sprite.Set(self:current().image) end
end

--- Starts an animation from its beginning, even the one that is playing. A paused player stays paused.
---@param name string
---@return anim.Player self
function Player:play(name)
    check_self(self, Player, "player:play")
    if not self.set.animations[name] then
        error(string.format('"%s" has no animation "%s"', self.set.name, tostring(name)), CALLER)
    end
    self.elapsed, self.finished, self.changes = 0, false, self.changes + 1
    enter(self, name, 1)
    return self
end

---@return anim.Player self
function Player:pause()
    check_self(self, Player, "player:pause")
    self.paused = true
    return self
end

---@return anim.Player self
function Player:resume()
    check_self(self, Player, "player:resume")
    self.paused = false
    return self
end

--- Lets go of the target for good, leaving its image as it is.
function Player:detach()
    check_self(self, Player, "player:detach")
    self.detached = true
    if player_by_sprite[self.sprite] == self then player_by_sprite[self.sprite] = nil end
end

--- "frame" fires as each frame begins, and "end" as an animation's last frame runs out.
---@param event "frame"|"end"
---@param listener fun(animation: string, frame: integer, player: anim.Player)
---@return anim.Player self
function Player:on(event, listener)
    check_self(self, Player, "player:on")
    if not self.listeners[event] then error('the events are "frame" and "end", not ' .. tostring(event), CALLER) end
    if type(listener) ~= "function" then error("a listener must be a function", CALLER) end
    table.insert(self.listeners[event], listener)
    return self
end

---@param event "frame"|"end"
---@param listener function
---@return anim.Player self
function Player:off(event, listener)
    check_self(self, Player, "player:off")
    if not self.listeners[event] then error('the events are "frame" and "end", not ' .. tostring(event), CALLER) end
    local kept = {} -- a new list, since the old one may be being walked
    for _, other in ipairs(self.listeners[event]) do
        if other ~= listener then kept[#kept + 1] = other end
    end
    self.listeners[event] = kept
    return self
end

--- Moves this player on. Time that a frame does not use goes to the next, and no frame's events are skipped.
---@param seconds number
function Player:advance(seconds)
    check_self(self, Player, "player:advance")
    if not is_running(self) then return end
    if self.is_new then self:refresh() end -- a monster's `sprite` is applied after its script has run
    self.is_new = false
    self.elapsed = self.elapsed + seconds * self.speed
    while is_running(self) and self.elapsed + TOLERANCE >= self:current().seconds do
        leave_frame(self)
    end
end

---- Sets ----

--- The animations of one kind of thing. Any number of targets may share it.
---@class anim.Set
---@field name string
---@field animations table<string, anim.Animation>
---@field first string
local Set = {}
Set.__index = Set

---@param target any
---@return cyf.sprite? sprite, cyf.projectile? bullet
local function parts_of(target)
    local class = type(target) == "userdata" and tostring(target)
    if class == "LuaSpriteController" then return target end
    if class == "ProjectileController" then return target.sprite, target end
    if class == "ScriptWrapper" then return target.GetVar("monstersprite") end
    return nil
end

--- Starts animating a target, in place of whatever animated it before.
---@param target anim.Target an enemy, a sprite or a bullet; in a monster script, `monstersprite`
---@param name string? by default, the first that was defined
---@return anim.Player
function Set:attach(target, name)
    check_self(self, Set, "set:attach")
    local sprite, bullet = parts_of(target)
    if not sprite then
        error(string.format('"%s" can animate an enemy, a sprite or a bullet, not %s', self.name, tostring(target)),
            CALLER)
    end
    local player = setmetatable({
        set = self, sprite = sprite, bullet = bullet, animation = self.first, frame = 1, elapsed = 0, speed = 1,
        paused = false, finished = false, detached = false, listeners = { frame = {}, ["end"] = {} }, changes = 0,
        is_new = true,
    }, Player):play(name or self.first)
    if player_by_sprite[sprite] then player_by_sprite[sprite]:detach() end
    if is_on_screen(player) then sprite.StopAnimation() end
    player_by_sprite[sprite], players[#players + 1] = player, player
    if _G.monstersprite then _G[MONSTER_HOOK] = anim.update end
    return player
end

---- Definitions ----

---@param entry any
---@param definition anim.Definition
---@return anim.Frame? frame, string? fault
local function read_frame(entry, definition)
    local image, seconds = entry, definition.seconds
    if type(entry) == "table" then image, seconds = entry[1], entry[2] or seconds end
    if type(image) ~= "string" and type(image) ~= "number" then return nil, "needs an image's name" end
    if type(seconds) ~= "number" or not (seconds >= SHORTEST_FRAME and seconds <= math.huge) then
        return nil, string.format("needs its seconds, %s or more, not %s", SHORTEST_FRAME, tostring(seconds))
    end
    return { image = (definition.folder and definition.folder .. "/" or "") .. image, seconds = seconds }
end

---@param definition any
---@param definitions table<string, anim.Definition>
---@return string? fault
local function check_fields(definition, definitions)
    if type(definition) ~= "table" or #definition == 0 then return "it needs a list of frames" end
    for key in pairs(definition) do
        if type(key) == "number" and key > #definition then return "frame " .. #definition + 1 .. " is nil" end
        if type(key) ~= "number" and not FIELDS[key] then
            return string.format('"%s" is not one of seconds, folder and next', tostring(key))
        end
    end
    if definition.folder ~= nil and type(definition.folder) ~= "string" then return "its folder must be a string" end
    if definition.next and not definitions[definition.next] then
        return string.format('it is followed by "%s", which is not defined', tostring(definition.next))
    end
    return nil
end

--- Only the engine knows every place where an image may be, so it is asked to show this one.
---@param image string
---@return boolean
local function image_exists(image)
    local exists, probe = pcall(CreateSprite, image)
    if exists then probe.Remove() end
    return exists
end

---@param name string
---@param definitions table<string, anim.Definition>
---@return anim.Animation? animation, string? fault
local function read_animation(name, definitions)
    local definition, frames = definitions[name], {}
    if type(name) ~= "string" then return nil, "its name must be a string" end
    local field_fault = check_fields(definition, definitions)
    if field_fault then return nil, field_fault end
    for i, entry in ipairs(definition) do
        local frame, fault = read_frame(entry, definition)
        if frame and not image_exists(frame.image) then fault = 'cannot load the image "' .. frame.image .. '"' end
        if fault then return nil, "frame " .. i .. " " .. fault end
        frames[i] = frame
    end
    return { name = name, frames = frames, next = definition.next ~= false and (definition.next or name) }
end

--- Checks and copies a set of animations. A fault is an error here, naming the set, animation and frame.
---@param name string
---@param definitions table<string, anim.Definition>
---@return anim.Set
function anim.define(name, definitions)
    if type(name) ~= "string" then error("anim.define needs a name, then a table of animations", CALLER) end
    if type(definitions) ~= "table" or next(definitions) == nil then
        error(string.format('"%s" needs a table of at least one animation', name), CALLER)
    end
    local animations = {}
    for key in pairs(definitions) do
        local animation, fault = read_animation(key, definitions)
        if fault then error(string.format('animation "%s" of "%s": %s', tostring(key), name, fault), CALLER) end
        animations[key] = animation
    end
    anim.sets[name] = setmetatable({ name = name, animations = animations, first = (next(animations)) }, Set)
    return anim.sets[name]
end

---- Running ----

--- The player that this script has attached to a target.
---@param target anim.Target
---@return anim.Player?
function anim.of(target)
    local sprite = parts_of(target)
    local player = sprite and player_by_sprite[sprite]
    return player and is_on_screen(player) and player or nil
end

local function forget_detached()
    local kept = {}
    for _, player in ipairs(players) do
        if not player.detached then kept[#kept + 1] = player end
    end
    players = kept
end

---@param seconds number
local function update_monsters(seconds)
    if Encounter or type(_G.enemies) ~= "table" then return end
    for _, enemy in ipairs(_G.enemies) do
        if tostring(enemy) == "ScriptWrapper" then enemy.Call(MONSTER_HOOK, seconds) end
    end
end

--- Call once a frame from Update. In the encounter, it also moves on the players that monster scripts made.
---@param seconds number? by default, Time.dt
function anim.update(seconds)
    seconds = seconds or Time.dt
    if type(seconds) == "table" then error("write anim.update(), with a dot", CALLER) end
    local list, any_detached = players, false
    for i = 1, #list do
        local player = list[i]
        if is_on_screen(player) then player:advance(seconds) else player:detach() end
        any_detached = any_detached or player.detached
    end
    if any_detached then forget_detached() end
    update_monsters(seconds)
end

return anim
