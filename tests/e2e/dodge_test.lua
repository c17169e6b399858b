local t = require "harness"

-- Every wave here hurts a player who stands still. `box` makes a bullet of any size.
local HELPERS = [[
frame, boxes = 0, {}
function box(x, y, width, height, dx, dy, color)
    local bullet = CreateProjectile("px", x, y)
    bullet.sprite.Scale(width / bullet.sprite.width, height / bullet.sprite.height)
    bullet.sprite.color = color or { 1, 1, 1 }
    boxes[#boxes + 1] = { bullet, dx, dy }
    return bullet
end
function Update()
    Tick()
    frame = frame + 1
    for _, entry in ipairs(boxes) do
        if entry[1].isactive then entry[1].Move(entry[2], entry[3]) end
    end
end
]]

local WAVES = {}

WAVES.gaps = [[
function Tick()
    if frame % 70 ~= 0 then return end
    local gap = math.random(20, 50) * (frame % 140 == 0 and 1 or -1)
    box(gap - 110, 70, 200, 6, 0, -1.5)
    box(gap + 110, 70, 200, 6, 0, -1.5)
end]]

WAVES.aimed = [[
function Tick()
    if frame % 15 ~= 0 then return end
    local x, y = math.cos(frame) * 100, math.sin(frame) * 100
    local distance = math.sqrt((Player.x - x) ^ 2 + (Player.y - y) ^ 2)
    box(x, y, 12, 12, (Player.x - x) / distance * 5, (Player.y - y) / distance * 5)
end
function OnHit(bullet) bullet.Remove() Player.Hurt(1) end]]

WAVES.colours = [[
function Tick()
    if frame % 50 ~= 0 then return end
    local is_blue = frame % 100 == 0
    box(90, 0, 20, 200, -3, 0, is_blue and { 0, 0.6, 1 } or { 1, 0.6, 0 }).SetVar("blue", is_blue)
end
function OnHit(bullet)
    if bullet.GetVar("blue") == Player.isMoving then Player.Hurt(1) end
end]]

WAVES.gravity = [[
Player.SetControlOverride(true)
local FLOOR, speed = -57, 0
Player.MoveTo(0, FLOOR)
function Tick()
    if Player.y <= FLOOR then speed = Input.Up == 1 and 5 or 0 end
    speed = Input.Up == -1 and math.min(speed, 0) or speed - 0.2
    Player.MoveTo(Player.x + (Input.Right > 0 and 2 or 0) - (Input.Left > 0 and 2 or 0), Player.y + speed)
    if frame % 55 ~= 0 then return end
    box(90, -65, 8, 50, -3, 0)
    box(90, 65, 8, 120, -3, 0)
end]]

WAVES.moving = [[
function Tick()
    Arena.MoveTo(320 + math.sin(frame / 30) * 90, 90, true, true)
    if frame == 0 then box(60, 0, 10, 90, 0, 0) end
    if frame % 20 == 0 then box(Player.x, 80, 30, 8, 0, -3) end
end]]

WAVES.turned = [[
local beam = box(0, 30, 400, 6, 0, 0)
beam.ppcollision = true
function Tick() beam.sprite.rotation = frame * 0.6 end]]

WAVES.unseen = [[
function Tick()
    if frame == 100 and Player.x > -30 then Player.hp = Player.hp - 1 end
end]]

WAVES.quiz = [[
for i, color in ipairs { { 1, 0, 0 }, { 0, 0, 1 }, { 1, 1, 0 }, { 0, 1, 0 } } do
    box(i % 2 * 110 - 55, i > 2 and 27 or -27, 2, 2, 0, 0, color).SetVar("is_right", i == 4)
end
function Tick() if frame == 150 then box(0, 0, 300, 300, 0, 0) end end
function OnHit(bullet)
    if not bullet.GetVar("is_right") then return Player.Hurt(1) end
    held = (held or 0) + 1
    if held == 60 then frame = 151 end
end]]

local WALL = "function Tick() if frame == 30 then box(0, 0, 300, 300, 0, 0) end if frame == 60 then EndWave() end end"

local function mod_with(wave, parts)
    parts = parts or {}
    parts.wave = HELPERS .. wave
    parts.encounter = "wavetimer = 4 " .. (parts.encounter or "")
    parts.monster = "hp = 9999"
    return t.mod(parts)
end

local function play(mod, ...)
    return t.report(mod, "--wave", "wave", "--frames", 235, ...)
end

local function dodge(mod, seeds, ...)
    return t.call("test", mod, "--dodge", seeds, "--frames", 400, "--output", t.path "results", ...)
end

for _, name in ipairs { "gaps", "aimed", "colours", "gravity", "moving", "turned", "unseen", "quiz" } do
    t.test("the bot dodges the wave " .. name .. ", and its replay shows that", function()
        local mod = mod_with(WAVES[name])
        assert(play(mod).player.hp < 20, "the wave hurts nobody")
        local dodged = play(mod, "--bot", "dodge", "--record", t.path "dodged.replay")
        t.equal({ dodged.status, dodged.player.hp, dodged.turns[1].hits }, { 0, 20, 0 })
        t.equal(t.report(mod, "--replay", t.path "dodged.replay").digest, dodged.digest)
    end)
end

t.test("where the wave reads Confirm, the bot shoots from many places", function()
    local mod = mod_with([[
        left, right = 0, 0
        function Tick()
            if Input.Confirm == 1 and frame < 300 then
                left, right = math.min(left, Player.x), math.max(right, Player.x)
            end
            if frame == 600 and right - left < 50 then Player.Hurt(1) end
        end]], { encounter = "wavetimer = 11" })
    t.equal(t.report(mod, "--wave", "wave", "--frames", 620, "--bot", "dodge").player.hp, 20)
end)

t.test("the bot dodges in a mod that keeps the health itself, and only plays the hurt sound", function()
    local mod = mod_with(WAVES.gaps .. " function OnHit() Audio.PlaySound 'hurtsound' DEBUG 'ouch' end")
    assert(#play(mod).debug > 0, "the wave hurts nobody")
    t.equal(play(mod, "--bot", "dodge").debug, {})
    t.contains(dodge(mod_with(WALL .. " function OnHit() Audio.PlaySound 'hurtsound' end"), 1).out, "no way found")
end)

t.test("the keys are few, and the same in every run", function()
    local mod = mod_with(WAVES.gaps)
    local digest = play(mod, "--bot", "dodge", "--record", t.path "dodged.replay").digest
    t.equal(play(mod, "--bot", "dodge", "--no-jit").digest, digest)
    local _, changes = t.read(t.path "dodged.replay"):gsub("\n%d+ hold ", "")
    assert(changes >= 2 and changes <= 14, changes .. " presses")
end)

t.test("the search leaves no trace in the log or the saved data", function()
    local mod = mod_with(WAVES.gaps
        .. " function OnHit() DEBUG('hit') SetAlMightyGlobal('hit', true) Player.Hurt(1) end",
        { encounter = "DEBUG(tostring(GetAlMightyGlobal('hit')))" })
    for _ = 1, 2 do
        local report = play(mod, "--bot", "dodge", "--data-dir", t.path "saves")
        t.equal(report.debug, { "nil" })
        assert(not report.err:find "hit", report.err)
    end
end)

t.test("--dodge gives each wave's margin and a replay with no hit", function()
    local mod = mod_with(WAVES.gaps, { files = { ["Lua/Waves/spare.lua"] = "" } })
    local done = dodge(mod, 2, "--junit", t.path "junit.xml")
    t.equal({ done.status, done.err }, { 0, "" })
    local margin, replay = done.out:match "dodged +wave +2 of 2 +(%d+) px +([^\n]+)"
    assert(margin and tonumber(margin) >= 2 and tonumber(margin) <= 6, done.out) -- the gap leaves 6 on each side
    local report = t.report(mod, "--replay", replay)
    t.equal({ report.status, #report.turns, report.turns[1].hits }, { 0, 1, 0 })
    t.equal(t.shell("find " .. t.quote(t.path "results") .. " -type f").out, replay .. "\n")
    t.contains(done.out, "wave never reached: Lua/Waves/spare.lua")
    t.contains(t.read(t.path "junit.xml"), 'name="wave"')
end)

t.test("--dodge says where no way was found", function()
    local mod = mod_with(WALL)
    local done = dodge(mod, 1, "--frames", 300)
    t.equal(done.status, 1)
    local frame = assert(done.out:match "no way found: at best 1 hit, from frame (%d+) with seed 0", done.out)
    local report = t.report(mod, "--replay", done.err:match "replay: ([^\n]+)")
    t.equal({ report.turns[1].hits, report.turns[1].frame + 32 }, { 1, tonumber(frame) })
    t.contains(t.read(done.err:match "screenshot: ([^\n]+)"), "PNG")
end)

t.test("--dodge does not call a turn dodged that it did not finish", function()
    local done = dodge(mod_with("function Tick() end", { encounter = "wavetimer = 300" }), 1)
    assert(done.out:find "cut +wave +0 of 1 .*had not ended", done.out)
end)

t.test("--dodge takes the largest --frames", function()
    local mod = mod_with "function Tick() if frame == 5 then State 'DONE' end end"
    local done = dodge(mod, 1, "--frames", 2 ^ 31 - 1, "--timeout", 20)
    t.equal(done.status, 0)
    t.contains(done.out, "1 of 1")
end)

t.test("--dodge reports the mod's errors, and refuses options that make no sense", function()
    local done = dodge(mod_with "function Tick() assert(frame < 5, 'broken') end", 1)
    t.equal(done.status, 1)
    t.contains(done.err, "broken")
    t.equal(done.out:find "no wave was reached", nil)
    t.equal(dodge(mod_with(WALL), 1, "--explore", 1).status, 2)
    t.equal(dodge(mod_with(WALL), 1, "--encounter", "absent").status, 2)
    t.equal(dodge(mod_with(WALL), 0).status, 2)
end)

t.test("battle:dodge plays one turn and counts its hits", function()
    local mod = mod_with(WAVES.gaps, { files = {
        ["Lua/Waves/wall.lua"] = HELPERS .. WALL,
        ["Tests/dodge_test.lua"] = [[
            test("turns", function(battle)
                battle:choose("ACT", "Moth", "Wave")
                battle:hold("Up")
                expect.equal(battle:dodge(), 0)
                expect.equal({ battle:state(), battle:waves(), battle:player().hp }, { "ACTIONSELECT", { "wave" }, 20 })
                battle:start_wave("wall")
                expect.equal(battle:dodge(), 1)
                battle:run("Player.hp = 1")
                battle:start_wave("wall")
                expect.equal({ battle:dodge(), battle:outcome() }, { 1, "died" })
                expect.fails(function() battle:dodge() end, "for a wave")
            end)]],
    } })
    local done = t.call("test", mod, "--output", t.path "results")
    t.equal({ done.status, done.err }, { 0, "" })
end)
