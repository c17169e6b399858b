-- The tree that the viewer shows: read from Lua/Theater.lua, or else made from what the mod contains.

local boxes = require "understudy.theater.boxes"
local clips = require "understudy.theater.clips"
local sequences = require "understudy.theater.sequences"
local source = require "understudy.theater.source"
local stitch = require "understudy.theater.stitch"

--- A menu has `children`; something to play has `cutscene` or `parts`; a backdrop option has `choose`.
---@class theater.Node
---@field title string
---@field children theater.Node[]?
---@field layout "pages"|"subcategories"|"directions"|nil
---@field cutscene string?
---@field parts theater.Part[]?
---@field entry theater.Entry?
---@field choose function?
---@field is_chosen (fun(): boolean)?

local catalogue = {}

local DEEPEST = 100 -- far beyond any real menu, so that a table that holds itself is reported

---- From Lua/Theater.lua ----

---@param title string
---@param entry theater.Entry
---@param subcategory integer
---@return theater.Node
local function directions_node(title, entry, subcategory)
    local directions, children = stitch.list(entry.direction), {}
    if #directions > boxes.MOST_OPTIONS then
        error(string.format('"%s" has %d directions; %d is the most', title, #directions, boxes.MOST_OPTIONS), 0)
    end
    if #directions <= 1 then
        return { title = title, entry = entry, parts = stitch.parts(entry, { subcategory = subcategory }) }
    end
    local stem = stitch.modify(entry, entry.event, stitch.list(entry.subcategories)[subcategory] or "")
    for i, direction in ipairs(directions) do
        local parts = stitch.parts(entry, { subcategory = subcategory, direction = i })
        children[i] = { title = stitch.modify(entry, stem, direction), entry = entry, parts = parts }
    end
    return { title = title, layout = "directions", children = children }
end

---@param title string
---@param depth integer
local function check_depth(title, depth)
    if depth > DEEPEST then
        error(string.format('"%s" is over %d menus deep, or contains itself', title, DEEPEST), 0)
    end
end

---@param entry theater.Entry
---@param depth integer
---@return theater.Node
local function animation_node(entry, depth)
    local title, children = tostring(entry.title or entry.event), {}
    check_depth(title, depth)
    for i, subcategory in ipairs(stitch.list(entry.subcategories)) do
        children[i] = type(subcategory) == "table" and animation_node(stitch.nested(entry, subcategory), depth + 1)
            or directions_node(stitch.modify(entry, entry.event, subcategory), entry, i)
    end
    if #children == 0 then return directions_node(title, entry, 1) end
    return { title = title, layout = "subcategories", children = children }
end

---@param entry theater.Entry
---@param depth integer
---@return theater.Node
local function entry_node(entry, depth)
    local is_stitched = entry.subcategories or entry.direction or entry.appends or entry.duration
    if is_stitched or not Misc.FileExists("Lua/Cutscenes/" .. entry.event .. ".lua") then
        return animation_node(entry, depth)
    end
    return { title = tostring(entry.title or entry.event), cutscene = entry.event, entry = entry }
end

---@type fun(title: string, category: theater.Category, encounter: string?, depth: integer): theater.Node
local category_node

---@param node theater.Node
---@param child theater.Node
local function adopt(node, child)
    if not child.children or #child.children > 0 then table.insert(node.children, child) end
end

---@param node theater.Node
---@param key any the item's place, or its title
---@param item any
---@param encounter string?
---@param depth integer
local function add_item(node, key, item, encounter, depth)
    local is_table = type(item) == "table"
    local title = is_table and item.title or type(key) == "string" and key
    if is_table and type(item.event) == "string" then
        adopt(node, entry_node(item, depth + 1))
    elseif is_table and title and (#item > 0 or item.entries or item.encounters or item.categories) then
        adopt(node, category_node(tostring(title), item, encounter, depth + 1))
    else
        local name = tostring(title or key)
        error(string.format('"%s" in "%s" needs an event, or a title and entries', name, node.title), 0)
    end
end

---@param node theater.Node
---@param tables table<string, theater.Category>
---@param encounter string? nil for all of them, each as a menu of its own
---@param depth integer
local function add_encounters(node, tables, encounter, depth)
    for name, category in pairs(tables) do
        local child = category_node(tostring(name), category, encounter, depth + 1)
        local is_current = encounter and child.title:lower() == encounter:lower()
        for _, adopted in ipairs(is_current and child.children or not encounter and { child } or {}) do
            adopt(node, adopted)
        end
    end
end

---@param title string
---@param category any
local function check_category(title, category)
    if type(category) ~= "table" then error('"' .. title .. '" must be a table', 0) end
    for _, field in ipairs { "entries", "categories", "encounters" } do
        if type(category[field] or {}) ~= "table" then
            error(string.format('the %s of "%s" must be a table', field, title), 0)
        end
    end
end

function category_node(title, category, encounter, depth)
    check_depth(title, depth)
    check_category(title, category)
    local node = { title = title, layout = "pages", children = {} }
    for _, list in ipairs { category, category.entries or {} } do
        for i, item in ipairs(list) do
            add_item(node, i, item, encounter, depth)
        end
    end
    for key, item in pairs(category.categories or {}) do
        add_item(node, key, item, encounter, depth)
    end
    add_encounters(node, category.encounters or {}, encounter, depth)
    return node
end

--- Any fault that is met on the way, in stitching too, is the file's.
---@param title string
---@param written theater.Source
---@param encounter string?
---@return theater.Node
local function written_node(title, written, encounter)
    local is_sound, result = pcall(category_node, title, written, encounter, 0)
    if not is_sound then source.refuse(tostring(result)) end
    return result
end

---- From the mod's contents ----

---@param node theater.Node
---@param title string
---@return theater.Node
local function folder_in(node, title)
    for _, child in ipairs(node.children) do
        if child.children and child.title == title then return child end
    end
    local folder = { title = title, layout = "pages", children = {} }
    table.insert(node.children, folder)
    return folder
end

--- Saves the reader a menu wherever a folder holds just one thing.
---@param node theater.Node
local function skip_lone_folders(node)
    for i, child in ipairs(node.children or {}) do
        skip_lone_folders(child)
        local only = child.children and #child.children == 1 and child.children[1]
        if only then only.title, node.children[i] = child.title .. "/" .. only.title, only end
    end
end

---@param title string
---@param by_name table<string, theater.Clip>
---@return theater.Node
local function clips_node(title, by_name)
    local root = { title = title, layout = "pages", children = {} }
    for _, clip in pairs(by_name) do
        local folder = root
        for name in clip.name:gmatch("([^/]*)/") do
            folder = folder_in(folder, name)
        end
        local parts = { { name = clip.name, clip = clip } }
        table.insert(folder.children, { title = clip.name:match("[^/]*$"), parts = parts })
    end
    skip_lone_folders(root)
    return root
end

---@return theater.Node
local function cutscenes_node()
    local node = { title = "Cutscenes", layout = "pages", children = {} }
    for _, file in ipairs(Misc.DirExists("Lua/Cutscenes") and Misc.ListDir("Lua/Cutscenes") or {}) do
        local name = file:match("^(.+)%.lua$")
        if name then table.insert(node.children, { title = name, cutscene = name }) end
    end
    return node
end

--- Categories with nothing in them are left out.
---@param encounter string? whose tables to include; nil for all
---@return theater.Node
function catalogue.build(encounter)
    local written = source.get()
    local title = tostring(written.title or Misc.OpenFile("", "w").filePath:match("([^/\\]*)[/\\]$"))
    if source.exists() then return written_node(title, written, encounter) end
    local root = { title = title, layout = "pages", children = {} }
    adopt(root, clips_node("Animations", clips.defined()))
    adopt(root, clips_node("Sprites", sequences.all()))
    adopt(root, cutscenes_node())
    return root
end

--- Adds the sprites that are in no sequence, so that even a mod without animations has something to look through.
---@param root theater.Node
function catalogue.add_pictures(root)
    adopt(root, clips_node("Pictures", sequences.stills()))
end

return catalogue
