-- `understudy debug`, and locals in tests and in the window.
local t = require "harness"
local Client = require "debug_client"

local ENCOUNTER, MONSTER, WAVE = "/Lua/Encounters/encounter.lua", "/Lua/Monsters/moth.lua", "/Lua/Waves/wave.lua"

-- The harness's own settings are on line 1, so each of these lines has its number in this text.
local COUNTING = [[--
local STEP, unused = 2, "spare"
local total, box = 0, CreateSprite("ut-heart")
local function add(amount, ...)
    local before = total
    total = before + amount
    return total
end

function Update()
    local frame = Time.frameCount
    add(STEP, "extra")
    local greeting = enemies[1].Call("Greet", total)
    box.MoveTo(total, math.random(400))
end
local later = {1, "two", x = {}, [true] = box}]]

local GREETING = [[--
local visits = 0
function Greet(number)
    visits = visits + 1
    return "hello " .. number
end]]

local function counting_mod()
    return t.mod { encounter = COUNTING, monster = GREETING }
end

Client.test("a breakpoint shows the mod's frames and each one's variables", function(editor)
    local mod = counting_mod()
    local placed = editor:break_at(mod .. ENCOUNTER, 6, 9, 99)
    t.equal({ placed[1].line, placed[2].line, placed[3].verified }, { 6, 10, false })
    editor:break_at(mod .. ENCOUNTER, 6)
    editor:launch(mod)
    t.equal(editor:halt(), "breakpoint encounter.lua:6")
    t.equal(editor:go "continue", "breakpoint encounter.lua:6")
    t.equal(editor:stack(), { "add encounter.lua:6", "Update encounter.lua:12" })
    t.equal(editor:variables(1, "Locals"), { amount = "2", before = "2", ["..."] = '{"extra"}' })
    local upvalues = editor:variables(1, "Upvalues")
    t.equal({ upvalues.total, upvalues.unused, upvalues.later }, { "2", '"spare"' })
    t.contains(upvalues.box, 'sprite {spritename = "ut-heart", x = 2, y = ')
    t.equal(editor:variables(1, "Upvalues", "box").layer, '"BelowArena"')
    t.equal(editor:evaluate("frame - Time.frameCount", "hover", 2), "0")
    local globals = editor:variables(1, "Globals")
    t.equal({ globals.nextwaves, globals.Update, globals.CreateSprite, globals.Player },
        { '{"wave"}', "function Update (Lua/Encounters/encounter.lua:10)" })
    t.equal(editor:variables(1, "Engine", "Player").hp, "20")
    t.equal(editor:parts(select(2, editor:evaluate "{7, [2.5] = box.x, ['a b'] = 'é\\n'}")),
        { ["[1]"] = "7", ["[2.5]"] = "2", ['["a b"]'] = '"é\\n"' })
    t.contains(editor:try("evaluate", { expression = "nothing.x" }).message, "attempt to index a nil value")
end)

Client.test("steps go in, over and out, also across Call", function(editor)
    local mod = counting_mod()
    editor:break_at(mod .. ENCOUNTER, 11)
    editor:launch(mod)
    editor:halt()
    editor:break_at(mod .. ENCOUNTER)
    for _, step in ipairs {
        "next encounter.lua:12", "stepIn encounter.lua:5", "stepOut encounter.lua:13", "stepIn moth.lua:4",
        "stepBack encounter.lua:13", "stepIn moth.lua:4", "next moth.lua:5", "next encounter.lua:14",
        "stepBack encounter.lua:13", "stepBack encounter.lua:12", "stepOut encounter.lua:11",
        "stepBack encounter.lua:14", "stepBack encounter.lua:13", "stepIn moth.lua:4",
    } do
        local command, place = step:match "(%S+) (.*)"
        t.equal({ command, editor:go(command) }, { command, "step " .. place })
    end
    t.equal(editor:stack(), { "Greet moth.lua:4", "Update encounter.lua:13" })
    t.equal({ editor:evaluate "name, visits", (editor:evaluate("name, total", "watch", 2)) }, { '"Moth", 0', "nil, 2" })
end)

