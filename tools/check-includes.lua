-- Fails if one of the given files of runtime/ includes a module above its own, or a header that is another
-- module's business.

---@param words string
---@return table<string, boolean>
local function set_of(words)
    local set = {}
    for word in words:gmatch "%S+" do set[word] = true end
    return set
end

local STANDARD_C = set_of [[
    assert.h ctype.h errno.h float.h inttypes.h limits.h math.h setjmp.h stdarg.h stdatomic.h stdbool.h stddef.h
    stdint.h stdio.h stdlib.h stdnoreturn.h string.h time.h
]]
local LUA = set_of "lua.h luajit.h lualib.h lauxlib.h"
local KNOW_LUA = set_of "dialect script"

-- The parts of frontend/. As with modules, each may use only those of a higher rank.
local FRONTEND_RANKS = { picker = 1, play = 2, settings = 3, display = 4 }

-- The portable libraries. Any other header is taken to be the system's, which only platform/ may know.
local LIBRARIES = {
    "^AL/", "^archive[_.]", "^cjson/", "^epoxy/gl%.h", "^expat%.h", "^immintrin%.h", "^libdeflate%.h",
    "^physfs%.h", "^ogg/", "^sanitizer/", "^sndfile%.h", "^stb_", "^utf8proc%.h", "^xxhash%.h", "^zlib%.h",
    "^gif_lib%.h", "^lz4%.h", "^lzma%.h",
}
-- These bring in GLFW.
local PRIVATE_TO_PLATFORM = set_of "platform/glfw.h platform/blitter.h platform/gamepad.h platform/window_state.h"

---@return table<string, integer> ranks a module may use those of a higher rank
local function read_ranks()
    local file = assert(io.open "premake5.lua")
    local list = assert(file:read("*a"):match "local modules = (%b{})")
    file:close()
    local ranks, count = {}, 0
    for module in list:gmatch '"(%w+)"' do
        count = count + 1
        ranks[module] = count
    end
    return ranks
end

local ranks = read_ranks()

---@param module string
---@param header string
---@return string? fault
local function judge_system_header(module, header)
    if LUA[header] then return not KNOW_LUA[module] and "only dialect/ and script/ may know Lua" or nil end
    if STANDARD_C[header] or module == "platform" then return nil end
    for _, pattern in ipairs(LIBRARIES) do
        if header:find(pattern) then return nil end
    end
    return "only platform/ may know the window system or the operating system"
end

---@param module string
---@param header string
---@return string? fault
local function judge_own_header(module, header)
    local used = header:match "^(%w+)/"
    if PRIVATE_TO_PLATFORM[header] and module ~= "platform" then return "it is private to platform/" end
    if ranks[used] and ranks[used] < ranks[module] then return used .. "/ is above " .. module .. "/" end
    return nil
end

---@param path string
---@param header string
---@return string? fault
local function judge_frontend_header(path, header)
    local part, used = path:match "runtime/frontend/(%w*)", header:match "^frontend/(%w+)/"
    if not part then return nil end
    if not FRONTEND_RANKS[part] then return "this file is in no ranked part of frontend/" end
    if used and FRONTEND_RANKS[used] < FRONTEND_RANKS[part] then return used .. "/ is above " .. part .. "/" end
    return nil
end

---@param path string
---@param module string
---@return boolean
local function check(path, module)
    local is_clean, number = true, 0
    for line in io.lines(path) do
        number = number + 1
        local quote, header = line:match '^%s*#%s*include%s*([<"])([^>"]*)'
        local fault = quote and (quote == "<" and judge_system_header or judge_own_header)(module, header)
        fault = fault or quote and judge_frontend_header(path, header)
        if fault then
            io.stderr:write(("%s:%d: cannot include %s: %s\n"):format(path, number, header, fault))
            is_clean = false
        end
    end
    return is_clean
end

local is_clean = true
for _, path in ipairs(arg) do
    local module = path:match "runtime/(%w+)/"
    assert(ranks[module], path .. " is in no module that premake5.lua ranks")
    if not check(path, module) then is_clean = false end
end
os.exit(is_clean)
