-- Every limit of docs/security.md, passed by a whole mod.
local t = require "harness"

local function starting(code)
    return "function EncounterStarting() " .. code .. " end"
end

-- The Lua becomes the encounter's second line. The battle must end there, at one frame with the JIT and without.
local function check_stopped(limit, lua, parts)
    parts = parts or {}
    parts.encounter = "\n" .. lua
    local mod, name = t.mod(parts), limit:match "^[^=]*"
    local function stop(...)
        local report = t.report(mod, "--frames", 600, "--limit", limit, ...)
        assert(report.outcome == "error", lua .. " was not stopped")
        assert(report.error.message:find(name .. " limit", 1, true), lua .. " gave " .. report.error.message)
        t.equal({ lua, report.status, report.error.file, report.error.line },
            { lua, 1, parts.file or "Lua/Encounters/encounter.lua", parts.line or 2 })
        return { lua, report.frames, report.error.message, #report.debug }
    end
    t.equal(stop(), stop "--no-jit")
end

t.test("the documented limits are the real ones", function()
    local known = t.call("run", t.mod {}, "--limit", "?").err:match "the names are ([^\n]*)"
    local mod, documented = t.mod {}, {}
    for name, default in t.read("docs/security.md"):gmatch "\n| `([%l-]+)` | ([%d,]+[KMG]?) |" do
        documented[#documented + 1] = name
        -- A replay lists a limit only if it is not the default.
        t.report(mod, "--frames", 1, "--limit", name .. "=" .. default:gsub(",", ""), "--record", t.path "a.replay")
        t.equal({ name, t.read(t.path "a.replay"):match "\nlimit [^\n]*" }, { name })
    end
    t.equal(table.concat(documented, ", "), known)
end)

t.test("work: endless loops in each kind of script", function()
    check_stopped("work=200K", "function Update() if Time.frameCount == 7 then ::a:: goto a end end")
    check_stopped("work=200K", starting "enemies[1].Call 'spin'",
        { monster = "\nfunction spin() return spin() end", file = "Lua/Monsters/moth.lua" })
    check_stopped("work=200K", starting "State 'DEFENDING'", {
        wave = "\nfunction Update() local b = CreateProjectile('px', 0, 0) while true do b.Move(b.x, 0) end end",
        file = "Lua/Waves/wave.lua",
    })
    check_stopped("work=200K", "function spin() repeat until false end " .. starting "BattleDialog '[func:spin]a'")
    check_stopped("work=200K", starting "table.sort({1, 2}, function() while true do end end)")
end)

-- Each of these takes far longer than a turn of a loop, and must count as more: the turns are printed.
t.test("work: loops of costly calls", function()
    local prelude = "local long, list = ('word '):rep(2000), {} for i = 1, 2000 do list[i] = i end "
        .. "local text, file = CreateText('[instant]' .. long, {0, 0}, 99), Misc.OpenFile 'a' SetGlobal('t', list) "
    for _, call in ipairs {
        "BattleDialog(long)", "text.color = {1, 0, 0}", "text.GetLetters()", "file.Write(long, false)",
        "State 'DEFENDING'", "CreateEnemy('moth', 0, 0)", "SetAlMightyGlobal('a', long)", "GetGlobal 't'",
        "unpack(list)", "enemies[1].SetVar('t', list)", "pcall(function() return Player[long] end)",
    } do
        local lua = starting(prelude .. "for _ = 1, 1000 do DEBUG 'turn' " .. call .. " end")
        check_stopped("work=300K", lua)
    end
end)

t.test("work: keys added to a huge table", function()
    local mod = t.mod { encounter = "local t, n = {}, 0 for i = 0, 2 ^ 20 do t[i] = 1 end DEBUG 'filled' "
        .. "for _ in pairs(t) do n = n + 1 t['k' .. n] = 1 if n % 100000 == 0 then DEBUG(n) end end" }
    local report = t.report(mod, "--frames", 1, "--limit", "work=12M", "--limit", "time=60")
    t.contains(report.error.message, "work limit")
    t.equal(report.debug, { "filled", "100000", "200000" })
end)

t.test("time: work that counts as too little", function()
    local mod = t.mod { encounter = "\nlocal t = {} for i = 1, 7000 do t[i] = i end local function f(...) "
        .. "while true do pcall(select, '#', ...) end end f(unpack(t))" }
    local failure = t.report(mod, "--limit", "time=1", "--limit", "work=1000G").error
    t.contains(failure.message, "time limit of 1 ")
    t.equal(failure.line, 2)
end)

t.test("time: single steps that each read a huge string", function()
    local mod = t.mod { encounter = "\nlocal s = '1' for _ = 1, 26 do s = s .. s end "
        .. "for _ = 1, 2000 do pcall(math.floor, s) end" }
    local failure = t.report(mod, "--frames", 1, "--limit", "time=1").error
    t.contains(failure.message, "time limit of 1 ")
    t.equal(failure.line, 2)
end)

t.test("work: counts the same beside a huge string", function()
    local function turns(bytes)
        local mod = t.mod { encounter = ("kept = ('x'):rep(%d) "):format(bytes)
            .. "function Update() for turn = 1, 1e9 do if turn % 100 == 0 then DEBUG(turn) end end end" }
        return #t.report(mod, "--limit", "work=2M").debug
    end
    assert(turns(1) > 1000)
    t.equal(turns(8e6), turns(1))
end)

t.test("memory: in Lua, and in what Lua hands to the engine", function()
    local long = "local long, list = ('x'):rep(1e5), {} for i = 1, 900 do list[i] = long end "
    check_stopped("memory=16M", starting(long .. "pcall(BattleDialog, list)"))
    check_stopped("memory=16M", starting "load(('a = 1 '):rep(1e5))", { file = "=(load)", line = 1 })
    local mod = t.mod { encounter = "\nt = {} function Update() t[#t + 1] = ('x'):rep(1e5) .. #t end" }
    local failure = t.report(mod, "--limit", "memory=16M").error
    t.contains(failure.message, "memory limit")
    t.equal(failure.line, 2)
end)

t.test("memory: by default it runs out before work does", function()
    for _, turn in ipairs { "s = s .. s", "t[#t + 1] = ('x'):rep(1e6) .. #t", "t[#t + 1] = {}" } do
        local mod = t.mod { encounter = "local s, t = 'x', {} while true do " .. turn .. " end" }
        t.contains(t.report(mod, "--limit", "time=100").error.message, "memory limit")
    end
end)

local function each_frame(code)
    return "local n, long = 0, ('x'):rep(1e5) function Update() for _ = 1, 9 do n = n + 1 " .. code .. " end end"
end

t.test("memory: what grows a little on each frame", function()
    for _, code in ipairs {
        "text = text or CreateText('a', {0, 0}, 99) text.AddText(long)",
        "if n == 1 then Player.sprite.shader.Set('cyfshaders', 'Wave') end Player.sprite.shader.SetFloat(long .. n, 1)",
        "for i = 1, 3 do CreateLayer(long:sub(1, 1000) .. i .. n) end",
        "list = list or {} for i = #list + 1, 5000 do list[i] = 'px' end CreateSprite('px').SetAnimation(list)",
    } do
        check_stopped("memory=8M", each_frame(code))
    end
end)

t.test("objects: of each kind", function()
    for _, code in ipairs {
        "CreateSprite 'px'", "CreateProjectile('px', 0, 0)", "CreateLayer('a' .. n)", "CreateBar(0, 0, 9)",
        "CreateText('[instant]abc', {0, 0}, 99).progressmode = 'none'",
        "CreateEnemy('moth', 0, 0)", "NewAudio.CreateChannel('a' .. n)",
        "Audio.PlaySound('a' .. n)", "Audio['a' .. n] = 'slice'", "Input.CreateKeybind('a' .. n)",
        "Inventory.AddCustomItems({'a' .. n}, {0})", "Misc.OpenFile('a' .. n).Write ''",
        "files = files or {} files[n] = Misc.OpenFile 'a'",
    } do
        check_stopped("objects=4000", each_frame("pcall(function() " .. code .. " end)"))
    end
end)

t.test("recursion: through scripts, states, text commands, handlers and files", function()
    check_stopped("recursion=21", "function f() enemies[1].Call 'g' end " .. starting "f()",
        { monster = "function g() Encounter.Call 'f' end" })
    for _, lua in ipairs {
        "function DefenseEnding() State 'DEFENDING' State 'NONE' end " .. starting "DefenseEnding()",
        "function f() CreateText('[instant:allowcommand][func:f]a', {0, 0}, 99) end " .. starting "f()",
        "function OnTextDisplay(text) text.SetText 'a' end " .. starting "CreateText('a', {0, 0}, 99)",
        "function BeforeDeath() Player.hp = 1 pcall(Player.Hurt, 99, 0) end " .. starting "BeforeDeath()",
        starting "local list = {} list[1] = list enemies[1].SetVar('a', list)",
    } do
        check_stopped("recursion=20", lua)
    end
    for _, load in ipairs { "require 'again'", "dofile 'again.lua'" } do
        check_stopped("recursion=20", load, { files = { ["Lua/again.lua"] = "\n" .. load }, file = "Lua/again.lua" })
    end
end)

t.test("nesting", function()
    check_stopped("nesting=50", "a = " .. ("{"):rep(60) .. ("}"):rep(60))
end)

t.test("name-bytes", function()
    for _, call in ipairs {
        "CreateLayer(name)", "CreateState(name)", "NewAudio.CreateChannel(name)", "Audio.PlaySound(name)",
        "Audio[name] = 'slice'", "Input.CreateKeybind(name)", "Inventory.AddCustomItems({name}, {0})",
        "CreateSprite(('./'):rep(99) .. 'px')", "BattleDialog('[instant:allowcommand][sound:' .. name .. ']a')",
    } do
        check_stopped("name-bytes=100", starting("local name = ('x'):rep(101) pcall(function() " .. call .. " end)"))
    end
end)

local function image(size)
    t.shell(t.quote("convert", "-size", size, "xc:white", t.path "image.png"))
    return assert(t.read(t.path "image.png"))
end

t.test("image-pixels", function()
    check_stopped("image-pixels=400K", starting "pcall(CreateSprite, 'wide')",
        { files = { ["Sprites/wide.png"] = image "2000x300" } })
end)

t.test("sound-bytes", function()
    check_stopped("sound-bytes=1M", starting "pcall(Audio.PlaySound, 'long')",
        { files = { ["Sounds/long.wav"] = ("x"):rep(2 ^ 20 + 1) } })
end)

t.test("unpacked-bytes: a zip, and all the images in use", function()
    local mod = t.mod { files = { zeroes = ("\0"):rep(2 ^ 21) } }
    t.shell(("cd %s && zip -qr %s ."):format(t.quote(mod), t.quote(t.path "bomb.zip")))
    local refusal = t.call("run", t.path "bomb.zip", "--limit", "unpacked-bytes=1M")
    t.equal(refusal.status, 1)
    t.contains(refusal.err, "bomb.zip passed the unpacked-bytes limit")

    local files, picture = {}, image "500x500"
    for i = 1, 12 do files["Sprites/" .. i .. ".png"] = picture end
    mod = t.mod { files = files, encounter = starting "for i = 1, 12 do CreateSprite(i .. '').alpha = 0.5 end" }
    refusal = t.call("run", mod, "--frames", 1, "--screenshot", t.path "a.png", "--limit", "unpacked-bytes=8M")
    t.equal(refusal.status, 1)
    t.contains(refusal.err, "the images in use passed the unpacked-bytes limit")
end)

t.test("saved-bytes", function()
    for _, code in ipairs {
        "Misc.OpenFile('a').Write(long)", "SetAlMightyGlobal(n, long)", "SetRealGlobal(n, long)",
    } do
        check_stopped("saved-bytes=2M", each_frame("pcall(function() " .. code .. " end)"))
    end
end)

t.test("the caps that have no flag", function()
    local mod = t.mod { encounter = ("goto a "):rep(10001) .. "::a::" }
    t.contains(t.report(mod).error.message, "too many gotos")
    mod = t.mod { encounter = starting "for i = 1, 1001 do CreateState('a' .. i) end" }
    t.contains(t.report(mod).error.message, "1000")
end)