Client.test("a step over a yield stays with its coroutine", function(editor)
    local mod = t.mod { encounter = [[--
        local function wait(frames) for _ = 1, frames do coroutine.yield() end end
        local scene = coroutine.create(function()
            local began = Time.frameCount
            wait(3)
            DEBUG(Time.frameCount - began)
        end)
        function Update()
            coroutine.resume(scene)
            ticks = (ticks or 0) + 1
        end]] }
    editor:break_at(mod .. ENCOUNTER, 9)
    editor:launch(mod)
    editor:halt()
    editor:break_at(mod .. ENCOUNTER)
    t.equal(editor:go "stepIn", "step encounter.lua:4")
    t.equal(editor:stack(), { "(function) encounter.lua:4", "Update encounter.lua:9" })
    t.equal(editor:go "stepBack", "step encounter.lua:9")
    editor:go "stepIn"
    editor:go "next"
    t.equal({ editor:go "next", (editor:evaluate "ticks") }, { "step encounter.lua:6", "3" })
    t.equal({ editor:go "stepBack", (editor:evaluate "ticks") }, { "step encounter.lua:5", "nil" })
    editor:go "next"
    t.equal(editor:go "next", "step encounter.lua:10")
    t.equal(editor.output, "3\n")
end)

Client.test("conditions and log messages, and going back through them", function(editor)
    local mod = counting_mod()
    editor:break_at(mod .. MONSTER, { line = 5, condition = "visits % 300 == 0" },
        { line = 4, condition = "number < 5", logMessage = "{name} got {number} and {{visits}} {oops.x}" })
    editor:launch(mod, { frames = 700 })
    t.equal(editor:halt(), "breakpoint moth.lua:5")
    t.equal({ editor:go "continue", (editor:evaluate "visits") }, { "breakpoint moth.lua:5", "600" })
    t.equal({ editor:go "reverseContinue", (editor:evaluate "visits") }, { "breakpoint moth.lua:5", "300" })
    local oops = " <attempt to index a nil value ('oops')>\n"
    t.equal(editor.output, "Moth got 2 and {0}" .. oops .. "Moth got 4 and {1}" .. oops)
    t.equal(editor:go "reverseContinue", "entry encounter.lua:1")
    t.equal(editor:go "stepBack", "entry encounter.lua:1")
    editor:break_at(mod .. MONSTER, { line = 5, condition = "visits +" })
    t.equal(editor:go "continue", "breakpoint moth.lua:5")
    t.contains(editor.output, "the condition visits + failed")
end)

Client.test("looking and going back change nothing", function(editor)
    local mod = t.mod { encounter = COUNTING, monster = GREETING, wave = [[--
        local sly = setmetatable({}, { __index = function() return math.random() end })
        function Update()
            local bullet = CreateProjectile("ut-heart", math.random(60), 40)
            bullet["label"] = tostring({})
            Player.name = bullet["label"]:sub(-6)
        end]] }
    local meddling = "math.random(), tostring({}), Player.Hurt(1), CreateSprite('ut-heart'), SetAlMightyGlobal('a', 1)"
    editor:break_at(mod .. WAVE, { line = 4, condition = "sly.x > 2" }, { line = 5, logMessage = "{math.random()}" },
        { line = 6, condition = "Time.frameCount % 20 == 0" })
    editor:launch(mod, { bot = "dodge", seed = 7, frames = 400 })
    t.equal(editor:halt(), "breakpoint wave.lua:6")
    t.contains(editor:variables(1, "Locals", "bullet")['["label"]'], '"table: ')
    editor:variables(1, "Locals", "bullet", "sprite", "shader")
    editor:evaluate(meddling)
    editor:evaluate("Encounter.Call('Update') DEBUG('unseen')", "hover")
    t.contains(editor:try("evaluate", { expression = "Player.Hurt(2) error('no')", context = "repl" }).message, "no")
    editor:go "continue"
    t.equal(editor:go "reverseContinue", "breakpoint wave.lua:6")
    editor:go "stepBack"
    editor:break_at(mod .. WAVE)
    t.equal(editor:go "continue", "exited 0")
    t.equal(editor:digest(), t.report(mod, "--bot", "dodge", "--seed", 7, "--frames", 400).digest)
    t.equal(editor.output:find "unseen", nil)
end)

