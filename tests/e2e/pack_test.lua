local t = require "harness"

local DIRECTORY_HEADER, STORED, DEFLATED = "PK\1\2", 0, 8

local function number_at(bytes, offset, size)
    local number = 0
    for i = size, 1, -1 do
        number = number * 256 + bytes:byte(offset + i)
    end
    return number
end

-- Each entry's compression method, by its name.
local function entries(zip)
    local bytes, methods = t.read(zip), {}
    for start in bytes:gmatch("()" .. DIRECTORY_HEADER) do
        local at = start - 1
        methods[bytes:sub(at + 47, at + 46 + number_at(bytes, at + 28, 2))] = number_at(bytes, at + 10, 2)
    end
    return methods
end

local function pack(mod, zip)
    local done = t.call("pack", mod, "-o", zip)
    assert(done.status == 0, done.err)
    return zip
end

t.test("a pack plays as its folder does", function()
    local function digest(mod) return t.report(mod, "--bot", "fight", "--frames", 900).digest end
    t.equal(digest(pack("mods/OpeningNight", t.path "any name.zip")), digest "mods/OpeningNight")
end)

t.test("a pack has no tests, editor files or litter, and its media are stored", function()
    local files = { ["Audio/a.ogg"] = ("a"):rep(999), ["Sprites/a.PNG"] = ("a"):rep(999), ["Data/a"] = ("a"):rep(999) }
    for name in ("Tests/a_test.lua test-results/a.png .luarc.json .understudy/api.lua .git/HEAD Lua/.a.lua.swp "
        .. "Lua/a.lua~ Lua/#a.lua# Lua/a.bak Sprites/Thumbs.db __MACOSX/a run.replay"):gmatch "%S+" do
        files[name] = "litter"
    end
    local methods = entries(pack(t.mod { name = "M", files = files }, t.path "m.zip"))
    for _, script in ipairs { "Encounters/encounter", "Monsters/moth", "Waves/wave" } do
        assert(methods["M/Lua/" .. script .. ".lua"])
        methods["M/Lua/" .. script .. ".lua"] = nil
    end
    t.equal(methods, { ["M/Audio/a.ogg"] = STORED, ["M/Sprites/a.PNG"] = STORED, ["M/Data/a"] = DEFLATED })
end)

t.test("packing again gives the same bytes, even into the mod's own folder or from the zip", function()
    local mod = t.mod {}
    local first = t.read(pack(mod, mod .. "/out.zip"))
    t.shell("touch -d 2001-01-01 " .. t.quote(mod .. "/Lua/Waves/wave.lua"))
    assert(t.read(pack(mod, mod .. "/out.zip")) == first)
    assert(t.read(pack(mod .. "/out.zip", t.path "again.zip")) == first)
end)

t.test("pack never writes over the mod, and says what is wrong", function()
    local mod = t.mod {}
    local zip = pack(mod, t.path "m.zip")
    t.contains(t.call("pack", zip, "-o", zip).err, "is the mod itself")
    t.contains(t.call("pack", zip .. "/Moth Fight", "-o", t.path "./m.zip").err, "is the mod itself")
    t.contains(t.call("pack", mod, "-o", mod .. "/Lua/Waves/wave.lua").err, ".zip")
    t.contains(t.call("pack", mod).err, "-o FILE")
    t.equal(t.call("pack", t.path "nothing", "-o", zip).status, 2)
    t.equal(t.call("pack", mod, "-o", t.path "no/folder.zip").status, 1)
end)
