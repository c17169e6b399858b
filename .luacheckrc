std = "luajit"
max_line_length = 120
exclude_files = { "build", "docs/examples/matrix.lua" } -- the linter cannot parse the dialect's `matrix[1, 4]`

files["premake5.lua"] = { ignore = { "11[123]", "12[12]", "14[23]" } } -- premake's vocabulary is global

-- Mod code has the API's globals, as `understudy api` lists them, and what the dialect adds to Lua 5.2.
local api = { "json", "unpack", "pack", "loadsafe", "loadfilesafe" }
local definitions = io.open("build/generated/api/cyf.lua")
for name in (definitions and definitions:read("*a") or ""):gmatch("\n([%w_]+) = ") do
    api[#api + 1] = name
end
stds.mod = { globals = api }

files["lualib"] = { std = "lua52+mod" }
-- Scripts talk to the engine, and to each other, through their globals.
files["mods"] = { std = "lua52+mod", allow_defined_top = true, ignore = { "131" } }
files["template"] = files["mods"]
files["docs/examples"] = files["mods"]
files["bench"] = files["mods"]
files["tests/samples"] = files["mods"]
files["bench/rivals"] = { std = "luajit+love" }
files["tests/editors/neovim.lua"] = { globals = { "vim" } }
-- A mod's tests have the dialect, but their own API.
files["**/Tests"] = { std = "lua52", read_globals = { "test", "expect", "json", "unpack" } }

local cutscene = {}
for name in io.open("lualib/understudy/theater/globals.lua"):read("*a"):gmatch("\n(%w+) = ") do
    cutscene[#cutscene + 1] = name
end
files["mods/*/Lua/Cutscenes"] = { read_globals = cutscene }
