local t = require "harness"

-- Runs `understudy test` from the test's own folder, where it leaves its results.
local function run(...)
    return t.shell(("cd %s && timeout 120 %s"):format(t.quote(t.path ""), t.quote(t.program, "test", ...)))
end

local function mod_with(tests, parts)
    parts = parts or {}
    parts.files = parts.files or {}
    parts.files["Tests/moth_test.lua"] = tests
    return t.mod(parts)
end

local function passes(tests, parts, ...)
    local done = run(mod_with(tests, parts), ...)
    t.equal({ done.status, done.err }, { 0, "" })
    return done
end

local function fails(tests, parts, ...)
    local done = run(mod_with(tests, parts), ...)
    t.equal(done.status, 1)
    return done
end

local function artefact(done, kind)
    return t.path(assert(done.err:match(kind .. ": ([^\n]+)"), done.err))
end

local function names(done)
    local found = {}
    for name in done.out:gmatch "ok +[^:]+: ([^\n]+)" do found[#found + 1] = name end
    return found
end

local FIVE = "for i = 1, 5 do test('number ' .. i, function() end) end"

t.test("every example mod passes its tests", function()
    local done = t.shell(t.quote(t.program, "test", "--output", t.path "results") .. " mods/*")
    t.equal({ done.status, done.err }, { 0, "" })
    t.contains(done.out, "OpeningNight/Tests/play_test.lua: the curtain rises")
end)

t.test("options come before or after the function, and each battle is fresh", function()
    passes([[
        local rolls = { [1] = true }
        test("after", function(battle)
            expect.equal(battle:debug(), { "3 kept Once" })
            expect.equal({ battle:saves().real.said, battle:saves().almighty }, { "kept", { wins = 4 } })
            rolls[1] = nil
        end, { encounter = "second", saves = { almighty = { wins = 3 }, real = { said = "kept" },
                                               files = { ["diary.txt"] = "Once" } } })
        test("before", { encounter = "encounter", seed = 7 }, function(battle)
            expect.equal(battle:saves().almighty, {})
            expect.equal(battle:frame(), 0)
            assert(rolls[1])
        end)]], { files = { ["Lua/Encounters/second.lua"] = [[
        enemies, enemypositions = { "moth" }, { { 0, 0 } }
        function EncounterStarting()
            local diary = Misc.OpenFile("diary.txt", "r").ReadLine(1)
            DEBUG(GetAlMightyGlobal("wins") .. " " .. GetRealGlobal("said") .. " " .. diary)
            SetAlMightyGlobal("wins", 4)
        end]] } }, "--jobs", 1)
end)

t.test("a seed gives the battle that run gives", function()
    local parts = { encounter = "DEBUG(math.random(1000000))" }
    local roll = t.report(t.mod(parts), "--seed", 7, "--frames", 0).debug[1]
    local check = ("function(battle) expect.equal(battle:debug(), { '%s' }) end"):format(roll)
    passes("test('x', { seed = 7 }, " .. check .. ")", parts)
    passes("test('x', " .. check .. ")", parts, "--seed", 7)
    fails("test('x', " .. check .. ")", parts)
end)

t.test("--data-dir is read and left alone", function()
    local parts = { encounter = "SetAlMightyGlobal('runs', (GetAlMightyGlobal('runs') or 0) + 1)" }
    t.report(t.mod(parts), "--frames", 1, "--data-dir", t.path "kept")
    for _ = 1, 2 do
        passes("test('x', function(battle) expect.equal(battle:saves().almighty.runs, 2) end)", parts,
            "--data-dir", t.path "kept")
    end
end)

t.test("keys are pressed, held and released", function()
    passes([[test("x", function(battle)
        battle:press("Menu")
        battle:press("C")
        battle:step()
        battle:hold("Menu")
        battle:step(2)
        battle:release("Menu")
        battle:step(2)
        expect.equal(battle:get("seen"), { 1, -1, 1, -1, 1, 2, -1, 0 })
    end)]], { encounter = "seen = {} function Update() table.insert(seen, Input.Menu) end" })
end)

t.test("choose reaches every entry from wherever the cursor is, across pages", function()
    passes([[for from = 1, 7 do for to = 1, 7 do
        test(from .. " to " .. to, function(battle)
            battle:choose("item")
            for move = 1, from - 1 do battle:press(move % 2 == 1 and "Down" or "Right") end
            battle:choose("Pie" .. to)
            expect.equal(battle:debug(), { "PIE" .. to })
        end)
    end end]], { encounter = [[
        function EncounterStarting()
            for i = 1, 7 do Inventory.AddCustomItems({ "Pie" .. i }, { 0 }) Inventory.AddItem("Pie" .. i) end
        end
        function HandleItem(item) DEBUG(item) end]] })
end)

t.test("a turn can be played and read", function()
    passes([[test("x", function(battle)
        expect.equal(battle:menu(), { "FIGHT", "ACT", "ITEM", "MERCY" })
        battle:choose("ACT", 1)
        expect.equal(battle:menu(), { "Check", "Wave" })
        battle:choose("wave")
        battle:wait_for(function(b) return b:text():find("It waves back.", 1, true) end)
        expect.lacks(battle:text(), "color")
        battle:skip_to("DEFENDING")
        expect.equal(battle:wait_for("actionselect"), 60)
        expect.equal(battle:waves(), { "wave" })
        battle:play(3600)
        expect.equal(battle:outcome(), "won")
        expect.equal(battle:enemies()[1].isactive, false)
    end)]], { monster = "function HandleCustomCommand() BattleDialog('It [color:ff0000]waves back.') end" })
end)

t.test("a wave can be started and read", function()
    passes([[test("x", function(battle)
        battle:start_wave("rain")
        battle:step(30)
        local drop = battle:bullets()[1]
        expect.equal({ #battle:bullets(), drop.name, drop.absx, drop.absy, drop.x }, { 1, "ut-heart", 20, 40, -300 })
        expect.equal(battle:get("updates", "rain"), 30)
        local dots = battle:sprites("px")
        expect.equal({ dots[#dots].absx, dots[#dots].visible }, { 320, false })
        expect.equal(battle:sounds("sound"), { "success" })
        expect.contains(battle:warnings()[1], "nowhere")
        expect.equal(battle:arena().width, 155)
        expect.equal(battle:player().hp, 20)
        expect.equal(battle:run("updates + 1", "wave"), "31")
    end)]], { files = { ["Lua/Waves/rain.lua"] = [[
        updates = 0
        CreateProjectileAbs("ut-heart", 20, 40)
        CreateProjectile("ut-heart", 50, 50).Remove()
        CreateSprite("px", "Top").alpha = 0
        Audio.PlaySound("success")
        Audio.LoadFile("nowhere")
        function Update() updates = updates + 1 end]] } })
end)

t.test("variables are deep copies, in order", function()
    passes([[test("x", function(battle)
        local bag = battle:get("bag")
        local keys = {}
        for key in pairs(bag) do keys[#keys + 1] = key end
        expect.equal(keys, { "zebra", "apple", "use", "soul", 7, "self" })
        expect.equal(bag.apple, { 1, { deep = { deeper = { "é😀", false } } } })
        expect.equal({ bag.use, bag.soul }, { "<function>", "<LuaSpriteController>" })
        assert(bag.self == bag)
        bag.zebra = 2
        expect.equal(battle:get("bag").zebra, 1)
        expect.equal({ battle:get("hp", 1), battle:get("hp", "moth"), battle:get("hp", "Moth") }, { 30, 30, 30 })
        expect.equal(battle:get("absent"), nil)
    end)]], { encounter = [[
        bag = { zebra = 1, apple = { 1, { deep = { deeper = { "é😀", false } } } }, use = print, soul = Player.sprite }
        bag[7] = true
        bag.self = bag]] })
end)

t.test("a test has the dialect and the mod's libraries, and nothing of the host", function()
    passes([[test("x", function()
        assert(1 != 2 and require("maths").double(2) == 4 and require("helper") == "beside")
        expect.equal({ io, jit, ffi, os.execute, Player, CreateSprite }, {})
        expect.fails(function() require "ffi" end)
        expect.fails(function() require "testing.lua.native" end)
        expect.fails(function() require "../../outside" end)
    end)]], { files = {
        ["Lua/Libraries/maths.lua"] = "return { double = function(n) return 2 * n end }",
        ["Tests/helper.lua"] = "return 'beside'",
        ["../outside.lua"] = "return 1",
    } })
end)

t.test("what a test prints is shown before its verdict", function()
    t.contains(passes("test('x', function() print('hp', 20, '\\27') end)").out, "print   hp\t20\t\\x1B\nok ")
end)

t.test("each mistake is explained at its line", function()
    local mistakes = {
        { "assert(false, 'no good')", "no good" },
        { "error('')", "" },
        { "expect.equal({ a = { 1, 2 } }, { a = { 1, 3 } }, 'list')", "list: wanted {a = {1, 3}}, got {a = {1, 2}}\n"
            .. "    at .a[2]: wanted 3, got 2" },
        { "expect.equal({ 1, 2 }, { 1 })", "wanted {1}, got {1, 2}" },
        { "expect.not_equal({}, {})", "wanted anything but {}, got {}" },
        { "expect.near(1, 2, 0.5)", "wanted 2 give or take 0.5, got 1" },
        { "expect.at_least(1, 2)", "wanted at least 2, got 1" },
        { "expect.at_most(nil, 2)", "wanted at most 2, got nil" },
        { "expect.contains('abc', '.')", 'wanted something containing ".", got "abc"' },
        { "expect.lacks({ 'a' }, 'a')", 'wanted something without "a", got {"a"}' },
        { "expect.fails(function() end)", "wanted an error, got none" },
        { "battle:stpe()", 'cannot access field stpe of userdata<Battle>; the nearest name is "step"' },
        { "battle:step(0 / 0)", "step: `frames` must be integer (not negative), but is NaN" },
        { "battle:press()", "press: `key` must be string, but is nil" },
        { "battle:hold('Enter')", '"Enter" is neither a keybind nor a key; the nearest name is "Return"' },
        { "battle:hold('Confrim')", '"Confrim" is neither a keybind nor a key; the nearest name is "Confirm"' },
        { "battle:wait_for('DEFENDING', 5)", "waited 5 frames for DEFENDING, but the state is ACTIONSELECT\n" },
        { "battle:wait_for('DEFEND', 1)", "waited 1 frame for DEFEND, but the state is ACTIONSELECT; there is no" },
        { "battle:wait_for(function() battle:step() end)", "step cannot be called from a condition" },
        { "battle:wait_for(function() error('inside') end)", "inside" },
        { "battle:choose('RUN')", 'the menu has no entry "RUN"; it has "FIGHT", "ACT", "ITEM", "MERCY"' },
        { "battle:get('hp', 2)", "there is no monster 2; the battle has 1" },
        { "battle:run('error(\"typed\")')", "the code failed: typed" },
        { "battle:expect_screenshot('../x')", '"../x" will not do for a screenshot' },
        { "test('inner', type)", "a test cannot be declared inside another" },
        { "while true do pcall(battle.state, battle) end", "the script passed the work limit" },
        { "while true do pcall(battle.step, battle) end", "the test passed its limit of 500 frames" },
    }
    local lines = {}
    for i, mistake in ipairs(mistakes) do lines[i] = ("test('x', function(battle) %s end)"):format(mistake[1]) end
    local done = fails(table.concat(lines, "\n"), nil, "--frames", 500, "--limit", "work=1M")
    for i, mistake in ipairs(mistakes) do t.contains(done.err, ("Tests/moth_test.lua:%d: %s"):format(i, mistake[2])) end
    t.contains(done.out, ("0 passed, %d failed"):format(#mistakes))
end)

t.test("bad options and files fail without stopping the rest", function()
    local done = fails([[test("a", { sede = 1 }, type)
        test("b", { encounter = "encountr" }, type)
        test("c", { saves = { real = { list = {} } } }, type)
        test("d", type)]], { files = { ["Tests/broken_test.lua"] = "\nlocal = 1" } })
    t.contains(done.err, [[moth_test.lua:1: the test's options: there is no `sede`; the nearest name is "seed"]])
    t.contains(done.err, 'the nearest name is "encounter"')
    t.contains(done.err, "moth_test.lua:3: saves.real.list must be a number, a string or a boolean")
    t.contains(done.err, "Tests/broken_test.lua:2:")
    t.equal(names(done), { "d" })
end)

t.test("a failure leaves its screen, and a replay that reaches it", function()
    local mod = mod_with [[test("x", { seed = 9, saves = { real = { a = 1 } } }, function(battle)
        battle:run("Player.hp = 7")
        battle:start_wave("wave")
        battle:hold("Left")
        battle:step(20)
        assert(false)
    end)]]
    local done = run(mod)
    t.contains(done.out, "x (Tests/moth_test.lua:6, frame 20, seed 9)")
    local report = t.report(mod, "--replay", artefact(done, "replay"), "--screenshot", t.path "again.png")
    t.equal({ report.status, report.frames, report.player.hp, report.player.x }, { 0, 20, 7, 280 })
    assert(t.read(t.path "again.png") == t.read(artefact(done, "screenshot")))
    t.equal(t.call("play", mod, "--replay", artefact(done, "replay"), "--frames", 20).status, 0)

    t.write(mod .. "/Tests/moth_test.lua", "test('x', type)")
    t.equal({ run(mod).status, t.read(artefact(done, "replay")) }, { 0 })
end)

t.test("the mod's error fails the test at the mod's line, even under pcall", function()
    local done = fails("test('x', function(battle) battle:start_wave('wave') pcall(battle.step, battle, 9) end)",
        { wave = "DEBUG('a clue')\nfunction Update() error('in the wave') end" })
    t.contains(done.err, "Lua/Waves/wave.lua:2: in the wave")
    t.contains(done.err, "Tests/moth_test.lua:1: in ")
    t.contains(done.err, "frame 1, seed 0\n    DEBUG: a clue")
end)

local GOLDEN = "test('x', function(battle) battle:step() battle:expect_screenshot('start', %d) end)"

t.test("golden screenshots are written only by --update, and compared", function()
    local mod = mod_with(GOLDEN:format(0))
    t.contains(run(mod).err, "there is no Tests/golden/start.png yet")
    t.contains(run(mod, "--update").out, "updated " .. mod .. "/Tests/golden/start.png")
    t.equal(run(mod).status, 0)
    assert(not run(mod, "--update").out:find "updated")

    local encounter = mod .. "/Lua/Encounters/encounter.lua"
    t.write(encounter, t.read(encounter) .. " dot = CreateSprite('px', 'Top') dot.Scale(2, 4) dot.MoveTo(10, 400)")
    local done = run(mod)
    t.contains(done.err, "differs from Tests/golden/start.png in 8 pixels")
    t.contains(t.read(artefact(done, "difference")), "PNG")
    t.write(mod .. "/Tests/moth_test.lua", GOLDEN:format(8))
    t.equal(run(mod).status, 0)
end)

t.test("a zip is tested, but never updated", function()
    mod_with(GOLDEN:format(0), { name = "Zipped" })
    t.equal(t.shell("cd " .. t.quote(t.path "") .. " && zip -qr mod.zip Zipped").status, 0)
    local before = t.read(t.path "mod.zip")
    t.contains(run("mod.zip", "--update").err, "cannot write Tests/golden/start.png into a zip")
    assert(t.read(t.path "mod.zip") == before)
    t.equal(run("Zipped", "--update").status, 0)
    t.shell("cd " .. t.quote(t.path "") .. " && zip -qr mod.zip Zipped")
    t.equal(run("mod.zip").status, 0)
end)

t.test("--update follows no link", function()
    local mod = mod_with(GOLDEN:format(0))
    t.write(t.path "mine/start.png", "precious")
    t.shell(t.quote("ln", "-s", t.path "mine", mod .. "/Tests/golden"))
    t.contains(run(mod, "--update").err, "through a link")
    t.equal(t.read(t.path "mine/start.png"), "precious")
end)

t.test("from inside a mod, results go under Tests, and not through a link there", function()
    if t.is_windows then t.skip "Wine shows a link to a file as the file itself" end
    local mod = mod_with "test('x', error)"
    t.write(t.path "mine", "precious")
    for _, name in ipairs { "lcov.info", "Moth-Fight/moth_test/1-x.png" } do
        t.write(mod .. "/Tests/test-results/" .. name, "")
        t.shell(t.quote("ln", "-sf", t.path "mine", mod .. "/Tests/test-results/" .. name))
    end
    t.shell(("cd %s && %s"):format(t.quote(mod), t.quote(t.program, "test", ".", "--coverage")))
    t.contains(t.read(mod .. "/Tests/test-results/lcov.info"), "Lua/Monsters/moth.lua")
    t.contains(t.read(mod .. "/Tests/test-results/Moth-Fight/moth_test/1-x.png"), "PNG")
    t.equal(t.read(t.path "mine"), "precious")
end)

t.test("filters and shards choose tests, and jobs keep their order", function()
    local all = { "number 1", "number 2", "number 3", "number 4", "number 5" }
    t.equal(names(passes(FIVE, nil, "--jobs", 4)), all)
    t.equal(names(passes(FIVE, nil, "--filter", "NUMBER 3")), { "number 3" })
    t.equal(names(passes(FIVE, nil, "--shard", "1/2")), { "number 1", "number 3", "number 5" })
    t.equal(names(passes(FIVE, nil, "--shard", "2/2")), { "number 2", "number 4" })
    t.equal(names(passes(FIVE, nil, "--shard", "6/6")), {})
end)

t.test("finding no tests is a failure, and wrong usage is told apart", function()
    t.contains(fails("-- nothing").err, "has no tests")
    t.contains(fails(FIVE, nil, "--filter", "six").err, "no tests match")
    t.equal(run(mod_with(FIVE), t.mod {}).status, 1)
    for _, words in ipairs { { "--shard", "0/2" }, { "--shard", "3/2" }, { "--jobs", 0 }, { t.path "nowhere" } } do
        t.equal(run(mod_with(FIVE), unpack(words)).status, 2)
    end
    t.equal(run().status, 2)
end)

local STUCK = "test('first', type)\ntest('stuck', function() while true do end end)\ntest('last', type)"

t.test("a hang fails one test", function()
    local done = fails(STUCK .. "\ntest('slow', { frames = 2 ^ 30 }, function(b) b:step(2 ^ 30) end)", nil,
        "--limit", "work=100000G", "--timeout", 1, "--jobs", 2)
    t.contains(done.err, "Tests/moth_test.lua:2: it hung")
    t.contains(done.err, "Tests/moth_test.lua:4: the test passed the --timeout of 1 s")
    t.equal(names(done), { "first", "last" })
end)

t.test("a crash fails one test", function()
    local process = t.start("test", mod_with(STUCK), "--limit", "work=100000G", "--jobs", 1, "--output", t.path "out")
    t.wait("the first test", function() return process.out():find "first" end)
    local worker = t.read(("/proc/%d/task/%d/children"):format(process.pid, process.pid))
    -- Under Wine a child has no parent, and is known by its arguments.
    if t.is_windows then worker = t.shell("pgrep -nf " .. t.quote("[.]exe .*" .. t.path "out")).out end
    t.shell("kill -9 " .. assert(tonumber(worker)))
    local done = process.finish()
    t.contains(done.err, "Tests/moth_test.lua:2: its process crashed (" .. (t.is_windows and "exit" or "signal 9"))
    t.equal({ done.status, names(done) }, { 1, { "first", "last" } })
end)

t.test("a mod's text stays text, in JUnit and on the terminal", function()
    local done = fails([[test("<a> & \"b\" \27[31m/../é", function()
        error("]" .. "]>\0271\7" .. string.char(65535)) end)
        test("fine", type)]], nil, "--junit", "reports/junit.xml")
    local xml = t.read(t.path "reports/junit.xml")
    t.contains(xml, '<testsuites tests="2" failures="1"')
    t.contains(xml, [[name="&#60;a&#62; &#38; &#34;b&#34; \x1B[31m/../é"]])
    t.contains(xml, '<failure message="]]&#62;\\x1B1\\x07\239\191\189">Tests/moth_test.lua:2: ')
    assert(not (done.out .. done.err .. xml):find "[\27\7]")
    t.contains(artefact(done, "replay"), "test-results/Moth-Fight/moth_test/1-a-b-31m-é.replay")
end)

t.test("progress is coloured on a terminal", function()
    local line = t.quote("script", "-qec", t.quote(t.program, "test", mod_with(FIVE)), "/dev/null")
    t.contains(t.shell("unset NO_COLOR; TERM=xterm " .. line).out, "\27[1;32mok")
    local plain = t.shell("NO_COLOR=1 TERM=xterm " .. line).out
    if t.is_windows then plain = plain:gsub("\27%[%?25[lh]", "") end -- Wine's console hides its cursor to draw
    assert(plain:find "ok" and not plain:find "\27", plain)
end)

t.test("coverage adds up every test, and counts scripts that never ran", function()
    local mod = mod_with("for i = 1, 2 do test('x', function(b) b:start_wave('wave') b:step(3) end) end", {
        wave = "function Update()\n  n = 1\n  if n == 2 then\n    n = 3\n  end\nend",
        files = { ["Lua/Waves/unused.lua"] = "-- never\nx = 1" },
    })
    t.equal(run(mod, "--coverage", "lines.info", "--jobs", 2).status, 0)
    local lcov = t.read(t.path "lines.info")
    t.contains(lcov, mod .. "/Lua/Waves/wave.lua\nDA:1,2\nDA:2,6\nDA:3,6\nDA:4,0\nLF:4\nLH:3\nend_of_record\n")
    t.contains(lcov, mod .. "/Lua/Waves/unused.lua\nDA:2,0\nLF:1\nLH:0\n")
    for _, words in ipairs { { mod, "--coverage" }, { "--coverage", mod } } do
        os.remove(t.path "test-results/lcov.info")
        t.equal({ run(unpack(words)).status, t.read(t.path "test-results/lcov.info") }, { 0, lcov })
    end
end)

t.test("the manual and the editor's definitions name every method and expectation", function()
    local definitions, manual, count = t.call("api", "--tests").out, t.read "docs/testing.md", 0
    assert(loadstring(definitions))
    for name in definitions:gmatch "function (%a+[:.][%w_]+)" do
        t.contains(manual, name:lower() .. "(")
        count = count + 1
        if name:find "^expect" then passes(("test('x', function() assert(%s) end)"):format(name)) end
    end
    assert(count > 30)
end)
