-- Damaged images, sounds and fonts, as each command meets them.
local t = require "harness"

local POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"

local function default(path)
    return assert(t.read(os.getenv "UNDERSTUDY_SHARE" .. "/Default/" .. path))
end

local function half(bytes)
    return bytes:sub(1, #bytes / 2)
end

local function findings(mod)
    local found = {}
    for _, finding in ipairs(t.json(t.call("check", mod, "--json").out).findings) do
        found[finding.file] = ("%s %s: %s"):format(finding.severity, finding.kind, finding.message)
    end
    return found
end

t.test("a cut image leaves the battle the same whether or not it is drawn", function()
    local mod = t.mod { files = { ["Sprites/cut.png"] = half(default "Sprites/Understudy/icon.png") },
        encounter = "function EncounterStarting() CreateSprite('cut', 'Top') end" }
    local undrawn, drawn = t.report(mod, "--frames", 5), t.report(mod, "--frames", 5, "--screenshot", t.path "a.png")
    t.equal({ drawn.status, drawn.outcome, drawn.digest }, { 0, undrawn.outcome, undrawn.digest })
    t.contains(drawn.warnings[1], "Sprites/cut.png: the file is damaged or cut short")
    t.equal(t.report(mod, "--frames", 5, "--strict").error.file, "Sprites/cut.png")
end)

t.test("check names every bad image, sound and font, and one that is sure to stop the battle is an error", function()
    local found = findings(t.mod { encounter = "CreateSprite 'pointer'", files = {
        ["Sprites/cut.png"] = half(default "Sprites/Understudy/icon.png"),
        ["Sprites/pointer.png"] = POINTER,
        ["Sprites/Deep/empty.PNG"] = "",
        ["Sprites/UI/Fonts/mine.png"] = default "Sprites/Understudy/icon.png",
        ["Sprites/UI/Fonts/mine.xml"] = POINTER,
        ["Audio/song.ogg"] = half(default "Audio/mus_battle1.ogg"),
        ["Sounds/Voices/tune.wav"] = "MThd",
    } })
    t.contains(found["Sprites/cut.png"], "warning bad-image: the file is damaged or cut short")
    t.contains(found["Sprites/pointer.png"], "error bad-image: this is a Git LFS pointer")
    t.contains(found["Sprites/Deep/empty.PNG"], "warning bad-image: this is an empty file")
    t.contains(found["Sprites/UI/Fonts/mine.xml"], "Git LFS pointer")
    t.contains(found["Audio/song.ogg"], "warning bad-audio: the sound is cut short")
    t.contains(found["Sounds/Voices/tune.wav"], "really a MIDI song")
    t.equal(found["Sprites/UI/Fonts/mine.png"], nil)
end)

t.test("pack names the bad files that it packs, and --strict refuses them", function()
    local mod, zip = t.mod { files = { ["Sprites/cut.png"] = half(default "Sprites/Understudy/icon.png"),
        ["Audio/song.ogg"] = POINTER, ["Sprites/.draft.png"] = "" } }, t.path "a.zip"
    t.equal({ t.call("pack", mod, "-o", zip, "--strict").status, t.read(zip) }, { 1 })
    local done = t.call("pack", mod, "-o", zip)
    t.contains(done.err, "warning: Sprites/cut.png: the file is damaged or cut short")
    t.contains(done.err, "warning: Audio/song.ogg: this is a Git LFS pointer")
    t.equal({ done.status, done.err:match "draft" }, { 0 })
end)
