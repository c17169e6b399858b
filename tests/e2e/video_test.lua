-- --video and the window's clips, as ffprobe and ffmpeg read them back.
local author = require "author_window"
local ffi = require "ffi"
local t = require "harness"

local SOUND_RATE = 48000

-- A WAV of a second of a 440 Hz tone, at half of full level.
local function tone()
    local function words(...) return ffi.string(ffi.new("uint32_t[5]", { ... }), 4 * select("#", ...)) end
    local samples, size = ffi.new("int16_t[?]", SOUND_RATE), 2 * SOUND_RATE
    for i = 0, SOUND_RATE - 1 do
        samples[i] = 16384 * math.sin(2 * math.pi * 440 * i / SOUND_RATE)
    end
    local format = words(16, 0x10001, SOUND_RATE, size, 0x100002) -- one channel of 16 bits
    return "RIFF" .. words(size + 36) .. "WAVEfmt " .. format .. "data" .. words(size) .. ffi.string(samples, size)
end

-- The screen is blue, with one white pixel at (100, 50) from the top left. On frame 31 it turns red and beeps.
local TURNS_RED = [[
function EncounterStarting()
    Audio.Stop()
    State "NONE"
    CreateLayer("cover", "Top")
    cover = CreateSprite("px", "cover")
    cover.Scale(2000, 2000)
    cover.color = { 0, 0, 1 }
    CreateSprite("px", "cover").MoveTo(100.5, 429.5)
    frame = 0
end
function Update()
    frame = frame + 1
    if frame == 31 then cover.color = { 1, 0, 0 } Audio.PlaySound("tone", 1) end
end
]]

local function turning_red()
    return t.mod { encounter = "encountertext = '' " .. TURNS_RED, files = { ["Sounds/tone.wav"] = tone() } }
end

local function probe(video)
    local found = t.json(t.shell("ffprobe -of json -show_format -show_streams " .. t.quote(video)).out)
    return { seconds = tonumber(found.format.duration), picture = found.streams[1], sound = found.streams[2] }
end

-- Red, green and blue of the part "WIDTH:HEIGHT:X:Y" of each frame.
local function decode(video, part)
    local line = "ffmpeg -i %s -vf format=rgb24,crop=%s,setpts=PTS-STARTPTS -f rawvideo -"
    return t.shell(line:format(t.quote(video), part)).out
end

-- A letter for each pixel, if it is near one of these colours.
local function letters(bytes)
    local names = { ["000"] = "k", ["001"] = "b", ["100"] = "r", ["111"] = "w" }
    local function bit(byte) return byte:byte() < 40 and "0" or byte:byte() > 215 and "1" or "?" end
    return (bytes:gsub("...", function(pixel) return names[pixel:gsub(".", bit)] or "?" end))
end

-- When the sound begins, in seconds, and its greatest level.
local function listen(video)
    local line = t.quote("ffmpeg", "-i", video, "-af", "pan=mono|c0=c0", "-ar", SOUND_RATE, "-f", "f32le", "-")
    local bytes = t.shell(line).out
    local levels, onset, peak = ffi.cast("const float *", bytes), nil, 0
    for i = 0, #bytes / 4 - 1 do
        peak = math.max(peak, levels[i])
        onset = onset or peak > 0.2 and i / SOUND_RATE or nil
    end
    return onset, peak
end

local function near(got, wanted, tolerance)
    assert(got and math.abs(got - wanted) <= tolerance, ("wanted about %s, got %s"):format(wanted, got))
end

local function output(name)
    t.shell("mkdir -p " .. t.quote(t.path "out"))
    return t.path("out/" .. name)
end

local function outputs() return t.shell("ls -A " .. t.quote(t.path "out")).out end

local function film(name, mod, ...)
    local done = t.call("run", mod, "--video", output(name), ...)
    assert(done.status == 0, done.err)
    return output(name), done
end

local function needs_ffmpeg()
    if t.is_windows and not os.getenv "WINDOWS_FFMPEG" then t.skip "WINDOWS_FFMPEG names no folder" end
end

-- Makes the program start with only this folder on its PATH.
local function with_path(folder, body)
    local built = t.program
    local setting = t.is_windows and 'WINEPATH=${WINEPATH%";$WINDOWS_FFMPEG"}' or "PATH=" .. t.quote(folder)
    t.program = t.write(t.path "start", ('#!/bin/sh\n%s exec %s "$@"'):format(setting, t.quote(built)))
    t.shell("chmod +x " .. t.quote(t.program))
    local ok, result = pcall(body)
    t.program = built
    return assert(ok and result, result)