-- A log message that only reads is not undone, so no property may do anything when it is read.
Client.test("reading every property of every object changes nothing", function(editor)
    local mod = t.mod { encounter = [[--
        function EncounterStarting()
            text, gone = CreateText({ "a" }, { 0, 0 }, 99), CreateText({ "b" }, { 0, 0 }, 99)
            bullet, bar = CreateProjectile("ut-heart", 0, 90), CreateBar(0, 0, 10)
            gone.DestroyText()
        end
        function Update()
            bullet.Move(1, 0)
        end]] }
    local objects = "text gone gone.x bullet bullet.sprite bullet.sprite.shader bar enemies[1] Player Arena Audio "
        .. "NewAudio Input Inventory Misc Misc.ScreenShader Time UI UI.root UI.maintext"
    editor:break_at(mod .. ENCOUNTER, { line = 8, logMessage = (objects:gsub("%S+", "{%0}")) })
    editor:launch(mod, { frames = 5 })
    t.equal(editor:halt(), "exited 0")
    t.contains(editor.output, "projectile {x = 4, y = 90")
    t.equal(editor:digest(), t.report(mod, "--frames", 5).digest)
end)

Client.test("a change lasts, and is replayed, until a step back passes it", function(editor)
    local mod = counting_mod()
    editor:break_at(mod .. ENCOUNTER, { line = 6, condition = "before == 4" })
    editor:launch(mod, { frames = 600 })
    editor:halt()
    t.equal(editor:set(editor:reference(1, "Locals"), "amount", "amount * 50"), "100")
    editor:set(editor:reference(1, "Upvalues"), "STEP", "1")
    editor:set(editor:reference(1, "Upvalues", "box"), "alpha", "0.5")
    editor:set(editor:reference(1, "Globals", "arenasize"), "[2]", "77")
    editor:evaluate("before, unused, fresh = 1000, nil, 'new'", "repl")
    t.equal(editor:parts(select(2, editor:evaluate("CreateSprite('ut-heart')", "repl"))).x, "320")
    editor:break_at(mod .. ENCOUNTER, { line = 13, condition = "total == 1400" })
    t.equal(editor:go "continue", "breakpoint encounter.lua:13")
    editor:break_at(mod .. ENCOUNTER, 7)
    editor:go "reverseContinue"
    editor:break_at(mod .. ENCOUNTER, { line = 7, condition = "amount == 100" })
    editor:go "reverseContinue"
    local all = "total, STEP, box.alpha, arenasize[2], unused, fresh"
    t.equal(editor:evaluate(all), '1100, 1, 0.5, 77, nil, "new"')
    editor:go "stepBack"
    editor:go "stepBack"
    editor:break_at(mod .. ENCOUNTER, { line = 13, condition = "total == 1000" })
    editor:go "continue"
    t.equal(editor:go "stepBack", "step encounter.lua:12")
    t.equal(editor:evaluate(all), '998, 2, 1, 130, "spare", nil')
    editor:break_at(mod .. ENCOUNTER)
    editor:go "continue"
    t.equal(editor:digest(), t.report(mod, "--frames", 600).digest)
end)

Client.test("an error stops with its variables, and can be stepped back from and mended", function(editor)
    local mod = t.mod { encounter = [[--
        local function name_of(thing) return thing.name end
        local scene = coroutine.wrap(function()
            local cast = { name = "Moth" }
            pcall(error, "caught")
            local line = name_of(cast) .. cast.role
            DEBUG(line)
            coroutine.yield()
        end)
        function Update() scene() end]] }
    editor:launch(mod, { frames = 1 })
    t.equal(editor:halt(), "exception encounter.lua:6")
    t.contains(editor:request("exceptionInfo", { threadId = 1 }).description, "concatenate")
    t.equal(editor:variables(1, "Locals"), { cast = '{name = "Moth"}' })
    t.equal(editor:evaluate("name_of(cast)", "repl"), '"Moth"')
    t.contains(editor:try("evaluate", { expression = "cast.role = 1", context = "repl" }).message, "step back")
    t.equal(editor:go "stepBack", "step encounter.lua:6")
    t.equal(editor:go "continue", "exception encounter.lua:6")
    editor:go "stepBack"
    editor:evaluate("cast.role = '!'", "repl")
    t.equal(editor:go "continue", "exited 0")
    t.contains(editor.output, "Moth!\n")
end)

Client.test("an error that no script raised stops too", function(editor)
    editor:launch(t.mod { encounter = "nextwaves = {'nope'}" }, { bot = "fight" })
    t.equal(editor:halt(), "exception encounter.lua:1")
    t.contains(editor.event.text, 'there is no wave "nope"')
    t.equal(editor:variables(1, "Globals").nextwaves, '{"nope"}')
    t.equal(editor:go "continue", "exited 1")
end)

