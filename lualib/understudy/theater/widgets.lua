-- Rectangles and lines of text, in groups that are removed together.

local widgets = {
    SCREEN_WIDTH = 640,
    SCREEN_HEIGHT = 480,
    WHITE = { 1, 1, 1 },
    BLACK = { 0, 0, 0 },
    GOLD = { 1, 0.82, 0.25 },
    GREY = { 0.62, 0.62, 0.7 },
    SLATE = { 0.24, 0.24, 0.32 },
    RED = { 1, 0.3, 0.3 },
    LARGE = "uidialog",
    SMALL = "understudy-mono",
}

local NO_WRAPPING = 100000

-- From back to front: behind the battle's interface, with its enemies, and two above everything.
local LAYERS = {
    { "TheaterBackdrop", "BelowUI", true },
    { "TheaterActors", "BelowPlayer", true },
    { "TheaterWeather", "VeryHighest", false },
    { "TheaterInterface", "VeryHighest", false },
}

---@param name "Backdrop"|"Actors"|"Weather"|"Interface"
---@return string layer
function widgets.layer(name)
    for _, layer in ipairs(LAYERS) do
        CreateLayer(layer[1], layer[2], layer[3]) -- does nothing if it exists
    end
    return "Theater" .. name
end

---@param sprite cyf.sprite
---@param width number
---@param height number
function widgets.resize(sprite, width, height)
    sprite.Scale(width / sprite.width, height / sprite.height)
end

---@class theater.LabelStyle
---@field font string? widgets.SMALL by default
---@field scale number?
---@field color number[]?
---@field width number? longer text is cut short
---@field keeps_end boolean? cuts from the start instead
---@field align number? 0 for left, 0.5 for centre, 1 for right

---@class theater.Label
---@field object cyf.text
---@field package x number
---@field package y number
---@field package style theater.LabelStyle
---@field package text string?
local Label = {}
Label.__index = Label

---@param label theater.Label
---@param text string
---@return number width
local function lay_out(label, text)
    label.object.SetText("[instant]" .. text)
    return label.object.GetTextWidth() * (label.style.scale or 1)
end

---@param text string
function Label:set(text)
    if text == self.text then return end
    self.text = text
    local width, most = lay_out(self, text), self.style.width or NO_WRAPPING
    while width > most and #text > 1 do
        local length = math.max(1, math.min(#text - 1, math.ceil(#text * most / width)))
        text = self.style.keeps_end and text:sub(-length) or text:sub(1, length)
        width = lay_out(self, self.style.keeps_end and "..." .. text or text .. "...")
    end
    self.object.MoveToAbs(math.floor(self.x - width * (self.style.align or 0)), self.y)
end

---@class theater.Group
---@field package layer string
---@field package members (cyf.sprite|cyf.text)[]
local Group = {}
Group.__index = Group

---@param layer "Backdrop"|"Actors"|"Weather"|"Interface"|nil
---@return theater.Group
function widgets.group(layer)
    return setmetatable({ layer = widgets.layer(layer or "Interface"), members = {} }, Group)
end

---@param image string
---@return cyf.sprite
function Group:sprite(image)
    local sprite = CreateSprite(image, self.layer)
    table.insert(self.members, sprite)
    return sprite
end

--- Placed by its bottom-left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number[]
---@return cyf.sprite
function Group:rectangle(x, y, width, height, color)
    local sprite = self:sprite("px")
    sprite.SetPivot(0, 0)
    sprite.MoveToAbs(x, y)
    sprite.color = color
    widgets.resize(sprite, width, height)
    return sprite
end

--- A text object with no bubble, which waits to be told what to do.
---@param x number
---@param y number of its first baseline
---@param font string
---@param width number? where it wraps
---@return cyf.text
function Group:text(x, y, font, width)
    local object = CreateText("", { x, y }, width or NO_WRAPPING, self.layer)
    object.HideBubble()
    object.progressmode = "none"
    object.SetFont(font)
    object.color = widgets.WHITE
    table.insert(self.members, object)
    return object
end

---@param text string
---@param x number
---@param y number
---@param style theater.LabelStyle
---@return theater.Label
function Group:label(text, x, y, style)
    local object = self:text(x, y, style.font or widgets.SMALL)
    object.color = style.color or widgets.WHITE
    object.Scale(style.scale or 1, style.scale or 1)
    local label = setmetatable({ object = object, x = x, y = y, style = style }, Label)
    label:set(text)
    return label
end

function Group:remove()
    for _, member in ipairs(self.members) do
        member.Remove()
    end
    self.members = {}
end

return widgets
