local t = require "harness"

local function new(name)
    t.equal(t.call("new", t.path(name)).status, 0)
    return t.path(name)
end

t.test("a new mod is portable, passes its tests, and can be won by fighting", function()
    local mod = new "mods/My Mod"
    t.equal(t.call("check", "--portable", "--strict", mod).status, 0)
    t.contains(t.call("test", "--strict", mod).out, "4 passed")
    local report = t.report(mod, "--bot", "fight", "--invincible", "--strict")
    t.equal({ report.outcome, report.warnings }, { "won", {} })
end)

t.test("a new mod has the editor's definitions", function()
    local mod = new "Mod"
    local library = mod .. "/" .. t.json(t.read(mod .. "/.luarc.json"))["workspace.library"][1]
    t.equal(t.read(library .. "/api.lua"), t.call("api").out)
    t.equal(t.read(library .. "/test_api.lua"), t.call("api", "--tests").out)
    t.equal(t.read(library .. "/understudy/anim.lua"), t.read "lualib/understudy/anim.lua")
end)

t.test("new takes a fresh repository, but never overwrites", function()
    t.write(t.path "fresh/.git/HEAD", "")
    new "fresh"
    local file = t.write(t.path "used/README.md", "mine")
    for _, target in ipairs { t.path "used", file, "" } do
        t.equal(t.call("new", target).status, 2)
    end
    t.equal({ t.shell("ls -A " .. t.path "used").out, t.read(file) }, { "README.md\n", "mine" })
end)

t.test("new says why it cannot write", function()
    local done = t.call("new", t.write(t.path "file", "") .. "/Mod")
    t.equal(done.status, 1)
    t.contains(done.err, "file/Mod")
end)
