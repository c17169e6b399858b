-- The select box and the dialogue box. Each covers the battle's own box, and blocks until it is answered.

local tasks = require "understudy.theater.tasks"
local widgets = require "understudy.theater.widgets"

local boxes = {
    MOST_OPTIONS = 5,
    --- Which box has the keys, if any, so that the viewer can leave them alone.
    ---@type "select"|"typing"|nil
    listening = nil,
}

local LEFT, TOP, WIDTH, BORDER, MARGIN = 32, 230, 576, 5, 24
local SHORT, TALL, TAB = 140, 176, 22
local ROW, FIRST_ROW, INDENT = 30, 36, 30
local PRESSED = 1

--- A tab on the box's top edge.
---@param group theater.Group
---@param text string
---@param top number
local function add_caption(group, text, top)
    local tab = group:rectangle(LEFT, top, 0, 0, widgets.WHITE)
    local style = { scale = 2, color = widgets.BLACK, width = WIDTH - MARGIN, keeps_end = true }
    local label = group:label(text, LEFT + MARGIN / 2, top + 2, style)
    widgets.resize(tab, label.object.GetTextWidth() * style.scale + MARGIN, TAB)
end

---@param top number
---@param height number
---@param caption string?
---@return theater.Group group, function close
local function open(top, height, caption)
    local group = widgets.group()
    group:rectangle(LEFT, top - height, WIDTH, height, widgets.WHITE)
    group:rectangle(LEFT + BORDER, top - height + BORDER, WIDTH - 2 * BORDER, height - 2 * BORDER, widgets.BLACK)
    if caption then add_caption(group, caption, top) end
    return group, tasks.defer(function()
        group:remove()
        boxes.listening = nil
    end)
end

---@class theater.Menu
---@field options string[]
---@field notes table<integer, string>? small print beside the options
---@field caption string?
---@field cursor integer? where it starts, from 1
---@field keys string[]? keybinds that close the box, besides Confirm
---@field each_frame fun(cursor: integer)?

---@param group theater.Group
---@param menu theater.Menu
---@param baseline number of the first row
---@return fun(cursor: integer) point_at
local function add_options(group, menu, baseline)
    local labels, x, right = {}, LEFT + MARGIN + INDENT, LEFT + WIDTH - MARGIN
    for i, option in ipairs(menu.options) do
        local y, note = baseline - (i - 1) * ROW, menu.notes and menu.notes[i]
        local taken = note and group:label(note, right, y + 4, { color = widgets.GREY, align = 1 }).object
        local width = right - x - (taken and taken.GetTextWidth() + MARGIN / 2 or 0)
        local is_path = option:find("/") ~= nil
        labels[i] = group:label(option, x, y, { font = widgets.LARGE, width = width, keeps_end = is_path })
    end
    local heart = group:sprite("ut-heart")
    heart.color = { 1, 0, 0 }
    return function(cursor)
        heart.MoveToAbs(LEFT + MARGIN + 8, baseline - (cursor - 1) * ROW + 8)
        for i, label in ipairs(labels) do
            label.object.color = i == cursor and widgets.GOLD or widgets.WHITE
        end
    end
end

---@param keybinds string[]
---@return string?
local function first_pressed(keybinds)
    for _, keybind in ipairs(keybinds) do
        if Input[keybind] == PRESSED then return keybind end
    end
    return nil
end

---@param menu theater.Menu
---@return integer cursor from 1
---@return string keybind that closed it
function boxes.select(menu)
    local top = menu.caption and TOP - TAB or TOP -- a long caption would hide the actors' feet
    local group, close = open(top, (menu.caption or #menu.options > 3) and TALL or SHORT, menu.caption)
    local point_at, cursor, key = add_options(group, menu, top - FIRST_ROW), menu.cursor or 1, nil
    boxes.listening = "select"
    point_at(cursor)
    while not key do
        if menu.each_frame then menu.each_frame(cursor) end
        coroutine.yield() -- first, so that the key that opened the box does not also answer it
        local move = first_pressed { "Up", "Down" }
        if move then
            cursor = (cursor - 1 + (move == "Up" and -1 or 1)) % #menu.options + 1
            point_at(cursor)
            Audio.PlaySound("menumove")
        end
        key = first_pressed { "Confirm" } or first_pressed(menu.keys or {})
    end
    Audio.PlaySound(key == "Confirm" and "menuconfirm" or "menumove")
    close()
    return cursor, key
end

--- Confirm finishes a page that is still typing, and then dismisses it.
---@param text cyf.text
local function await_reader(text)
    repeat
        boxes.listening = not text.lineComplete and "typing" or nil
        coroutine.yield()
        local is_pressed, was_complete = Input.Confirm == PRESSED, text.lineComplete
        if is_pressed and not was_complete then text.SkipLine() end
    until is_pressed and was_complete
end

---@param pages string[]
---@param speaker string?
function boxes.say(pages, speaker)
    local group, close = open(TOP, SHORT, speaker)
    local text = group:text(LEFT + MARGIN, TOP - FIRST_ROW - BORDER, widgets.LARGE, WIDTH - 2 * MARGIN)
    for _, page in ipairs(pages) do
        text.SetText(page)
        await_reader(text)
    end
    close()
end

return boxes
