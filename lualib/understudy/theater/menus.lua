-- Walks the catalogue's tree, a page at a time. Left and Right also turn the pages, and Cancel goes back.

local Screen = require "understudy.theater.screen"
local boxes = require "understudy.theater.boxes"
local tasks = require "understudy.theater.tasks"

local menus = {}

-- How many children fit on a page, and the rows that follow them.
local LAYOUTS = {
    pages = { size = 3, commands = { "Next", "Exit" } },
    subcategories = { size = 4, commands = { "Next" } },
    directions = { size = 5, commands = {} },
}
local COMMAND_BY_KEY = { Right = "Next", Left = "Previous", Cancel = "Back" }
local PREVIEW_BOTTOM = 230

---@param node theater.Node
---@return integer
local function count_leaves(node)
    local count = node.children and 0 or 1
    for _, child in ipairs(node.children or {}) do
        count = count + count_leaves(child)
    end
    return count
end

---@param node theater.Node
---@return string?
local function note_on(node)
    if node.children then return count_leaves(node) .. " inside" end
    if node.is_chosen then return node.is_chosen() and "showing" or nil end
    if node.cutscene then return "cutscene" end
    local clip = node.parts[1].clip
    return clip and #clip.frames > 1 and #clip.frames .. " frames" or #node.parts > 1 and #node.parts .. " parts" or nil
end

--- Loops the animation under the cursor, or the first in the menu under it.
---@param nodes theater.Node[]
---@return fun(cursor: integer) each_frame, function close
local function previewer(nodes)
    local shown, screen, time = nil, nil, 0
    local function close()
        if screen then screen.close() end
    end
    local function each_frame(cursor)
        local node = nodes[cursor]
        while node and node.children do
            node = node.children[1]
        end
        if node ~= shown then
            close()
            shown, screen, time = node, node and node.parts and Screen.open(node, PREVIEW_BOTTOM), 0
        end
        if screen and screen.reel.seconds > 0 then screen:show(time % screen.reel.seconds) end
        time = time + Time.dt
    end
    return each_frame, tasks.defer(close)
end

---@class theater.Place
---@field node theater.Node
---@field caption string
---@field page integer
---@field cursor integer|string a row, or a command, whose row depends on the page

---@param node theater.Node
---@return integer
local function count_pages(node)
    return math.max(1, math.ceil(#node.children / LAYOUTS[node.layout].size))
end

---@param place theater.Place
---@return theater.Menu menu, theater.Node[] nodes
local function lay_out_page(place)
    local layout, nodes = LAYOUTS[place.node.layout], {}
    local menu = { options = {}, notes = {}, caption = place.caption, keys = { "Left", "Right", "Cancel" } }
    for row = 1, layout.size do
        local node = place.node.children[(place.page - 1) * layout.size + row]
        if node then nodes[row], menu.options[row], menu.notes[row] = node, node.title, note_on(node) end
    end
    menu.cursor = math.min(tonumber(place.cursor) or 1, math.max(#nodes, 1))
    for _, command in ipairs(layout.commands) do
        table.insert(menu.options, command)
        if command == place.cursor then menu.cursor = #menu.options end
    end
    menu.notes[#nodes + 1] = string.format("page %d/%d", place.page, count_pages(place.node)) -- beside Next
    return menu, nodes
end

---@param place theater.Place
---@return theater.Node? chosen, string? command
local function ask(place)
    local menu, nodes = lay_out_page(place)
    local close_preview
    menu.each_frame, close_preview = previewer(nodes)
    local row, key = boxes.select(menu)
    close_preview()
    place.cursor = nodes[row] and row or menu.options[row]
    if key ~= "Confirm" then return nil, COMMAND_BY_KEY[key] end
    return nodes[row], not nodes[row] and menu.options[row] or nil
end

--- Blocks until the player leaves this menu.
---@param node theater.Node
---@param activate fun(node: theater.Node) does what a chosen leaf stands for
---@param caption string?
---@return "Exit"|"Back" how
function menus.show(node, activate, caption)
    local place = { node = node, caption = caption or node.title, page = 1, cursor = 1 }
    while true do
        local chosen, command = ask(place)
        if command == "Exit" or command == "Back" then return command end
        if not chosen then
            place.page = (place.page - 1 + (command == "Next" and 1 or -1)) % count_pages(node) + 1
        elseif chosen.children then
            menus.show(chosen, activate, place.caption .. " > " .. chosen.title)
        else
            activate(chosen)
        end
    end
end

return menus
