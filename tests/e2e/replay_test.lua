local t = require "harness"

local ENCOUNTER = [[
function Update()
    if Input.Confirm == 1 then
        DEBUG(math.random(1000) .. " " .. os.time() .. " " .. tostring(GetAlMightyGlobal "n"))
    end
    if Time.frameCount == 200 then SetAlMightyGlobal("n", (GetAlMightyGlobal "n" or 0) + 1) end
end]]

t.test("a replay reaches the same digest from the same saves, and writes none", function()
    local mod, data, replay = t.mod { encounter = ENCOUNTER }, t.path "saves", t.path "a.replay"
    t.report(mod, "--frames", 200, "--data-dir", data)
    local first = t.report(mod, "--frames", 500, "--seed", 9, "--bot", "random", "--data-dir", data, "--record", replay)
    t.contains(first.debug[1], " 1")
    t.equal(t.report(mod, "--replay", replay, "--data-dir", data), first)
    t.contains(t.report(mod, "--frames", 30, "--bot", "fight", "--data-dir", data).debug[1], " 2")
end)

t.test("a changed mod reports the first frame known to differ", function()
    local mod, replay = t.mod {}, t.path "a.replay"
    t.report(mod, "--frames", 300, "--record", replay)
    local script = mod .. "/Lua/Encounters/encounter.lua"
    t.write(script, t.read(script) .. "-- only a comment")
    t.equal(t.report(mod, "--replay", replay).status, 0)
    t.write(script, t.read(script) .. "\nfunction Update() if Time.frameCount == 130 then Player.hp = 5 end end")
    local report = t.report(mod, "--replay", replay)
    t.equal({ report.status, report.first_difference }, { 1, 180 })
    t.contains(report.err, "by frame 180: the mod has changed")
end)

for version = 1, 2 do
    t.test("the sample of version " .. version .. " still opens whole", function()
        local mod = t.mod {
            encounter = [[function Update() if Input.Confirm == 1 then
                DEBUG(table.concat({Time.frameCount, os.time(), Misc.MachineName, Misc.MonitorWidth, Input.MousePosX,
                    Input.GetAxisRaw "Horizontal1", GetAlMightyGlobal "n", typed, GetCurrentState()}, " "))
            end end]],
        }
        local report = t.report(mod, "--replay", "tests/samples/version-" .. version .. ".replay")
        t.equal(report.debug, { "5 1700000000.58333 Ada 1280 12 -0.5 4 yes DEFENDING" })
        t.equal({ report.frames, report.compat }, { 8, "cyf-0.6.5" })
    end)
end

t.test("a replay of version 1 that goes another way plays whole, and says that an earlier release made it", function()
    local mod, path = t.mod {}, t.path "a.replay"
    t.report(mod, "--frames", 300, "--record", path)
    local function play(text) return t.report(mod, "--replay", t.write(path, text)) end
    local new = t.read(path)
    t.contains(new, "understudy-replay 2\n")
    local old = new:gsub("replay 2", "replay 1")
    t.equal({ play(old).status, play(old).err }, { 0, "" })

    local report = play((old:gsub("\n120 digest %x+", "\n120 digest 0")))
    t.equal({ report.status, report.first_difference, report.frames }, { 1, 120, 300 })
    t.contains(report.err, "by frame 120: an earlier release of Understudy made the replay")
    t.contains(play((new:gsub("\n120 digest %x+", "\n120 digest 0"))).err, "by frame 120: the mod is unchanged")
end)

t.test("a damaged replay is refused with its file and line", function()
    local mod, sample = t.mod {}, t.read "tests/samples/version-1.replay"
    for why, text in pairs {
        [":1: this is not a replay"] = "hello",
        [":1: this replay is of version 3"] = sample:gsub("replay 1", "replay 3"),
        [':3: "x" is not'] = sample:gsub("seed 7", "seed x"),
        ["cut short"] = sample:gsub("end\n", ""),
        ["comes after"] = sample:gsub("6 release", "4 release"),
    } do
        local done = t.call("run", mod, "--replay", t.write(t.path "bad.replay", text))
        t.equal(done.status, 1)
        t.contains(done.err, "bad.replay")
        t.contains(done.err, why)
    end
    t.equal(t.call("run", mod, "--replay", t.write(t.path "crlf.replay", sample:gsub("\n", "\r\n"))).status, 0)
end)
