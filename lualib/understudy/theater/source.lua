-- Lua/Theater.lua, as the mod wrote it.

---@class theater.Category
---@field title string?
---@field [integer] theater.Entry|theater.Category
---@field entries (theater.Entry|theater.Category)[]? the same, for those who prefer a named list
---@field categories theater.Category[]|table<string, theater.Category>|nil listed, or keyed by title
---@field encounters table<string, theater.Category>? more entries, each table shown only in its encounter

---@class theater.Source: theater.Category
---@field actors table<string, theater.Role>?
---@field backdrops (theater.Backdrop|theater.Backdrop[])[]? options, or titled groups of them

local source = { PATH = "Lua/Theater.lua" }

---@type theater.Source?
local loaded

--- A message that starts with a place is reported there. A value in a table has no line.
---@param message string
function source.refuse(message)
    error(source.PATH .. ":(0,0-0): " .. message, 0)
end

--- A path for `dofile` and `loadfile`. Releases of CYF disagree about where a relative one starts.
---@param path string of a file that exists, from the mod's folder
---@return string
function source.whole_path(path)
    return Misc.OpenFile(path, "r").filePath
end

---@return boolean
function source.exists()
    return Misc.FileExists(source.PATH)
end

--- Empty if the mod has none.
---@return theater.Source
function source.get()
    if loaded then return loaded end
    local value = not source.exists() and {} or dofile(source.whole_path(source.PATH))
    if type(value) ~= "table" then source.refuse("it must end by returning the catalogue, a table") end
    for _, field in ipairs { "categories", "actors", "backdrops" } do
        if type(value[field] or {}) ~= "table" then source.refuse(field .. " must be a table") end
    end
    loaded = value
    return value
end

return source
