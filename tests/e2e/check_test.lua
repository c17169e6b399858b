local t = require "harness"

local PNG = t.read "template/Sprites/drop.png"

local function check(mod, ...)
    local done = t.call("check", "--json", mod, ...)
    local report = t.json(done.out)
    report.status = done.status
    return report
end

-- Gives a mod's scripts, and the findings that they must cause and no others, each as "severity kind nearest".
-- What is called an error must also stop a real battle, unless it is only CYF that would stop.
local function case(name, parts, wanted, ...)
    local options = { ... }
    t.test(name, function()
        parts.files = parts.files or {}
        parts.files["Sprites/bullet.png"], parts.files["Sprites/Walk/1.png"] = PNG, PNG
        local mod = t.mod(parts)
        local report, got = check(mod, unpack(options)), {}
        for i, found in ipairs(report.findings) do
            local nearest = type(found.nearest) == "string" and " " .. found.nearest or ""
            got[i] = found.severity .. " " .. found.kind .. nearest
        end
        t.equal(got, wanted)
        t.equal(report.status, report.errors > 0 and 1 or 0)
        if report.errors > 0 and #options == 0 then
            t.equal(t.report(mod, "--bot", "fight", "--frames", 900).outcome, "error")
        end
    end)
end

local function at_start(code, files)
    return { encounter = "function EncounterStarting() " .. code .. " end", files = files }
end

local function portable(name, parts, wanted)
    case("--portable: " .. name, parts, wanted, "--portable")
end

-- Names

case("a sound mod has no findings", { wave = "CreateProjectile('bullet', 0, 0).sprite.Set('walk/1.png')" }, {})
case("a missing sprite", at_start "CreateSprite('bulet')", { "error missing-sprite bullet" })
case("a name is followed through a local", { wave = "local IMAGE = 'bulet' CreateProjectile(IMAGE, 0, 0)" },
    { "error missing-sprite bullet" })
case("an animation's frames lie in its folder", at_start "CreateSprite('bullet').SetAnimation({'1', '2'}, 1, 'Walk')",
    { "error missing-sprite Walk/1" })
case("a computed folder says nothing of the frames",
    at_start "CreateSprite('bullet').SetAnimation({'2'}, 1, tostring(1))", {})
case("the attack's animation", at_start "Player.SetAttackAnim({'bulet'})", { "error missing-sprite bullet" })
case("SetAnimation is checked on any object", { wave = "function Show(s) s.SetAnimation({'bulet'}) end" },
    { "warning missing-sprite bullet" })
