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
        local base = file:match("^(.+)%.[Pp][Nn][Gg]$")
        if base then
            local before, digits, after = base:match("^(.-)([0-9]*)([^0-9]*)$")
            local key = digits == "" and base or (before .. "/" .. after):lower()
            runs[key] = runs[key] or { name = join(folder, stem_of(before, after)), files = {} }
            table.insert(runs[key].files, { number = tonumber(digits), image = join(folder, base) })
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
    local is_usable = #frames > 1 and run.name ~= "" and not taken[run.name:lower()]
    return { name = is_usable and run.name or frames[1].image, frames = frames }
end

---@alias theater.Finds {sequences: table<string, theater.Clip>, stills: table<string, theater.Clip>}

---@param folder string
---@param finds theater.Finds
local function search(folder, finds)
    for _, run in pairs(runs_in(folder)) do
        local by_name = #run.files > 1 and finds.sequences or finds.stills
        local clip = clip_of(run, by_name)
        by_name[clip.name:lower()] = clip
    end
    for _, name in ipairs(Misc.ListDir(join("Sprites", folder), true)) do
        if join(folder, name):lower() ~= FONTS then search(join(folder, name), finds) end
    end
end

---@type theater.Finds?
local cached

---@return theater.Finds
local function search_once()
    if cached then return cached end
    cached = { sequences = {}, stills = {} }
    if Misc.DirExists("Sprites") then search("", cached) end
    return cached
end

--- Every run of two or more, by its name in lower case.
---@return table<string, theater.Clip>
function sequences.all()
    return search_once().sequences
end

--- Likewise, every other sprite.
---@return table<string, theater.Clip>
function sequences.stills()
    return search_once().stills
end

return sequences
