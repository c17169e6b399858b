local t = require "harness"

local EXAMPLE = "mods/HighDive"
local KEYS = { z = "Confirm", x = "Cancel", c = "Menu", u = "Up", d = "Down", l = "Left", r = "Right" }

-- Letters are keys, pressed on every second frame from the second; a number waits that many frames more.
local function script(keys)
    local lines, frame = {}, 0
    for word in keys:gmatch "%S+" do
        frame = frame + (tonumber(word) or 2)
        if not tonumber(word) then lines[#lines + 1] = frame .. " press " .. (KEYS[word] or word) end
    end
    return t.write(t.path "keys.txt", table.concat(lines, "\n") .. "\n"), frame
end

local function report_of(done)
    local report = t.json(done.out)
    report.status = done.status
    return report
end

local function view(mod, keys, ...)
    local input, frames = script(keys)
    return report_of(t.call("theater", mod, "--headless", "--json", "--input", input, "--frames", frames, ...))
end

local function names_in(mod, ...)
    local names = {}
    for _, entry in ipairs(report_of(t.call("theater", mod, "--list", "--json", ...)).entries) do
        names[#names + 1] = table.concat(entry.path, ">")
    end
    return names
end

local function with_sprites(names, parts)
    parts.files = parts.files or {}
    for name in names:gmatch "[^,]+" do
        parts.files["Sprites/" .. name .. ".png"] = t.read(EXAMPLE .. "/Sprites/drop.png")
    end
    return t.mod(parts)
end

local function png_size(path)
    local bytes = { t.read(path):byte(17, 24) }
    return bytes[3] * 256 + bytes[4], bytes[7] * 256 + bytes[8]
end

-- Each entry is a cutscene that prints its number.
local function numbered_cutscenes(count)
    local files, entries = {}, {}
    for i = 1, count do
        files["Lua/Cutscenes/c" .. i .. ".lua"] = "DEBUG(" .. i .. ")"
        entries[i] = ("{ title = 'Scene %d', event = 'c%d' }"):format(i, i)
    end
    files["Lua/Theater.lua"] = "return { categories = { { title = 'Story', " .. table.concat(entries, ",") .. " } } }"
    return t.mod { files = files }
end

-- Plays on the monster, whose sprite the report names.
local function with_entry(entry, sprites)
    return with_sprites(sprites, { files = { ["Lua/Theater.lua"] = "return { " .. entry .. " }" } })
end

local function showing(mod, keys)
    return view(mod, keys).enemies[1].sprite
end

t.test("numbered sprites are found, in order of number, without running the mod", function()
    local mod = with_sprites("walk_10,walk_9,Walk_11,bat/0,bat/1,fly (1),fly (2),lone1,still,UI/Fonts/a1,UI/Fonts/a2",
        { encounter = "error 'never run'" })
    local entries = report_of(t.call("theater", mod, "--list", "--json")).entries
    local found = {}
    for _, entry in ipairs(entries) do
        local images = {}
        for i, frame in ipairs(entry.parts[1].frames) do
            images[i] = frame.image
        end
        found[entry.parts[1].name:lower()] = table.concat(images, ",")
    end
    t.equal(found, { walk = "walk_9,walk_10,Walk_11", bat = "bat/0,bat/1", fly = "fly (1),fly (2)" })
    t.contains(t.call("theater", mod, "--list").out, "bat (2 frames, 0.20 s)")
end)

t.test("animations are found in the encounter, its monsters and its waves", function()
    local define = "require('understudy.anim').define('%s', { idle = { 'px', 'empty', seconds = 0.25 } })"
    local mod = t.mod { encounter = define:format "e", monster = define:format "m", wave = define:format "w" }
    t.equal(names_in(mod), { "Animations>e/idle", "Animations>m/idle", "Animations>w/idle" })
    t.contains(t.call("theater", mod, "--list").out, "w/idle (2 frames, 0.50 s)")
end)

t.test("bcpanim's animations are found", function()
    local mod = t.mod {
        files = { ["Lua/Libraries/renamed.lua"] = t.shared "reference/bcpanim.lua" },
        encounter = [[local bcp = require "renamed"
            bcp:DefineAnimations(function()
                bcp.Animations:Add("Moth", "hop", "px", 0.5)
                bcp.Animations:Add("Moth", "hop", "empty", 0.25)
            end)
            function Update() bcp:Update() end]],
    }
    t.contains(t.call("theater", mod, "--list").out, "Moth/hop (2 frames, 0.75 s)")
end)

t.test("pages show three entries, Next and Exit, and wrap", function()
    local mod = numbered_cutscenes(7)
    t.equal(view(mod, "z d d z 4 d z u z 4 d z u z 4 d z d d z 4").debug, { "3", "6", "7", "1" })
    t.equal(view(mod, "z l z 4").debug, { "7" })
    t.equal(view(mod, "z u z 2").outcome, "running")
    t.equal(view(mod, "z u z u z 2").outcome, "done")
end)

t.test("subcategories page by four, nest, and lead to directions", function()
    local mod = with_entry([[{ event = "A", subcategories = { "_1", "_2", "_3", "_4",
        { event = "_5", subcategories = { "", { event = "B", direction = { "", "_L", "_R", "_U", "_D" } } } } } }]],
        "A_4,B_D")
    t.equal(showing(mod, "z d d d z 4"), "A_4")
    t.equal(showing(mod, "z u z u z d z u z 4"), "B_D")
end)

t.test("parts play in order, and can be paused, stepped, looped and sped up", function()
    local mod = with_entry([[{ event = "A", appends = { "_IN", "_OUT" }, duration = { 0.4, 0.2 } }]],
        "A_IN/1,A_IN/2,A_OUT/1,A_OUT/2")
    t.equal({ showing(mod, "z 7"), showing(mod, "z 13"), showing(mod, "z 25") }, { "A_IN/2", "A_IN/1", "A_OUT/1" })
    t.equal(showing(mod, "z c 23"), "A_IN/1")
    t.equal({ showing(mod, "z r 30"), showing(mod, "z l 30"), showing(mod, "z l l l") },
        { "A_IN/2", "A_OUT/2", "A_IN/2" })
    t.equal(showing(mod, "z u 12"), "A_OUT/1")
    t.equal({ showing(mod, "z L 40 l l l"), showing(mod, "z 42 l l l") }, { "A_OUT/1", "A_IN/1" })
end)

t.test("a cutscene can be paused, stepped, sped up, looped and left", function()
    local mod = t.mod { files = {
        ["Lua/Theater.lua"] = "return { { event = 'wait', hide = 'Moth' } }",
        ["Lua/Cutscenes/wait.lua"] = "Wait(0.5) DEBUG(Time.frameCount .. ' ' .. GetActor(1).alpha)",
    } }
    t.equal(view(mod, "z 90").debug, { "32 0" })
    t.equal(view(mod, "z c 18 c 70").debug, { "52 0" })
    t.equal(view(mod, "z c r r 14 c 70").debug, { "50 0" })
    t.equal(view(mod, "z u 90").debug, { "18 0" })
    t.equal(view(mod, "z L 70").debug, { "32 0", "63 0" })
    t.equal(view(mod, "z x 90").debug, {})
end)

t.test("each encounter sees its own table, and the list shows them all", function()
    local mod = t.mod { files = {
        ["Lua/Encounters/other.lua"] = "enemies, enemypositions, encountertext = { 'moth' }, { { 0, 0 } }, ''",
        ["Lua/Theater.lua"] = [[return { categories = { Story = { { event = "px", title = "Both" }, encounters = {
            encounter = { { event = "px", title = "First" } }, other = { { event = "px", title = "Second" } } } } } }]],
    } }
    t.equal(names_in(mod), { "Story>Both", "Story>encounter>First", "Story>other>Second" })
    t.equal(names_in(mod, "--encounter", "other"), { "Story>Both", "Story>Second" })
    t.equal(t.call("theater", mod, "--list", "--encounter", "third").status, 2)
end)

t.test("faults in a catalogue or cutscene are reported by name", function()
    local function complaint(catalogue)
        local done = t.call("theater", with_entry(catalogue, ""), "--list")
        t.equal(done.status, 1)
        return done.err
    end
    t.contains(complaint "\n{ event = }", "Lua/Theater.lua:2:")
    t.contains(complaint "{ title = 'Lost' }", 'Lua/Theater.lua: "Lost" in "Moth Fight" needs an event')
    t.contains(complaint "{ title = true }", 'Lua/Theater.lua: "true" in "Moth Fight" needs an event')
    t.contains(complaint "{ event = 'A', direction = { '1', '2', '3', '4', '5', '6' } }", '"A" has 6 directions')
    t.contains(complaint "{ event = 'A', duration = 'long' }", 'Lua/Theater.lua: entry "A": a duration must be')
    t.contains(complaint "{ event = 'A', subcategories = { 1, 2 } }", 'Lua/Theater.lua: entry "A": a modifier must')
    for _, field in ipairs { "entries", "categories", "encounters" } do
        t.contains(complaint("{ title = 'Acts', " .. field .. " = 3 }"),
            'Lua/Theater.lua: the ' .. field .. ' of "Acts" must be a table')
    end
    t.equal(view(with_entry("{ title = 'Lost' }", ""), "5").error.file, "Lua/Theater.lua")
    local missing = with_entry("{ event = 'FLY' }", "")
    t.contains(t.call("theater", missing, "--list").err, 'there is no animation "FLY"')
    t.equal(t.call("theater", missing, "--list", "--strict").status, 1)
    t.equal(view(missing, "z z 5").status, 0)
    local broken = view(t.mod { files = { ["Lua/Cutscenes/a.lua"] = "Wait(0)\nShowActor 'nobody'" } }, "z z 5")
    t.equal({ broken.status, broken.error.file, broken.error.line }, { 1, "Lua/Cutscenes/a.lua", 2 })
end)

t.test("a fault in a script's own entry is reported at the line that stitches it", function()
    local nested = "{ event = 'A', subcategories = { { duration = -1 } } }"
    for _, entry in ipairs { "{}", "{ event = 'A', appends = { 1 } }", nested } do
        local mod = t.mod { encounter = "require 'dive'", files = {
            ["Lua/Libraries/dive.lua"] = "local theater = require 'understudy.theater'\ntheater.stitch " .. entry,
        } }
        local fault = t.report(mod).error
        t.equal({ fault.file, fault.line }, { "Lua/Libraries/dive.lua", 2 })
    end
end)

t.test("a damaged image does not end the viewer", function()
    local mod = t.mod { files = { ["Sprites/a1.png"] = "not a picture", ["Sprites/a2.png"] = "nor this" } }
    t.equal(view(mod, "z z 5").status, 0)
    local done = t.call("theater", mod, "--contact-sheet", t.path "sheet.png")
    t.contains(done.err, "a1.png")
end)

t.test("a contact sheet needs no display, and grows with the mod", function()
    local function height_of(mod)
        local command = t.quote(t.program, "theater", mod, "--contact-sheet", t.path "s.png")
        t.equal(t.shell("env -u DISPLAY " .. command).status, 0)
        return select(2, png_size(t.path "s.png"))
    end
    assert(height_of(EXAMPLE) > 3 * height_of(with_sprites("a1,a2", {})))
    t.equal(t.call("theater", EXAMPLE, "--contact-sheet", t.path "absent/s.png").status, 1)
end)

t.test("the window, a headless run and a replay of either agree", function()
    local input = script "z z d z"
    local function run(prefix, ...)
        return report_of(t.shell(prefix .. t.quote(t.program, "theater", EXAMPLE, "--json", ...)))
    end
    local shown = run("", "--input", input, "--frames", 20, "--seed", 0, "--record", t.path "r")
    local unseen = run("env -u DISPLAY ", "--input", input, "--frames", 20, "--screenshot", t.path "s.png")
    t.equal({ shown.status, shown.enemies }, { 0, unseen.enemies })
    t.equal({ png_size(t.path "s.png") }, { 640, 480 })
    t.equal(run("", "--headless", "--replay", t.path "r").digest, shown.digest)
end)

t.test("random keys break nothing in the example's viewer", function()
    for seed = 1, 3 do
        t.equal(t.call("theater", EXAMPLE, "--headless", "--bot", "random", "--seed", seed).status, 0)
    end
    t.equal(t.call("theater", EXAMPLE, "--list", "--strict").err, "")
end)

t.test("the example can be won by coaching, and every cutscene in its catalogue plays through", function()
    local input, frames = script "170 z z z z 20 r z z r z 10 z z z 400 z z 90 z 30 z 600 r r z z 10"
    local report = t.report(EXAMPLE, "--input", input, "--frames", frames, "--invincible", "--strict")
    t.equal({ report.outcome, report.waves_seen, report.warnings }, { "won", { "shoal" }, {} })
    for _, keys in ipairs { "z", "d z", "d d z", "r z", "r d z" } do
        t.equal(view(EXAMPLE, "d z " .. keys .. " 500 z z z z 500").status, 0)
    end
end)

t.test("the manual's examples run", function()
    local function examples(page)
        local blocks = {}
        for block in t.read(page):gmatch "```lua\n(.-)```" do
            blocks[#blocks + 1] = block
        end
        return unpack(blocks)
    end
    local frog, sparks = examples "docs/lualib.md"
    local hopping = with_sprites("frog/1,frog/2,frog/crouch,frog/leap", { encounter = frog })
    t.equal(t.report(hopping, "--frames", 40).debug, { "hop is over" })
    local falling = with_sprites("bullet", { wave = sparks, encounter = "wavetimer = 9" })
    t.equal(t.report(falling, "--wave", "wave", "--frames", 90).debug, { "spark 1 is out", "spark 2 is out" })

    local cutscene, battle, catalogue, dive = examples "docs/theater.md"
    local files = { ["Lua/Cutscenes/tea.lua"] = cutscene, ["Lua/Theater.lua"] = catalogue }
    local mod = t.mod { encounter = dive .. battle, files = files }
    local report = t.report(mod, "--input", (script "z z z"), "--frames", 90)
    t.equal(report.debug, { "DIVE_FAST", "DIVE_FAST_LOOP", "DIVE_FAST_END", "the end" })
    t.equal(report.state, "ACTIONSELECT")
    t.equal(#names_in(mod), 4)
end)

t.test("the world's workload updates every object on every frame", function()
    t.contains(t.report("bench/world", "--encounter", 1000, "--frames", 100).debug[1], "100000 updates")
end)
