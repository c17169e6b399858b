-- Run as a mod by cases_test.c. Does random things to a table and to a plain model of one, which is a list of
-- entries, and compares their order and length after each. Returns a checksum of all that it saw.
-- luacheck: std lua52+mod
local KEYS = { 1, 2, 3, 4, 5, 6, 7, 8, 0, -1, 2.5, "a", "b", "c", "d", "__index", true, false, {}, print }

local function find(model, key)
    for i = 1, #model do
        if rawequal(model[i].key, key) then return model[i], i end
    end
end

local function model_get(model, key)
    local entry = find(model, key)
    return entry and entry.value
end

-- A cleared key keeps its place until something is inserted.
local function model_set(model, key, value)
    local entry = find(model, key)
    local is_insertion = value ~= nil and (not entry or entry.value == nil)
    if entry then
        entry.value = value
    elseif is_insertion then
        model[#model + 1] = { key = key, value = value }
    end
    for i = is_insertion and #model or 0, 1, -1 do
        if model[i].value == nil then table.remove(model, i) end
    end
end

local function model_length(model)
    local length = 0
    while model_get(model, length + 1) ~= nil do length = length + 1 end
    return length
end

local function random_key(spread)
    if spread > #KEYS and math.random(2) == 1 then return "key" .. math.random(spread) end
    return KEYS[math.random(math.min(spread, #KEYS))]
end

local actions = {
    function(t, model, value, key)
        t[key] = value
        model_set(model, key, value)
    end,
    function(t, model, _, key)
        t[key] = nil
        model_set(model, key, nil)
    end,
    function(t, model, value, key)
        value = value % 3 > 0 and value or nil
        rawset(t, key, value)
        model_set(model, key, value)
    end,
    function(t, model, value)
        t.a, t.b = value, nil
        model_set(model, "a", value)
        model_set(model, "b", nil)
    end,
    function(t, model, value)
        value = value % 3 > 0 and value or nil
        t.c = value
        model_set(model, "c", value)
    end,
    function(t, model, value)
        t[#t + 1] = value
        model_set(model, model_length(model) + 1, value)
    end,
    function(t, model, value)
        local length = model_length(model)
        local position = math.random(length + 1)
        table.insert(t, position, value)
        for i = length, position, -1 do model_set(model, i + 1, model_get(model, i)) end
        model_set(model, position, value)
    end,
    function(t, model)
        local length = model_length(model)
        if length == 0 then return end
        local position = math.random(length)
        assert(table.remove(t, position) == model_get(model, position))
        for i = position, length - 1 do model_set(model, i, model_get(model, i + 1)) end
        model_set(model, length, nil)
    end,
    function(t, model)
        local sorted = table.sort({ unpack(t) })
        table.sort(t)
        for i = 1, model_length(model) do model_set(model, i, sorted[i]) end
    end,
    function(t, _, value)
        setmetatable(t, value % 2 == 0 and {} or nil)
    end,
    function(t, model, value)
        for key, held in pairs(t) do
            if value % 8 == 0 or held % 7 == 0 then
                t[key] = nil
                model_set(model, key, nil)
            end
        end
    end,
}

local checksum = 0

local function compare(t, model)
    assert(#t == model_length(model), "the length differs")
    local key, value
    for _, entry in ipairs(model) do
        if entry.value ~= nil then
            key, value = next(t, key)
            assert(rawequal(key, entry.key) and value == entry.value, "the order differs")
            checksum = (checksum * 31 + value) % 1000003
        end
    end
    assert(next(t, key) == nil, "the table has more")
end

for seed = 1, 300 do
    math.randomseed(seed)
    local t, model, spread = {}, {}, ({ 4, 8, #KEYS, 120 })[seed % 4 + 1]
    if seed % 3 == 0 then
        t, model = { 10, c = 30, 20 }, { { key = "c", value = 30 }, { key = 1, value = 10 }, { key = 2, value = 20 } }
    end
    for step = 1, seed % 10 == 3 and 600 or 40 do
        actions[math.random(#actions)](t, model, step, random_key(spread))
        compare(t, model)
    end
end

return "agreed " .. checksum