case("a monster's sprite", { monster = "sprite = 'bulet'" }, { "error missing-sprite bullet" })
case("a missing monster", { encounter = "enemies = {'mothh'}" }, { "error missing-monster moth" })
case("a missing wave", { encounter = "nextwaves = {'wav'}" }, { "error missing-wave wave" })
case("a wave that is chosen from a list", { encounter = [[
    attacks = {'wave', 'wove'}
    function EnemyDialogueEnding() nextwaves = { attacks[math.random(#attacks)] } end]] },
    { "warning missing-wave wave" })
case("a placeholder wave", { encounter = "nextwaves = {'wav'} function Update() nextwaves = {'wave'} end" },
    { "warning missing-wave wave" })
case("a wave that the battle may never come to",
    { encounter = "nextwaves = {'wav'} function EncounterStarting() State('NONE') end" },
    { "warning missing-wave wave" })
case("a wave that another script chooses",
    { monster = "Encounter.SetVar('nextwaves', {'wav'})\nEncounter['nextwaves'] = {'wove'}" },
    { "warning missing-wave wave", "warning missing-wave wave" })
case("a missing bubble", { monster = "dialogbubble = 'rihgt'" }, { "error missing-bubble right" })
case("a missing font", at_start "CreateText('', {0, 0}, 99).SetFont('monstr')", { "error missing-font monster" })
case("missing audio is forgiven", at_start "Audio.PlaySound('hurtsond')", { "warning missing-audio hurtsound" })
case("a redirected sound", at_start "Audio.SetSoundDictionary('ow', 'hurtsound') Audio.PlaySound('ow')", {})
case("a missing module", { encounter = "require 'tols'", files = { ["Lua/Libraries/tools.lua"] = "" } },
    { "error missing-module tools" })
case("a file that the mod may write",
    at_start "Misc.OpenFile('Sprites/bullet.png').Copy('Sprites/bullet2.png') CreateSprite('bullet2')",
    { "warning missing-sprite bullet" })
case("an unknown state", at_start "State('defnding')", { "error unknown-state DEFENDING" })
case("a comparison that cannot hold", { encounter = [[
    function EnteringState(new, old) x = new == 'DEFENDING' and old ~= 'ENEMYDIALOG' end
    function Update() x = 'done' == GetCurrentState() end]] },
    { "warning unknown-state ENEMYDIALOGUE", "warning unknown-state DONE" })
case("a created state", at_start "CreateState('DANCE') State('dance')", {})
case("a created state that is not in capitals", at_start "CreateState('Dance') State('Dance')",
    { "error unknown-state" })

-- Members, globals and arguments

case("an unknown member", at_start "Player.Hurtt(1)", { "error unknown-member Hurt" })
case("every spelling of a member", at_start "Player.moveTo(0, 0) Player:move_to(0, 0) DEBUG(Player['hp'])", {})
case("members are followed through results and variables",
    { wave = "local b = CreateProjectile('bullet', 0, 0) look = b.sprite look.alpa = 0" },
    { "error unknown-member alpha" })
case("and through lists", { wave = [[
    all = {} table.insert(all, CreateProjectile('bullet', 0, 0))
    all[1].Mov(1, 1)
    for _, b in ipairs(all) do b.Remov() end]] }, { "warning unknown-member Move", "warning unknown-member Remove" })
case("an event's parameter", { wave = "function OnHit(b) if b.x > 0 then b.Remov() end end" },
    { "warning unknown-member Remove" })
case("a variable with two types", { wave = "b = CreateProjectile('bullet', 0, 0) b = {} b.own = 1" }, {})
case("a script's global is no member", at_start "enemies[1].canspare = true", { "error unknown-member" })
case("a read-only property", at_start "Arena.width = 1", { "error read-only" })
case("a literal of the wrong type", at_start "Player.Hurt('1')", { "error bad-argument" })
case("a missing argument", at_start "Arena.Resize(1)", { "error bad-argument" })
case("a spare argument that a shorter form leaves out", at_start "CreateSprite('bullet').MoveTo(1, 2, false)", {})
case("an empty name for Set is forgiven", at_start "CreateSprite('bullet').Set('')", { "warning missing-sprite" })
case("older releases forgive a missing frame", at_start "CreateSprite('bullet').SetAnimation({'bulet'})",
    { "warning missing-sprite bullet" }, "--compat", "unitale")
case("a field of understudy.json that means nothing",
    { files = { ["understudy.json"] = '{"version": 1, "titel": "Moth"}' } }, { "warning bad-manifest" })
case("a call may fill several arguments", at_start "Arena.Resize(unpack{20, 20})", {})
case("a misspelt function", { wave = "CreateProjectle('bullet', 0, 0)" }, { "error unknown-global CreateProjectile" })
case("another kind of script's function", { monster = "EndWave()" }, { "error unknown-global" })
case("a function that comes after the top level", { encounter = "State('DONE')" }, { "error unknown-global" })
case("what only LuaJIT has", { encounter = "table.getn({})\nloadstring('')" },
    { "error unknown-global", "error unknown-global" })
case("what is tested for, or set from outside",
    { encounter = "if setfenv then setfenv() end function Update() enemies[1].SetVar('Friend', Player) end",
      monster = "function OnDeath() Friend.Hurt(1) end" }, {})

-- Mistakes that the engine says nothing about

case("an event in the wrong case", { wave = "function update() end" }, { "warning unknown-event Update" })
case("a misspelt event", { monster = "HandleAtack = function() end", encounter = "function DefenceEnding() end" },
    { "warning unknown-event DefenseEnding", "warning unknown-event HandleAttack" })
case("the start of an event's name", { encounter = "function EncounterStart() end" },
    { "warning unknown-event EncounterStarting" })
case("a misspelt event in a module", { wave = "require 'a'", files = { ["Lua/a.lua"] = "function Onhit() end" } },
    { "warning unknown-event OnHit" })
case("an event in the wrong kind of script", { monster = "function Update() end", wave = "function OnDeath() end" },
    { "warning unknown-event", "warning unknown-event" })
case("what is local is hidden from the engine",
    { wave = "local function Update() end", monster = "local canspare = 1" },
    { "warning unknown-variable", "warning unknown-event" })
case("a function that the mod calls is its own", {
    encounter = "function update() end function Onhit() end enemies[1].Call('Update') a = '[func:Onhit]' update()",
    monster = "function Update() end", wave = "function Update() end function Updat() end function OnHit2() end" }, {})
case("a misspelt variable", { encounter = "wavetime = 5", monster = "function OnSpare() canSpare = true end" },
    { "warning unknown-variable wavetimer", "warning unknown-variable canspare" })
case("a variable of another kind of script", { wave = "wavetimer = 5" }, { "warning unknown-variable" })
case("a misspelt variable in another script",
    { wave = "Encounter.SetVar('wavetime', 5)\nEncounter['nextwave'] = {}" },
    { "warning unknown-variable wavetimer", "warning unknown-variable nextwaves" })
case("a variable that the mod reads is its own",
    { encounter = "wavetime, nextwave, wave = 5, 1, 2 x = wavetime", wave = "x = Encounter['nextwave']" }, {})
case("a command or an item that is not in capitals", {
    encounter = "function HandleItem(id) x = 'Tea' ~= id or id == 'TEA' end",
    monster = "function HandleCustomCommand(c) x = c == 'Wave' or c == 'WAVE' end" },
    { "warning never-equal TEA", "warning never-equal WAVE" })
case("a misspelt command", { monster = "function HandleCustomCommand(c) x = c == 'WAEV' end" },
    { "warning never-equal WAVE" })
case("a state or a command that is kept in a local first", {
    wave = "local a, b = GetCurrentState(), GetCurrentState() b = b:lower() x = a == 'Defending' or b == 'none'",
    monster = "function HandleCustomCommand(command) local c = command x = c == 'Wave' end" },
    { "warning never-equal WAVE", "warning unknown-state DEFENDING" })
case("a command that is changed first, or added later", {
    encounter = "function HandleItem(id) id = id:lower() x = id == 'tea' end",
    monster = "function HandleCustomCommand(c) commands[2] = 'Save' x = c == 'SAVE' end" }, {})
case("a Call of nothing", { encounter = "function Anim() end", wave = "Encounter.Call('Anin')" },
    { "warning unknown-function Anim" })
case("a Call to the wrong script", { monster = "function Jump() end",
    wave = "Encounter.Call('Jump')\nEncounter['enemies'][1].Call('Jump') Encounter.Call('Flee')" },
    { "warning unknown-function" })
case("a library's optional hook",
    { wave = "require 'a'", files = { ["Lua/a.lua"] = "Encounter.Call('OnAnimationEnd')" } }, {})
case("another script's variable, misspelt", { encounter = "phase = 1 SetGlobal('turns', 1)",
    wave = "a = Encounter['phsae']\nb = Encounter.GetVar('Phase')\nc = GetGlobal('turn') d = GetGlobal('turns')" },
    { "warning unknown-variable phase", "warning unknown-variable phase", "warning unknown-variable turns" })
for _, use in ipairs { "1 - GRAVTY", "-GRAVTY", "#GRAVTY", "'g' .. GRAVTY", "0 < GRAVTY" } do
    case("an unset global in " .. use, { wave = "local GRAVITY = 1 function Update() x = " .. use .. " end" },
        { "error unknown-global GRAVITY" })
end
case("an unset global that the engine needs", { wave = "Arena.Resize(width, 20)" }, { "error unknown-global" })
case("a global of the encounter's, in a wave", { encounter = "hard = true", wave = "if hard then end" },
    { "warning unknown-global" })
case("a counter without a first value", { wave = "function Update() timer = timer + 1 end" },
    { "error unknown-global" })
case("a counter that makes its own", { wave = "function Update() timer = (timer or 0) + 1 end" }, {})
case("a local that is out of sight", { wave = "do local speed = 1 end x = speed * 2" }, { "error unknown-global" })
case("an unset global that is only compared or copied",
    { wave = "timer = 0 if tiemr == 5 or cheats then end\nx = True" },
    { "warning unknown-global timer", "warning unknown-global true" })
case("a misspelt function of a module",
    { wave = "local anim = require 'understudy.anim' f = function() anim.updaet() end" },
    { "warning unknown-member update" })
case("cutscenes", { encounter = [[
    local theater = require "understudy.theater"
    function Play() theater.PlayDiEvent("tea") theater.PlayDiEvent("tee") end]],
    files = { ["Lua/Cutscenes/tea.lua"] = "MoveActr(1, 2, 3) Wait(wavetimer)",
              ["Lua/Cutscenes/unnamed.lua"] = "Sya('a')\nWiat(1) Say('b')" } },
    { "warning unknown-global MoveActor", "warning unknown-global Say", "warning unknown-global Wait",
      "warning missing-module tea" })

-- Noise

case("a name that is not close is not suggested",
    at_start "pcall(function() CreateSprite('spaceship')\nPlayer.Teleport()\nState('SHOPPING') end)",
    { "warning missing-sprite", "warning unknown-member", "warning unknown-state" })
case("a long folder does not make a name close", at_start("CreateSprite('Characters/Moth/arm')",
    { ["Sprites/Characters/Moth/leg.png"] = PNG }), { "error missing-sprite" })
case("a file that may be loaded by a computed name is not folded", { encounter = "x = 'attack' .. 1 y = {a = 'rain'}",
    files = { ["Lua/Waves/attack1.lua"] = "A()\nB()", ["Lua/Waves/Rain.lua"] = "A()\nB()" } },
    { "warning unknown-global", "warning unknown-global", "warning unknown-global", "warning unknown-global" })

case("a syntax error causes no findings in other files", { encounter = "require 'a' Own()",
    wave = "Encounter.Call('Own')", files = { ["Lua/a.lua"] = "function Own() x = end" } }, { "error syntax" })
case("an unset global is named once in a file", { wave = "function F() x = a + 1\ny = a + 2 end" },
    { "warning unknown-global" })

t.test("the findings of a file that nothing loads are one line, unless --all", function()
    local mod = t.mod { files = { ["Lua/Waves/draft.lua"] = "Arena.Resiz()\nA()\nB()" } }
    t.contains(t.call("check", mod).err, '"Resize" (and 2 more in this file, which nothing loads)\n' .. mod)
    t.equal(check(mod).findings[1].folded, 2)
    t.equal(#check(mod, "--all").findings, 3)
end)

-- Text

case("an unknown text command", at_start "BattleDialog('[colour:ff0000]Press [Z] or [Enter]. [name][w:2]')",
    { "warning unknown-command color" })
case("a font in text that is shown", { encounter = "encountertext = '[font:monstr]a'" },
    { "error missing-font monster" })
case("other names in text", { monster = "function Jump() end a = '[func:Jump][func:Jmp]'\nb = '[sound:hurtsond]'" },
    { "warning unknown-function Jump", "warning missing-audio hurtsound" })

-- What is sure to run

case("a syntax error in a loaded script", { wave = "x = = 1" }, { "error syntax" })
case("and in files that nothing loads", { files = { ["Lua/Waves/old.lua"] = "(", ["Lua/notes.lua"] = "(" } },
    { "warning syntax", "warning syntax" })
case("and in a hidden encounter", { files = { ["Lua/Encounters/@draft.lua"] = "(" } }, { "warning syntax" })
case("and in a module", { monster = "require 'bad'", files = { ["Lua/bad.lua"] = "(" } }, { "error syntax" })
case("a function that an event calls", { encounter = [[
    local function make() for _ = 1, 2 do CreateSprite('bulet') end end
    function Update() make() end]] }, { "error missing-sprite bullet" })
for name, code in pairs {
    ["a condition"] = "if x then FAULT end",
    ["the right of `and`"] = "y = x and FAULT",
    ["an earlier return"] = "if x then return end FAULT",
    ["an earlier break"] = "for i = 1, 2 do if x then break end FAULT end",
    ["a loop that may not turn"] = "for _ in pairs{} do FAULT end",
    ["pcall"] = "pcall(function() FAULT end)",
    ["a function that is never called"] = "function Unused() FAULT end",
    ["a function that is replaced"] = "local function f() FAULT end f = print f()",
} do
    case("only a warning behind " .. name, at_start((code:gsub("FAULT", "CreateSprite('bulet')"))),
        { "warning missing-sprite bullet" })
end

-- Frameworks

case("globals that a library replaces", at_start("require 'kit' State('OWN') Player.own = 1 CreateSprite('own')", {
    ["Lua/kit.lua"] = "function State() end Player = {} _G['CreateSprite'] = print" }), {})
case("a library whose name is computed", at_start("require('k' .. 'it') State('OWN') Own()", {
    ["Lua/kit.lua"] = "function State() end function Own() end" }), {})
case("environments that are rearranged", {
    encounter = "local env = { State = print } setmetatable(env, { __index = _G }) _ENV = env State('OWN')",
    monster = "Provided()", wave = "CreateSprite('bulet')" }, { "warning missing-sprite bullet" })
case("globals that are set from outside under computed names", {
    encounter = "function Update() for k, v in pairs{ Friend = Player } do enemies[1][k] = v end end",
    monster = "function OnDeath() Friend.Hurt(1) end" }, {})
case("a standard library that is copied into the globals",
    { encounter = "for k, v in pairs(math) do _G[k] = v end DEBUG(floor(1.5)) Nowhere()" }, { "error unknown-global" })
case("globals whose names are cut out of a string",
    { encounter = "for w in ('red green'):gmatch('%a+') do _G[w] = 1 end DEBUG(red + 1)" },
    { "warning unknown-global" })
case("require under another name", at_start("local use = require use 'kit' Own()", {
    ["Lua/kit.lua"] = "function Own() end" }), {})
for _, code in ipairs { "_G['n' .. 1] = 1", "local k = 'n' _G[k] = 1", "for k in pairs { n = 1 } do _G[k] = 1 end",
    "for _, k in ipairs { 'n' } do rawset(_G, k, 1) end", "do local _ENV = {} end", "require 'understudy.anim'" } do
    case("errors stay errors after " .. code, { encounter = code .. " nextwaves = {'wav'}\nArena.Resiz()\nMisspelt()",
        monster = "sprite = 'bulet'" },
        { "error missing-wave wave", "error unknown-member Resize", "error unknown-global",
          "error missing-sprite bullet" })
end
case("globals that are set under computed names", at_start [[
    for i = 1, 2 do _G['arm' .. i] = i end for k, v in pairs { leg = 1, State = print } do _G[k] = v end
    x = arm1 + leg State('OWN')]], {})
case("globals that a metatable may supply", at_start "setmetatable(_G, { __index = function() return 1 end }) x = -y",
    { "warning unknown-global" })

t.test("copies of our libraries have no findings, and hide none", function()
    local mod = t.mod { encounter = [[
        require "understudy.anim" require "understudy.world" require "understudy.theater" Arena.Resiz()]] }
    t.shell(("mkdir %s && cp -r lualib/understudy %s"):format(t.quote(mod .. "/Lua/Libraries"),
        t.quote(mod .. "/Lua/Libraries")))
    local report = check(mod)
    t.equal({ report.mods[1].scripts > 20, report.errors, report.warnings }, { true, 1, 0 })
end)

case("UI is the mod's own in an older profile", at_start "UI = {} UI.own = 1", {})

-- Portability

local UNPORTABLE = { "error not-portable" }
local ACCENTED_FONT = [[<font><spritesheet><sprite name="space"><rect x="0" y="0" w="1" h="1"/></sprite>
    <sprite name="é"><rect x="0" y="0" w="1" h="1"/></sprite></spritesheet></font>]]
local leaning = "require 'understudy.anim' enemies[1].SetSprite('BULLET') State(EnemyDialogue) x = 1e3-1"
case("leniencies are nothing without --portable", at_start(leaning), {})
case("or are warnings", at_start "enemies[1].Call('DEBUG', 1, 2) enemies[1].Call('DEBUG', {}, true)",
    { "warning bad-argument" })
case("Unitale forgives a missing wave", { encounter = "nextwaves = {'wav'} encountertext = '[W:2]a'" },
    { "warning missing-wave wave" }, "--compat", "unitale")
portable("a portable mod", at_start "enemies[1].Call('SetSprite', {'Walk/1'}) x = 1e3 - 1", {})
portable("our libraries", { encounter = "require 'understudy.anim'" }, UNPORTABLE)
portable("our defaults", at_start "BattleDialog('[font:understudy-mono]a')", UNPORTABLE)
portable("missing audio", at_start "Audio.PlaySound('hurtsond')", { "error missing-audio hurtsound" })
portable("a script object's extra members", at_start "enemies[1].Spare()", UNPORTABLE)
portable("a state without quotes", at_start "State(EnemyDialogue)", UNPORTABLE)
portable("an empty state", at_start "State('')", { "error unknown-state" })
portable("letter case", at_start("CreateSprite('walk/1')\nrequire 'a.b'", { ["Lua/a/B.lua"] = "" }),
    { "error letter-case Walk/1", "error letter-case a/B" })
portable("a nested table", at_start "enemies[1].Call('DEBUG', {{1}})", UNPORTABLE)
portable("a function that crosses", at_start "enemies[1].SetVar('F', function() end)", UNPORTABLE)
portable("uneven item types", at_start "Inventory.AddCustomItems({'A', 'B'}, {0})",
    { "warning not-portable", "error not-portable" })
portable("a second value for Call", at_start "enemies[1].Call('DEBUG', 1, 2)", { "error bad-argument" })
portable("an unknown effect", at_start "BattleDialog('[effect:wobble]a')", { "error unknown-command" })
portable("a sign after an exponent", { wave = "x = 1e3-1" }, UNPORTABLE)
portable("a goto past a local", { wave = "do goto on local x ::on:: end" }, UNPORTABLE)
portable("dofile from the Lua folder", at_start("dofile 'a.lua'", { ["Lua/a.lua"] = "" }), UNPORTABLE)
portable("characters that CYF drops", at_start "BattleDialog('café')\nBattleDialog('Привет')",
    { "warning dropped-character" })
portable("characters that the mod has a font for", at_start("BattleDialog({'café', '[font:uidialognew]à'})",
    { ["Sprites/UI/Fonts/monster.xml"] = ACCENTED_FONT }), {})
portable("an older profile", { encounter = "UI = {}" }, { "warning not-portable" })

t.test("--portable: a mod without a Sprites folder", function()
    t.contains(check(t.mod {}, "--portable").findings[1].message, "without a Sprites folder")
end)

-- The command

t.test("findings give their place, and several mods give the worst status", function()
    local good, bad = t.mod {}, t.mod { wave = "\n\nArena.Resiz(1, 1)" }
    local done = t.call("check", bad, good)
    t.equal(done.status, 1)
    t.equal(done.err, 'Lua/Waves/wave.lua:3: error: Arena has no member "Resiz"; the nearest name is "Resize"\n'
        .. bad .. ": 1 error and 0 warnings in 3 scripts\n" .. good .. ": 0 errors and 0 warnings in 3 scripts\n")
    local found = check(bad).findings[1]
    t.equal({ found.mod, found.file, found.line, found.column }, { bad, "Lua/Waves/wave.lua", 3, 7 })
    t.equal(check(t.path "nothing", good).status, 2)
end)

t.test("--encounter narrows the errors, and --strict widens the failures", function()
    local mod = t.mod { files = { ["Lua/Encounters/draft.lua"] = "(" } }
    t.equal(check(mod).status, 1)
    t.equal(check(mod, "--encounter", "encounter").status, 0)
    t.equal(check(mod, "--encounter", "encounter", "--strict").status, 1)
    t.equal(check(mod, "--encounter", "other").status, 2)
end)

t.test("long chains and cycles of variables, functions and modules are harmless", function()
    local lines = { "require 'a' v0 = v3000 function f0() end" }
    for i = 1, 3000 do
        lines[#lines + 1] = ("v%d = v%d function f%d() f%d() end"):format(i, i - 1, i, i - 1)
    end
    local code = table.concat(lines, "\n") .. " f3000() CreateSprite(v3000) v3000.x = 1"
    t.equal(check(t.mod { wave = code, files = { ["Lua/a.lua"] = "require 'a'" } }).findings, {})
end)

t.test("the examples have no findings", function()
    t.equal(t.shell(t.quote(t.program) .. " check --strict mods/*").status, 0)
end)
