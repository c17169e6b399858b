-- Finds a mod's numbered sprites, such as walk_1, walk_2 or walk/0, walk/1, and takes each run for an animation.

local sequences = {}

local FRAME_SECONDS = 0.1 -- file names say nothing of speed
local FONTS = "ui/fonts"

---@class theater.Run
---@field name string
---@field files {number: number, image: string}[]

---@param folder string
---@param name string
---@return string
local function join(folder, name)
    return (folder == "" or name == "") and folder .. name or folder .. "/" .. name
end

--- What is left of a file's name without its number: "walk (", ")" gives "walk".
---@param before string
---@param after string
---@return string
local function stem_of(before, after)
    local stem = before:gsub("[%s_%-%.%(%[#]+$", "") .. after:gsub("^[%)%]]", "")
    return (stem:gsub("^[%s_%-%.]+", ""))
end

---@param folder string within Sprites
---@return table<string, theater.Run>
local function runs_in(folder)
    local runs = {}
    for _, file in ipairs(Misc.ListDir(join("Sprites", folder))) do
        local before, digits, after = file:match("^(.-)([0-9]+)([^0-9]*)%.[Pp][Nn][Gg]$")
        if digits then
            local key = (before .. "/" .. after):lower()
            runs[key] = runs[key] or { name = join(folder, stem_of(before, after)), files = {} }
            local image = join(folder, before .. digits .. after)
            table.insert(runs[key].files, { number = tonumber(digits), image = image })
        end
    end
    return runs
end

---@param run theater.Run
---@param taken table<string, theater.Clip>
---@return theater.Clip
local function clip_of(run, taken)
    table.sort(run.files, function(a, b) return a.number < b.number or a.number == b.number and a.image < b.image end)
    local frames = {}
    for i, file in ipairs(run.files) do
        frames[i] = { image = file.image, seconds = FRAME_SECONDS }
    end
    local is_usable = run.name ~= "" and not taken[run.name:lower()]
    return { name = is_usable and run.name or frames[1].image, frames = frames }
end

---@param folder string
---@param found table<string, theater.Clip>
local function search(folder, found)
    for _, run in pairs(runs_in(folder)) do
        if #run.files > 1 then
            local clip = clip_of(run, found)
            found[clip.name:lower()] = clip
        end
    end
    for _, name in ipairs(Misc.ListDir(join("Sprites", folder), true)) do
        if join(folder, name):lower() ~= FONTS then search(join(folder, name), found) end
    end
end

---@type table<string, theater.Clip>?
local cached

--- Every run of two or more, by its name in lower case.
---@return table<string, theater.Clip>
function sequences.all()
    if cached then return cached end
    cached = {}
    if Misc.DirExists("Sprites") then search("", cached) end
    return cached
end

return sequences
