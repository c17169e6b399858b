-- Finds the animations that a battle's scripts have defined through anim or bcpanim. A mod may keep either library
-- under any name, so they are known by their shape.

local json = rawget(_G, "json") -- part of the dialect

local survey = {}

---@param value any
---@param key string
---@return any
local function field(value, key)
    return type(value) == "table" and rawget(value, key) or nil
end

--- The library may be another script's, and CYF does not let one script keep another's tables, so this copies them.
---@param library table
---@param clips theater.Clip[]
local function add_from_anim(library, clips)
    for set_name, set in pairs(library.sets) do
        for name, animation in pairs(set.animations) do
            local frames = {}
            for i, frame in ipairs(animation.frames) do
                frames[i] = { image = frame.image, seconds = frame.seconds }
            end
            table.insert(clips, { name = set_name .. "/" .. name, frames = frames })
        end
    end
end

---@param data table bcpanim's animations, by enemy and then by name
---@param clips theater.Clip[]
local function add_from_bcpanim(data, clips)
    for enemy, animations in pairs(data) do
        for name, animation in pairs(animations) do
            local frames = {}
            for i, frame in ipairs(animation.framelist) do
                frames[i] = { image = tostring(frame.filename), seconds = math.max(frame.duration, 1 / 60) }
            end
            table.insert(clips, { name = enemy .. "/" .. name, frames = frames })
        end
    end
end

---@param values table a script's modules or globals
---@param clips theater.Clip[]
local function add_from_libraries(values, clips)
    for _, value in pairs(values) do
        local bcpanim_data = field(value, "DefineAnimations") and field(field(value, "Animations"), "Data")
        if field(value, "library") == "understudy.anim" then add_from_anim(value, clips) end
        if bcpanim_data then add_from_bcpanim(bcpanim_data, clips) end
    end
end

--- What this script has defined, and if it is the encounter, its monsters and running waves. Names may repeat.
---@return theater.Clip[]
function survey.clips()
    local clips = {}
    add_from_libraries(package.loaded, clips)
    add_from_libraries(_G, clips)
    for _, scripts in ipairs { _G.enemies or {}, _G.Wave or {} } do
        for _, script in ipairs(scripts) do
            if type(script) == "userdata" then add_from_libraries(field(script["package"], "loaded") or {}, clips) end
        end
    end
    return clips
end

--- For the theater command, which carries them over to the viewer's battle.
---@return string
function survey.as_json()
    return json.serialize { clips = survey.clips() }
end

return survey
