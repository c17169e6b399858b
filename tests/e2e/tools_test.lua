local t = require "harness"
local author = require "author_window"

local function paused_at(frame, parts, ...)
    local game = author.open(t.mod(parts), "--json", "--start-at", frame, ...)
    game.hear("skipped to frame " .. frame)
    return game
end

t.test("stepping and rewinding move by frames and seconds", function()
    local game = paused_at(100, { encounter = author.counter(1) })
    game.press("F6", "F6", "F6")
    t.equal(game.ask "count", "103")
    game.press "shift+F6"
    game.hear "rewound to frame 102"
    game.press "Prior"
    game.hear "rewound to frame 42"
    t.equal(game.ask "count", "42")
    t.equal(game.leave().frames, 42)
end)

t.test("a restart begins again, and keeps a player's saved data", function()
    local game = author.open(t.mod { encounter = [[
        SetAlMightyGlobal("visits", (GetAlMightyGlobal "visits" or 0) + 1)
        DEBUG(GetAlMightyGlobal "visits")]] })
    game.wait_for_line "1"
    game.press "Home"
    game.wait_for_line "2"
end)

-- A loaded machine can only make the game slower, so each bound is on the side that load cannot cross.
t.test("slow motion runs fewer frames than real time would", function()
    local game = paused_at(1, { encounter = author.counter "1 if count == 16 then DEBUG 'there' State 'DONE' end" })
    local function now() return tonumber(t.shell("date +%s.%N").out) end
    local start = now()
    game.press("F7", "F7", "F5")
    t.equal(game.finish().status, 0)
    assert(now() - start > 0.9, "fifteen frames at a quarter of the speed take a second")
end)

-- Keys are read between batches of steps, so a pause comes after whole batches, unless load has cut one short.
t.test("at the top speed, steps come in batches of sixteen", function()
    local game = paused_at(1, { encounter = author.counter "1" })
    game.press("F8", "F8", "F8", "F8")
    local count, in_a_row = 1, 0
    for _ = 1, 30 do
        game.key("F5", "F5")
        local ran = tonumber(game.ask "count") - count
        count = count + ran
        if ran > 0 then in_a_row = ran % 16 == 0 and in_a_row + 1 or 0 end
        if in_a_row == 5 then return end
    end
    error "no five pauses in a row came after a multiple of 16 frames"
end)

local KEY_SPY = [[
    function Update()
        for _, key in ipairs { "F1", "F2", "F3", "F7", "F8", "F11", "Z", "Return", "Escape", "Q" } do
            if Input.GetKey(key) == 1 then DEBUG(key) end
        end
    end]]

t.test("neither shortcuts nor typing in the console reach the battle", function()
    local game = author.open(t.mod { encounter = KEY_SPY })
    game.key("F1", "F1", "F3", "F7", "F8", "F11", "F2", "z", "Return", "Escape", "q")
    game.wait_for_line "Q"
    t.equal(game.out(), "Q\n")
end)

t.test("the console reaches each script, completes names and recalls lines", function()
    local game = paused_at(5, { wave = "secret = { inner = { answer = 42 } }" }, "--wave", "wave")
    local function enter(...)
        for _, part in ipairs { ... } do
            if part:find "^<" then game.press(part:sub(2, -2)) else game.type(part) end
        end
        game.press "Return"
        return game.hear "(%a+> [^\n]*\n[^\n]*)\n"
    end
    game.press "F2"
    t.equal(enter("Pla", "<Tab>", ".maxhps", "<Tab>"), "encounter> Player.maxhpshift\n0")
    t.equal(enter("enemies[1].GetV", "<Tab>", "'hp'"), "encounter> enemies[1].GetVar'hp'\n30")
    t.contains(enter "arenasize, {7, x = {}}", "\n{155, 130}  {x = {...}, 7}")
    t.equal(enter("<shift+Tab>", "name"), "moth> name\nMoth")
    t.equal(enter("<shift+Tab>", "1+sec", "<Tab>", ".", "<Tab>", ".", "<Tab>"), "wave> 1+secret.inner.answer\n43")
    t.equal(enter("<Up>", "<Up>", "<Down>", "<Home>", "<Delete>", "8"), "wave> 8+secret.inner.answer\n50")
    t.contains(enter "nothing.x", "attempt to index a nil value")
    game.press "F2"
    t.equal(game.leave().status, 0)
end)

t.test("what is typed is part of the recording, and survives a reload", function()
    local mod, replay = t.mod { encounter = author.counter(1) }, t.path "typed.replay"
    local game = author.open(mod, "--watch", "--start-at", 10, "--record", replay)
    game.hear "skipped"
    game.ask "Player.hp = count return 0"
    game.press "F6"
    game.edit("Lua/Encounters/encounter.lua", "count + 1", "count + 0.5")
    game.hear "reloaded: back at frame 11 "
    game.leave()
    local report = t.report(mod, "--replay", replay)
    t.equal({ report.status, report.frames, report.player.hp }, { 0, 11, 5 })
end)

t.test("an endless loop in the console is taken back, and stays out of reloads and replays", function()
    local mod, replay = t.mod { encounter = author.counter(1) }, t.path "typed.replay"
    local game = author.open(mod, "--watch", "--start-at", 10, "--record", replay, "--limit", "work=200K")
    game.hear "skipped"
    game.ask "Player.hp = 7 return 0"
    t.contains(game.ask "Player.hp = 3 while true do end", "work limit")
    game.hear "taken back"
    game.edit("Lua/Encounters/encounter.lua", "count + 1", "count + 2")
    game.hear "reloaded: back at frame 10 "
    t.equal(game.ask "Player.hp, count", "7  20")
    t.equal(game.leave().status, 0)
    t.equal(t.read(replay):match "while", nil)
end)