end

for extension, codecs in pairs { mp4 = { "h264", "aac" }, webm = { "vp9", "opus" } } do
    t.test("length, picture and sound agree in " .. extension, function()
        needs_ffmpeg()
        local name = "-a b; $(c) 'é' 50%d." .. extension
        local video = film(name, turning_red(), "--frames", 36, "--video-from", 25, "--video-scale", 1)
        local found = probe(video)
        t.equal({ found.picture.codec_name, found.sound.codec_name }, codecs)
        t.equal({ found.picture.width, found.picture.r_frame_rate, found.sound.channels }, { 640, "60/1", 2 })
        near(found.seconds, 0.2, 0.03)
        t.equal(letters(decode(video, "1:1:9:9")), ("b"):rep(6) .. ("r"):rep(6))
        local onset, peak = listen(video)
        near(onset, 0.1, 0.01)
        near(peak, 0.5, 0.07)
        t.equal(outputs(), name .. "\n")
    end)
end

t.test("an MP4 has pixels that are doubled and sharp, and a sound that began before it", function()
    needs_ffmpeg()
    local video = film("a.MP4", turning_red(), "--frames", 44, "--video-from", 41)
    local picture = probe(video).picture
    t.equal({ picture.width, picture.height }, { 1280, 960 })
    local row = decode(video, "4:1:199:100"):sub(1, 12)
    t.equal(row:gsub(".(.).", function(green) return green:byte() > 128 and "#" or "." end), ".##.")
    near(listen(video), 0, 0.01)
end)

t.test("a GIF is exact, and runs at true speed", function()
    local mod = turning_red()
    local video, done = film("a.gif", mod, "--frames", 600)
    t.equal(probe(video).seconds, 10)
    t.equal(t.shell("identify -format '%T ' " .. t.quote(video)).out, "50 950 ")
    t.contains(done.err, "video: 0:10 of 0:10 (100%)")
    t.contains(t.read(video), "NETSCAPE2.0")

    local example, png = "mods/OpeningNight", t.path "last.png"
    video = film("b.gif", example, "--bot", "fight", "--frames", 301, "--video-from", 293,
        "--video-scale", 2, "--screenshot", png)
    t.equal(t.shell("identify -format '%T ' " .. t.quote(video)).out, "3 4 3 3 2 ")
    local line = "convert \\( %s -coalesce -delete 0--2 \\) \\( %s -sample 200%% \\) "
        .. "-metric AE -compare -format '%%[distortion]' info:"
    t.equal(t.shell(line:format(t.quote(video), t.quote(png))).out, "0")
end)

t.test("a GIF of many colours is close, and has the mod's shaders", function()
    local ramp = "vec4 effect(vec4 tint, sampler2D image, vec2 uv, vec2 screen) { return vec4(uv, 1, 1); }"
    local mod = t.mod {
        encounter = "function EncounterStarting() Misc.ScreenShader.Set('mine', 'ramp') end",
        files = { ["Shaders/mine/ramp.glsl"] = ramp },
    }
    local png = t.path "ramp.png"
    local video = film("a.gif", mod, "--frames", 1, "--screenshot", png)
    t.equal(author.pixel(png, 0, 0), "00FFFF")
    -- The best that 255 colours can do for this picture is a square of 16 levels each.
    local worst = t.shell(t.quote("compare", "-metric", "PAE", video, png, "null:")).err:match "%((.*)%)"
    near(tonumber(worst) * 255, 0, 17)
    t.equal(author.pixel(film("b.gif", mod, "--frames", 1, "--no-shaders"), 0, 0), "000000")
end)

t.test("a video has the size of a widened window", function()
    local mod = t.mod { encounter = "width = 801 function Update() Misc.ResizeWindow(width, 300) width = 900 end" }
    local video = film("a.gif", mod, "--frames", 6)
    t.equal(t.shell(t.quote("identify", "-format", "%Wx%H", video .. "[0]")).out, "800x480")
end)

t.test("a replay gives the same video, and the same battle as without one", function()
    local example, replay = "mods/OpeningNight", t.path "a.replay"
    local digest = t.report(example, "--bot", "random", "--frames", 90).digest
    local report = t.report(example, "--bot", "random", "--frames", 90, "--record", replay, "--video", output "a.gif")
    t.equal({ report.digest, report.err }, { digest, "" })
    assert(t.read(film("b.gif", example, "--replay", replay)) == t.read(output "a.gif"))
end)

