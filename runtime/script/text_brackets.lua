-- text[key]. Since CYF 0.6.6 LTS 2 it is one of the text's variables. Before, it was a member, and libraries that
-- wrap a text rely on that. So a name that no variable has falls back to the member.
local state = require "script.state"
local variables = require "script.variables"

local native = state.native

--- Members that came after the variables or went long before, so that in brackets these names mean variables.
local VARIABLES_ONLY = {
    name = true, text = true, width = true, rotation = true, mugshot = true, linePrefix = true,
    childIndex = true, childCount = true, caller = true, hidden = true, blockSkip = true, ["[]"] = true,
}

--- A mod that has called a method through brackets is an older one, and means members when it writes too.
local writes_members = native.quirks.TEXT_BRACKETS_WRITE_MEMBERS

---@type table<string, Declaration|false>
local declarations = {}

---@param key any
---@return Declaration|false
local function member_named(key)
    if type(key) ~= "string" or VARIABLES_ONLY[key] then return false end
    if declarations[key] == nil then
        local kind = state.kinds.text
        declarations[key] = native.find_member(kind, key)
            or native.find_member(kind, (string.gsub(key, "^%l", string.upper))) or false
    end
    return declarations[key]
end

local brackets = {}

---@param self Wrapper
---@param key any
---@return any
function brackets.get(self, key)
    local value = variables.get(self, key)
    local member = value == nil and member_named(key)
    if not member then return value end
    writes_members = writes_members or member.kind == "method"
    return self[key]
end

---@param self Wrapper
---@param key any
---@param value any
function brackets.set(self, key, value)
    local member = writes_members and member_named(key)
    if member and member.writable then
        self[key] = value
    else
        variables.set(self, key, value)
    end
end

return brackets
