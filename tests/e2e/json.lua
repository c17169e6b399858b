-- A strict JSON reader and a writer, independent of the library that the program uses. null is read as nil.
local read_value

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }

local function read_string(text, at)
    local parts = {}
    while true do
        local plain, stop, after = text:match('^([^"\\%z\1-\31]*)(["\\])()', at)
        parts[#parts + 1] = assert(plain, "a bad string")
        if stop == '"' then return table.concat(parts), after end
        local code = tonumber(text:match("^u(00%x%x)", after) or "", 16)
        parts[#parts + 1] = code and (code < 128 and "" or "\194") .. string.char(code)
            or assert(ESCAPES[text:sub(after, after)], "a bad escape")
        at = after + (code and 5 or 1)
    end
end

local function read_members(text, at, closer)
    local result, count = {}, 0
    local after = text:match("^%s*%" .. closer .. "()", at)
    while not after do
        count = count + 1
        local key = count
        if closer == "}" then
            key, at = read_value(text, at)
            at = assert(text:match("^%s*:()", at), "a missing colon")
        end
        result[key], at = read_value(text, at)
        after = text:match("^%s*%" .. closer .. "()", at)
        at = after or assert(text:match("^%s*,()", at), "a missing comma")
    end
    return result, after
end

function read_value(text, at)
    local first, after = text:match("^%s*(.)()", at)
    if first == '"' then return read_string(text, after) end
    if first == "{" or first == "[" then return read_members(text, after, first == "{" and "}" or "]") end
    local word, past = text:match("^%s*([%w.+-]+)()", at)
    if word == "null" then return nil, past end
    if word == "true" or word == "false" then return word == "true", past end
    return assert(tonumber(word), "not a value"), past
end

local function encode(value)
    if type(value) == "string" then
        return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
    end
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = (value[1] and "" or encode(key) .. ":") .. encode(item)
    end
    return (value[1] and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

return {
    encode = encode,
    decode = function(text)
        local value, after = read_value(text, 1)
        assert(not text:find("%S", after), "text after the value")
        return value
    end,
}