t.test("the theater is filmed with no window", function()
    local keys = t.write(t.path "keys", "5 press Confirm\n10 press Confirm\n")
    t.equal(t.call("theater", "mods/HighDive", "--input", keys, "--frames", 60, "--video", output "a.gif").status, 0)
    local found = probe(output "a.gif")
    assert(found.seconds == 1 and tonumber(found.picture.nb_frames) > 2)
end)

t.test("wrong options are named", function()
    local mod = t.mod {}
    for message, options in pairs {
        ["must end in .gif, .mp4 or .webm"] = { "--video", output "a.avi" },
        ["need --video"] = { "--video-from", 5 },
        ["from 1 to 4"] = { "--video", output "a.gif", "--video-scale", 5 },
        ["raise --frames"] = { "--video", output "a.gif", "--video-from", 4000 },
    } do
        local done = t.call("run", mod, unpack(options))
        t.contains(done.err, message)
        t.equal({ done.status, outputs() }, { 2, "" })
    end
    local done = with_path(t.path "nothing", function() return t.call("run", mod, "--video", output "a.mp4") end)
    t.contains(done.err, "not on the PATH. To get it")
    t.equal({ done.status, outputs() }, { 2, "" })
end)

t.test("a failure leaves the older file, and nothing else", function()
    local function fails(name, message, ...)
        t.shell("rm -rf " .. t.quote(t.path "out"))
        local done = t.call("run", "--video", t.write(output(name), "older"), "--video-scale", 1, ...)
        t.contains(done.err, message)
        t.equal({ done.status, outputs(), t.read(output(name)) }, { 1, name .. "\n", "older" })
        return true
    end
    local breaks = t.mod { encounter = "n = 0 function Update() n = n + 1 assert(n < 5) end" }
    fails("a.gif", "--frames 4 stops just before", breaks)
    local ends = t.mod { encounter = "function Update() State 'DONE' end" }
    fails("a.gif", "before the video's first frame", ends, "--video-from", 900)
    t.contains(t.call("run", breaks, "--video", t.path "nowhere/a.gif").err, "cannot write")
    if t.is_windows then return end
    fails("a.mp4", "--frames 4 stops just before", breaks)
    t.shell("chmod +x " .. t.quote(t.write(t.path "bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2; exit 3")))
    with_path(t.path "bin", function() return fails("a.mp4", "(exit status 3): Unknown encoder", t.mod {}) end)
end)

t.test("being stopped leaves no file", function()
    if t.is_windows then t.skip "needs signals" end
    local run = t.start("run", t.mod {}, "--frames", 1e8, "--video", output "a.mp4", "--video-scale", 1)
    t.wait("ffmpeg", function() return outputs():find "picture" end)
    t.shell("kill " .. run.pid)
    t.equal({ run.finish().status, outputs() }, { 128 + 15, "" })
end)

t.test("a key saves the last ten seconds, while the battle goes on", function()
    local mod = turning_red()
    local game = with_path(t.path "nothing", function() return author.open(mod, "--start-at", 620) end)
    game.hear "skipped to frame 620"
    game.press("shift+F12", "F5")
    game.hear "saving the last 10 seconds"
    local clip = game.hear "saved a clip as [^\n]*/(MothFight[^/\n]*%.gif)\n"
    assert(tonumber(game.ask "frame") > 620)
    local folder = t.path "data/understudy/clips/"
    t.equal(t.shell("identify -format '%T ' " .. t.quote(folder .. clip)).out, "17 983 ")
    t.equal(t.shell("ls -A " .. t.quote(folder)).out, clip .. "\n")
end)

t.test("a clip has sound if there is an ffmpeg, and is finished though the window closes", function()
    needs_ffmpeg()
    local game = author.open(t.mod {}, "--start-at", 12)
    game.hear "skipped to frame 12"
    game.press "shift+F12"
    game.hear "saving the last"
    author.click_close(game)
    local clip = t.path "data/understudy/clips/" .. game.hear "saved a clip as [^\n]*/([^/\n]*%.mp4)\n"
    local found = probe(clip)
    t.equal({ found.picture.nb_frames, found.sound.codec_name }, { "12", "aac" })
    t.equal(game.finish().status, 0)
end)

t.test("a clip that fails says why, and leaves nothing", function()
    local mod = t.mod {}
    local game = author.open(mod, "--start-at", 5)
    game.hear "skipped to frame 5"
    t.write(mod .. "/Lua/Encounters/encounter.lua", "error 'edited meanwhile'")
    game.press "shift+F12"
    game.hear "the clip could not be saved: [^\n]*the battle failed"
    t.equal(t.shell("ls -A " .. t.quote(t.path "data/understudy/clips")).out, "")
end)
