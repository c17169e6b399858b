-- What reaches a sound device. OpenAL's "wave" device plays into a file, or into a pipe that can be broken.
local t = require "harness"

local HEADER_BYTES = 100

-- Plays the default song until the test ends. Broken pipes are ignored, so that OpenAL sees one as a lost device.
local function play_into(output, channels)
    local settings = t.write(t.path "alsoft.conf",
        ("[general]\nchannels = %s\nsample-type = int16\n[wave]\nfile = %s\n"):format(channels, output))
    local built = t.program
    local script = '#!/bin/sh\ntrap "" PIPE\nALSOFT_DRIVERS=wave ALSOFT_CONF=%s exec %s "$@"'
    t.program = t.write(t.path "start", script:format(t.quote(settings), t.quote(built)))
    t.shell("chmod +x " .. t.quote(t.program))
    t.start("play", t.mod {})
    t.program = built
end

-- Silence is not all zeroes, because OpenAL dithers it.
local function has_music(path)
    local bytes = t.read(path) or ""
    for at = HEADER_BYTES + 2, #bytes, 2 do
        local high = bytes:byte(at)
        if high >= 2 and high <= 253 then return true end
    end
end

t.test("music is heard on a device with one channel", function()
    local output = t.path "mono.wav"
    play_into(output, "mono")
    t.wait("the music", function() return has_music(output) end)
    t.equal(t.read(output):byte(23), 1)
end)

t.test("music comes back after its device is lost", function()
    if t.is_windows then t.skip "needs a pipe with a file's name" end
    local output = t.path "device"
    t.shell("mkfifo " .. t.quote(output))
    play_into(output, "stereo")
    -- The name is free before the pipe breaks, so the next device is an ordinary file.
    t.shell(("exec <%s; rm %s; head -c 50000"):format(t.quote(output), t.quote(output)))
    t.wait("the music", function() return has_music(output) end)
end)
