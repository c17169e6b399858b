local author = require "author_window"
local t = require "harness"

local FILE = "Shaders/mine/paint.glsl"
local PAINT = "uniform float level;\r\n"
    .. "vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen) {\r\n"
    .. "    return screen.y > 400.0 ? vec4(level, 0, 0, 1) : texture(image, uv);\r\n"
    .. "}\r\n"
local SETS_IT = "function EncounterStarting() Misc.ScreenShader.Set('mine', 'paint') "
    .. "Misc.ScreenShader.SetFloat('level', Misc.ScreenShader.isActive and 1 or 0) end"
local WITHOUT_OPENGL = "__EGL_VENDOR_LIBRARY_FILENAMES=none "

local function painted(source)
    return t.mod { encounter = SETS_IT, files = { [FILE] = source or PAINT, ["Sprites/keep"] = "" } }
end

local function shoot(variables, mod)
    local png = t.path "shot.png"
    local line = t.quote(t.program, "run", mod, "--json", "--frames", 3, "--screenshot", png)
    local done = t.shell("env -u DISPLAY " .. variables .. line)
    return t.json(done.out), author.pixel(png, 5, 5), done.err
end

local function findings(mod, ...)
    local all = {}
    for i, found in ipairs(t.json(t.call("check", "--json", mod, ...).out).findings) do
        all[i] = ("%s:%d %s %s"):format(found.file, found.line, found.severity, found.kind)
    end
    return all
end

t.test("a battle is the same with OpenGL and without", function()
    if t.is_windows then t.skip "Windows has no EGL" end
    local mod = painted("\239\187\191" .. PAINT)
    local with, shaded = shoot("", mod)
    local without, unshaded = shoot(WITHOUT_OPENGL, mod)
    t.equal({ shaded, unshaded, with.warnings, #without.warnings }, { "FF0000", "000000", {}, 1 })
    t.contains(without.warnings[1], "need OpenGL")
    t.equal(with.digest, without.digest)
end)

t.test("OpenGL is loaded only for a mod's own shader", function()
    if t.is_windows then t.skip "Windows has no EGL" end
    local built_in = t.mod { encounter = SETS_IT:gsub("'mine', 'paint'", "'cyfshaders', 'Invert'") }
    local _, inverted, loaded = shoot("LD_DEBUG=files ", built_in)
    t.equal({ inverted, loaded:match "libEGL", loaded:match "libGL%." }, { "FFFFFF" })
    t.contains(select(3, shoot("LD_DEBUG=files " .. WITHOUT_OPENGL, painted())), "libEGL")
end)

t.test("check finds a shader's mistakes", function()
    t.equal(findings(painted(), "--portable"), { FILE .. ":0 error not-portable" })
    local mod = painted((PAINT:gsub("level, 0", "levle, 0")))
    t.write(mod .. "/Shaders/mine/empty.glsl", "")
    t.write(mod .. "/Shaders/damaged/linux", "UnityFS\0")
    t.write(mod .. "/Shaders/direct3d/windows", "UnityFS\0")
    t.write(mod .. "/Lua/Waves/wave.lua", "CreateSprite('px').shader.Set('mine', 'pant')")
    t.equal(findings(mod), {
        "Lua/Waves/wave.lua:1 error missing-shader",
        "Shaders/damaged/linux:0 warning bad-shader",
        "Shaders/direct3d/windows:0 warning unshaded",
        "Shaders/mine/empty.glsl:1 error bad-shader",
        FILE .. ":3 error bad-shader",
    })
end)

t.test("the software window draws a shader, shows its mistakes and reloads it", function()
    local game = author.open(painted(), "--watch", "--renderer", "software")
    game.see("FF0000", 5, 5)
    game.edit(FILE, "level, 0", "levle, 0")
    game.hear "Shaders/mine/paint.glsl:3: [^\n]*levle"
    t.wait("the mistake, in red", function()
        return t.shell(t.quote("convert", game.capture(t.path "seen.png"), "-unique-colors", "txt:")).out:find "#FF6B6B"
    end)
    game.edit(FILE, "levle, 0", "0, level")
    game.see("00FF00", 5, 5)
    t.equal(game.leave().status, 0)
end)

t.test("a setting turns mods' shaders off", function()
    t.write(t.path "config/understudy/settings.json", '{"version": 1, "values": {"mod_shaders": false}}')
    local broken = painted "no compiler takes this"
    for _, renderer in ipairs { "software", "opengl" } do
        local done = t.call("play", broken, "--frames", 3, "--renderer", renderer, "--json")
        t.equal(t.json(done.out).warnings, {})
    end
    os.remove(t.path "config/understudy/settings.json")
    t.contains(t.call("play", broken, "--frames", 3, "--renderer", "opengl").err, FILE .. ":1:")
end)