Client.test("errors can be left to end the battle", function(editor)
    editor:request("setExceptionBreakpoints", { filters = {} })
    editor:launch(t.mod { encounter = "\nerror('\\27[31mbroken')" })
    t.equal(editor:halt(), "exited 1")
    t.contains(editor.output, "Lua/Encounters/encounter.lua:2: ")
    t.equal(editor.output:find "\27", nil)
end)

Client.test("a stack overflow can be looked at", function(editor)
    editor:launch(t.mod { encounter = "\nlocal function dive(n) return 1 + dive(n + 1) end dive(1)" })
    t.contains(editor:halt(), "exception encounter.lua:2")
    t.equal(editor:evaluate "wavetimer", "1")
end)

Client.test("a request is answered after a step back from a stack overflow", function(editor)
    editor:launch(t.mod { encounter = "local function dive(n)\nreturn 1 + dive(n + 1) end dive(1)" })
    editor:halt()
    editor:request("stepBack", { threadId = 1 })
    t.contains(editor:try("evaluate", { expression = "n", context = "watch" }).message, "too deep")
end)

Client.test("pause stops an endless loop, or between frames if no script runs", function(editor)
    local mod = t.mod { encounter = "\nfunction Spin()\nDEBUG('spinning')\nwhile not done do end\nend" }
    editor:launch(mod, { frames = 2e9, args = { "--limit", "work=1000G" } })
    t.contains(editor:try("next", { threadId = 1 }).message, "must be paused")
    t.equal(editor:go "pause", "pause :0")
    editor:evaluate("Update = Spin", "repl")
    editor:request("continue", { threadId = 1 })
    editor:wait("the loop", function() return editor.output:find "spinning" end)
    t.equal(editor:go "pause", "pause encounter.lua:4")
    t.equal(editor:go "stepBack", "step encounter.lua:4")
    editor:request("continue", { threadId = 1 })
end)

Client.test("the time limit ends a look that never would, and does not count it", function(editor)
    local mod = t.mod { encounter = "\nfor _ = 1, 2e6 do end\nhalfway = true\nfor _ = 1, 2e6 do end" }
    editor:break_at(mod .. ENCOUNTER, 3)
    editor:launch(mod, { frames = 1, args = { "--limit", "work=1000G", "--limit", "time=1" } })
    editor:halt()
    t.contains(editor:try("evaluate", { expression = "while true do end", context = "watch" }).message, "time=")
    t.equal(editor:go "continue", "exited 0")
end)

Client.test("a file with more locals than LuaJIT allows shows them all", function(editor)
    local lines = {}
    for i = 1, 250 do lines[i] = ("local v%d = %d"):format(i, i) end
    local mod = t.mod { encounter = table.concat(lines, " ") .. [[--
        function Update()
            local own = {}
            for i = 1, 1500 do own[i] = i end
            local next_one = v250
        end]] }
    editor:break_at(mod .. ENCOUNTER, 5)
    editor:launch(mod)
    editor:halt()
    t.equal(editor:variables(1, "Locals").next_one, nil)
    t.equal(editor:variables(1, "Locals", "own", "(more)")["[1500]"], "1500")
    editor:evaluate("v250 = v1 + v7", "repl")
    t.equal(editor:variables(1, "Upvalues").v250, "8")
end)

Client.test("bad requests are refused with the reason", function(editor)
    local mod = t.mod { files = { ["Lua/broken.lua"] = "\nif then" } }
    for reason, arguments in pairs {
        ['launch needs "mod"'] = {},
        ["/nowhere"] = { mod = t.path "nowhere" },
        ['no encounter "nope"'] = { mod = mod, encounter = "nope", headless = true },
        ["--frames needs a whole number"] = { mod = mod, frames = 1.5 },
        ['"headless" must be true or false'] = { mod = mod, headless = "yes" },
        ['"args" must be a list'] = { mod = mod, args = "--watch" },
        ["--json cannot"] = { mod = mod, args = { "--json" } },
    } do
        t.contains(editor:try("launch", arguments).message, reason)
    end
    t.contains(editor:try("evaluate", { expression = "1" }).message, "no battle is running")
    t.contains(editor:try("dance").message, 'no request "dance"')
    t.contains(editor:break_at(mod .. "/Lua/broken.lua", 1)[1].message, "broken.lua:2:")
    t.contains(editor:break_at(mod .. "/Lua/gone.lua", 1)[1].message, "no such file")
    editor:send_text "{"
    editor:launch(mod, { stopOnEntry = true })
    t.equal(editor:halt(), "entry encounter.lua:1")
    t.contains(editor:try("variables", { variablesReference = 1e99 }).message, "from before")
    t.contains(editor:try("launch", { mod = mod }).message, "already")
end)