local BOX = { wave = [[
    -- Black, so that only an overlay shows it.

    local b = CreateProjectileAbs("px", 100, 100)
    b.sprite.Scale(20, 20)
    b.sprite.color = {0, 0, 0}]] }

t.test("F3 shows hitboxes, and so does H while the debugger is open", function()
    local game = paused_at(5, BOX, "--wave", "wave")
    game.press "F3"
    game.see("7EE09A", 90, 380)
    game.press("F3", "h")
    game.see("000000", 90, 380)
    game.press("F9", "h")
    game.see("7EE09A", 90, 380)
end)

t.test("a click on a sprite names the line that made it", function()
    local game = paused_at(5, BOX, "--wave", "wave")
    game.xdotool("mousemove", "--window", game.id, 100, 380, "click", 1)
    game.hear "Lua/Waves/wave.lua:3: made the sprite px"
    game.press "Escape"
    t.equal(game.leave().frames, 5)
end)

t.test("F12 saves the picture without overlays, and says where", function()
    local game = paused_at(30, BOX, "--wave", "wave", "--screenshot", t.path "last.png")
    game.press("F3", "F12", "F12")
    local first, second = game.hear "screenshot as ([^\n]*)\n", game.hear "screenshot as ([^\n]*)\n"
    game.leave()
    t.contains(first, t.path "data/understudy/screenshots/MothFight-")
    assert(first ~= second and t.read(first) == t.read(t.path "last.png"))
end)

t.test("an error leaves a replay that reproduces it, and can be rewound to just before", function()
    local mod = t.mod { encounter = author.counter "1 assert(count < 12, 'snapped')" }
    local game = author.open(mod, "--json")
    local report = t.report(mod, "--replay", game.hear "author is in ([^\n]*)\n")
    t.equal({ report.frames, report.error.message }, { 12, "snapped" })
    game.press "Prior"
    game.hear "rewound to frame 11"
    t.equal(game.ask "count", "11")
    t.equal(game.leave().status, 0)
end)

t.test("P retries a failed mod under another profile", function()
    local game = author.open(t.mod { encounter = "assert(not CreateBar)" }, "--json", "--compat", "cyf")
    game.hear "assertion failed"
    game.press "p"
    game.hear "restarted as cyf%-0%.6%.5"
    local report = game.leave()
    t.equal({ report.status, report.compat }, { 0, "cyf-0.6.5" })
end)

t.test("error(message, 0) is the mod's own notice, with its tags obeyed and no place", function()
    local function screen(source)
        local game = author.open(t.mod { encounter = source })
        game.see("242034", 2, 470)
        assert(not game.leave().err:find "replay")
        return t.shell(t.quote("identify", "-format", "%#", t.path "seen.png")).out
    end
    local red = screen "error('<color=red>Bye</color> now', 0)"
    t.equal(screen "\n\nerror('<COLOR=#f00>Bye</color><b></b> <size=28>now</size>', 0)", red)
    assert(screen "error('Bye now', 0)" ~= red)
end)

t.test("--profile names the mod's functions, and changes nothing", function()
    local mod = t.mod { encounter = [[

        local function busy() local n = 0 for i = 1, 20000 do n = n + i % 3 end return n end
        local function idle() return 0 end
        function Update() Player.hp = 1 + (busy() + idle() + math.random(9)) % 19 end]] }
    local profiled = t.report(mod, "--frames", 60, "--profile", t.path "stacks")
    t.equal(profiled.digest, t.report(mod, "--frames", 60).digest)
    local stacks = t.read(t.path "stacks")
    t.contains(stacks, "Update (Lua/Encounters/encounter.lua:4);busy (Lua/Encounters/encounter.lua:2) ")
    t.equal(stacks:gsub("[^\n]+ %d+\n", ""), "")
end)

t.test("the window can be closed while a script is stuck", function()
    local mod = t.mod { encounter = "function Update() DEBUG 'stuck' while true do end end" }
    local game = author.open(mod, "--limit", "work=100000G")
    game.wait_for_line "stuck"
    author.click_close(game)
    t.contains(game.finish().err, "window was closed")
end)

t.test("Escape stops a stuck script, and the error screen stays", function()
    local mod = t.mod { encounter = [[
        function Update()
            DEBUG "stuck"
            while true do pcall(function() while true do end end) end
        end]] }
    local game = author.open(mod, "--limit", "work=100000G")
    game.wait_for_line "stuck"
    game.press "Escape"
    game.hear "encounter.lua:%d+: the script was stopped by Escape"
    game.press "Home"
    game.wait_for_line "stuck\nstuck"
    game.press "Escape"
    game.hear "stopped by Escape"
    t.equal(game.leave().status, 1)
end)

t.test("reduced shake steadies the picture, and the battle cannot tell", function()
    local function play(is_reduced)
        t.write(t.path "config/understudy/settings.json",
            ('{"version": 1, "values": {"reduce_shake": %s}}'):format(is_reduced))
        local game = paused_at(3, { encounter = [[
            function EncounterStarting()
                local card = CreateSprite("px", "Top")
                card.Scale(20, 20)
                card.color = {1, 0, 1}
                Misc.ShakeScreen(100, 45, false)
            end]] })
        local shake = tonumber(game.ask "math.max(math.abs(Misc.cameraX), math.abs(Misc.cameraY))")
        game.press "F12"
        return shake, author.pixel(game.hear "screenshot as ([^\n]*)\n", 320, 240), game.leave().digest
    end
    local shake, middle, digest = play(false)
    assert(shake > 11 and middle ~= "FF00FF", "a full shake takes the card off the middle")
    t.equal({ play(true) }, { shake, "FF00FF", digest })
end)
