-- Who is on stage: the battle's enemies, the soul, the catalogue's actors, and sprites that a script has cast.

local anim = require "understudy.anim"
local source = require "understudy.theater.source"
local tasks = require "understudy.theater.tasks"
local widgets = require "understudy.theater.widgets"

--- An actor as the catalogue declares it. It stays off stage until it is shown or given the lead.
---@class theater.Role
---@field sprite string
---@field x number? of its feet
---@field y number?
---@field animations string? its set of animations or folder of sprites; by default, its own name

---@class theater.Actor
---@field sprite cyf.sprite
---@field owner string? whose animations it prefers

local stage = {
    --- The actor on stage, whom ChangePlayerAnimInHold animates.
    ---@type theater.Actor?
    lead = nil,
}

local CENTRE_X, FLOOR_Y = 320, 231
local CUTSCENE_LEVEL = 3 -- whoever made the call that asked for an actor

---@type table<string, theater.Actor>
local cast = {}

--- Lets cutscenes call a sprite by a name.
---@param name string
---@param sprite cyf.sprite
---@param animations string? its set of animations or folder of sprites; by default, `name`
function stage.cast(name, sprite, animations)
    if type(name) ~= "string" or tostring(sprite) ~= "LuaSpriteController" then
        error("theater.cast needs a name and a sprite", 2)
    end
    cast[name] = { sprite = sprite, owner = animations or name }
end

---@param name string
---@param role theater.Role
---@return theater.Actor
local function create(name, role)
    if type(role) ~= "table" or not role.sprite then source.refuse('actor "' .. name .. '" needs a sprite') end
    local sprite = CreateSprite(role.sprite, widgets.layer("Actors"))
    sprite.SetPivot(0.5, 0)
    sprite.MoveToAbs(role.x or CENTRE_X, role.y or FLOOR_Y)
    sprite.alpha = 0
    stage.cast(name, sprite, role.animations)
    return cast[name]
end

---@return cyf.script[]
local function enemy_scripts()
    local scripts = Encounter and Encounter["enemies"] or _G.enemies
    return type(scripts) == "table" and type(scripts[1]) == "userdata" and scripts or {}
end

---@param wanted string|integer its place in `enemies`, its script's name or its own
---@return theater.Actor?
local function find_enemy(wanted)
    for i, enemy in ipairs(enemy_scripts()) do
        if wanted == i or wanted == enemy.scriptname or wanted == enemy["name"] then
            return { sprite = enemy["monstersprite"], owner = enemy.scriptname }
        end
    end
    return nil
end

---@param name string|integer
---@return theater.Actor?
function stage.find(name)
    local role = not cast[name] and (source.get().actors or {})[name]
    return cast[name] or role and create(tostring(name), role) or find_enemy(name)
        or name == "player" and { sprite = Player.sprite } or nil
end

---@param name string|integer
---@return theater.Actor
function stage.actor(name)
    local actor = stage.find(name)
    if not actor then
        local message = 'there is no actor "%s" among the enemies or in %s'
        error(message:format(tostring(name), source.PATH), CUTSCENE_LEVEL)
    end
    return actor
end

--- The lead, who is the first enemy until another is chosen.
---@return theater.Actor?
function stage.current()
    return stage.lead or find_enemy(1)
end

--- The name of the running encounter, which only its monsters and waves can see.
---@return string?
function stage.encounter()
    local enemy = enemy_scripts()[1]
    local script = Encounter or enemy and enemy["Encounter"]
    return script and script.scriptname
end

--- Keeps anim from changing an actor's sprite.
---@param actor theater.Actor
---@return function release
function stage.hold(actor)
    local player = anim.of(actor.sprite)
    local is_held = player and not player.paused and player:pause()
    return tasks.defer(function()
        if is_held then is_held:resume():refresh() end
    end)
end

---@param sprite cyf.sprite
---@return function restore
local function remember_sprite(sprite)
    local image, x, y = sprite.spritename, sprite.x, sprite.y
    local alpha, xscale, yscale, rotation = sprite.alpha, sprite.xscale, sprite.yscale, sprite.rotation
    local color = sprite.color
    return function()
        if sprite.isactive == isRetro then return end -- removed: retro mode inverts isactive
        if sprite.spritename ~= image then sprite.Set(image) end -- in CYF the soul's is not its real name
        sprite.MoveTo(x, y)
        sprite.color = color
        sprite.alpha, sprite.xscale, sprite.yscale, sprite.rotation = alpha, xscale, yscale, rotation
    end
end

--- Returns a function that puts every actor back as it is now.
---@return function restore
function stage.remember()
    for name in pairs(source.get().actors or {}) do
        stage.actor(name)
    end
    local lead, restorers = stage.lead, { remember_sprite(Player.sprite) }
    for _, actor in pairs(cast) do
        table.insert(restorers, remember_sprite(actor.sprite))
    end
    for _, enemy in ipairs(enemy_scripts()) do
        table.insert(restorers, remember_sprite(enemy["monstersprite"]))
    end
    return function()
        stage.lead = lead
        for _, restore in ipairs(restorers) do
            restore()
        end
    end
end

return stage