Client.test("a replay of a zipped mod is debugged, and its source shown", function(editor)
    local mod, zip, replay = counting_mod(), t.path "moth.zip", t.path "moth.replay"
    t.equal(t.call("pack", mod, "-o", zip).status, 0)
    local report = t.report(zip, "--frames", 100, "--bot", "random", "--record", replay)
    editor:launch(zip, { replay = replay, stopOnEntry = true })
    editor:halt()
    local source = editor:request("stackTrace", { threadId = 1 }).stackFrames[1].source
    t.contains(editor:request("source", { sourceReference = source.sourceReference }).content, "local STEP")
    t.equal(editor:go "continue", "exited 0")
    t.equal(editor:digest(), report.digest)
end)

Client.test("in the window, a stop keeps drawing, and ends if the window is closed", function(editor)
    if not os.getenv "DISPLAY" or t.is_windows then t.skip "no display" end
    local author, mod = require "author_window", counting_mod()
    editor:break_at(mod .. ENCOUNTER, { line = 12, condition = "total == 10" })
    editor:launch(mod, { headless = false, seed = 3, args = { "--renderer", "software" } })
    editor:halt()
    local id = t.wait("the window", function()
        return t.shell("xdotool search --onlyvisible --name Moth").out:match "%d+"
    end)
    local function see(color)
        t.wait(color, function()
            t.shell(("xwd -silent -nobdrs -id %s | convert xwd:- png24:%s"):format(id, t.path "seen.png"))
            return author.pixel(t.path "seen.png", 600, 20) == color
        end)
    end
    editor:evaluate("local s = CreateSprite('px', 'Top') s.Scale(640, 480) s.color = {0, 1, 0}", "repl")
    see "00FF00"
    t.equal(editor:go "stepBack", "step encounter.lua:11")
    see "000000"
    editor:break_at(mod .. ENCOUNTER, { line = 12, condition = "total == 20" })
    t.equal(editor:go "continue", "breakpoint encounter.lua:12")
    author.click_close { id = id }
    t.equal(editor:halt(), "exited 0")
end)

t.test("a test reads locals, and an object's properties", function()
    local mod = t.mod { encounter = COUNTING, monster = GREETING, files = { ["Tests/locals_test.lua"] = [[
        test("locals", function(battle)
            battle:step(3)
            expect.equal({ battle:get("total"), battle:get("unused"), battle:get("visits", "Moth") }, { 6, "spare", 3 })
            expect.equal(battle:get("box"), "<LuaSpriteController>")
            expect.equal(battle:inspect("later")[true].x, 6)
            expect.equal(battle:inspect("Player").sprite, "<LuaSpriteController>")
        end)]] } }
    local done = t.call("test", mod)
    assert(done.status == 0, done.out .. done.err)
end)

t.test("a test reads the locals of a file that returned early", function()
    local done = t.call("test", t.mod {
        encounter = "local early = 4 if not hard then return end local late = 1",
        files = { ["Tests/locals_test.lua"] = "test('early', function(b) expect.equal(b:get('early'), 4) end)" },
    })
    assert(done.status == 0, done.out .. done.err)
end)

t.test("the console and the error screen know locals", function()
    local author = require "author_window"
    local game = author.open(t.mod { encounter = COUNTING, monster = GREETING }, "--watch", "--start-at", 3)
    game.hear "skipped to frame 3"
    t.equal(game.ask "total, unused", "6  spare")
    t.contains(game.ask "box", 'sprite {spritename = "ut-heart", x = 6, ')
    game.press "F2"
    game.type "ST\t = nil"
    game.press("Return", "F2", "F6")
    game.hear "encounter.lua:6: "
    t.equal(game.hear "    amount = nil\n    before = 6\n[^\n]*\n    total = (%d+)", "6")
    t.equal(game.leave().status, 1)
end)
