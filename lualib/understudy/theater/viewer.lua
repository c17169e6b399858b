-- The viewer as a whole, and what `understudy theater` asks of it.

local Screen = require "understudy.theater.screen"
local Transport = require "understudy.theater.transport"
local anim = require "understudy.anim"
local backdrops = require "understudy.theater.backdrops"
local catalogue = require "understudy.theater.catalogue"
local clips = require "understudy.theater.clips"
local menus = require "understudy.theater.menus"
local performance = require "understudy.theater.performance"
local source = require "understudy.theater.source"
local stage = require "understudy.theater.stage"
local tasks = require "understudy.theater.tasks"
local widgets = require "understudy.theater.widgets"

local json = rawget(_G, "json") -- part of the dialect

local viewer = {}

local HELP = "Up/Down choose    Left/Right turn the page    Z open    X back"
local NOTHING = "This mod has no animations, cutscenes or sprites to show."
local CLEAR = { 0, 0, 0, 0 }

---@return theater.Node
local function backdrops_node()
    local menu = {}
    for i, group in ipairs(backdrops.groups()) do
        menu[i] = { title = group.title, layout = "pages", children = {} }
        for j, option in ipairs(group.options) do
            menu[i].children[j] = {
                title = option.title,
                choose = function() backdrops.choose(group, option) end,
                is_chosen = function() return group.chosen == option end,
            }
        end
    end
    return { title = "Backdrop", layout = "pages", children = #menu == 1 and menu[1].children or menu }
end

---@param root theater.Node
---@return fun(): "Exit"|"Back" show_menus
local function prepare(root)
    local transport = Transport.new(not source.exists()) -- found animations are too short to watch only once
    table.insert(root.children, backdrops_node())
    return function()
        return menus.show(root, function(node)
            if node.choose then node.choose() else performance.play(node, transport) end
        end)
    end
end

--- Blocks until the player leaves the first menu.
---@param encounter string?
function viewer.browse(encounter)
    local restore_backdrops = tasks.defer(backdrops.remember())
    prepare(catalogue.build(encounter or stage.encounter()))()
    restore_backdrops()
end

--- Leaves the encounter its enemies and its variables, but none of its say in what happens.
local function take_over_battle()
    tasks.stop()
    _G.EnteringState, _G.DefenseEnding, _G.OnTextDisplay = nil, nil, nil
    State("NONE")
    Audio.Stop()
    if tostring(UI) == "LuaPlayerUI" then -- older profiles have none
        UI.Hide(true)
        UI.maintext.SetText("")
    end
    Arena.innerColor, Arena.outerColor, Player.sprite.alpha = CLEAR, CLEAR, 0
    function _G.Update()
        anim.update()
        tasks.update()
    end
end

---@param root theater.Node
local function add_help(root)
    local group, middle = widgets.group(), widgets.SCREEN_WIDTH / 2
    group:rectangle(0, 0, widgets.SCREEN_WIDTH, 28, widgets.BLACK)
    group:label(HELP, middle, 10, { color = widgets.GREY, align = 0.5 })
    if #root.children == 0 then group:label(NOTHING, middle, 360, { color = widgets.GOLD, align = 0.5 }) end
end

--- Adds the animations that the command found in a mod's battles.
---@param text string from survey.as_json
function viewer.import(text)
    clips.import(json.parse(text).clips)
end

--- Turns the running battle into the viewer, from the next frame on.
---@param encounter string?
function viewer.open(encounter)
    take_over_battle()
    tasks.run(function()
        local root = catalogue.build(encounter)
        if not source.exists() then
            backdrops.choose_by_title("Studio")
            catalogue.add_pictures(root)
        end
        add_help(root)
        local show_menus = prepare(root)
        repeat until show_menus() == "Exit"
        State("DONE")
    end)
end

---@param node theater.Node
---@param path string[]
---@return table
local function describe(node, path)
    local item = { path = path, cutscene = node.cutscene }
    local parts = node.parts
    if not parts then return item end
    local reel, why_not = Screen.reel_of(node)
    item.parts, item.missing = {}, why_not
    for i, part in ipairs(reel and reel.parts or parts) do
        local clip = part.clip or {}
        item.parts[i] = { name = part.name, seconds = part.seconds, animation = clip.name, frames = clip.frames }
    end
    return item
end

---@param node theater.Node
---@param path string[]
---@param items table[]
local function add_leaves(node, path, items)
    for _, child in ipairs(node.children) do
        local longer = { table.unpack(path) }
        longer[#path + 1] = child.title
        if child.children then add_leaves(child, longer, items) else table.insert(items, describe(child, longer)) end
    end
end

--- On the next frame, sets `viewer.listing` to everything that can be played, as `--list --json` prints it.
--- Within a frame, a fault in the catalogue ends the battle as any other does, with its file and line.
---@param encounter string?
function viewer.list(encounter)
    take_over_battle()
    tasks.run(function()
        local items = {}
        add_leaves(catalogue.build(encounter), {}, items)
        viewer.listing = json.serialize { entries = items }
    end)
end

return viewer
