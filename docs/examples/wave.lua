-- In a wave script:
local frame = 0

function Update()
    frame = frame + 1
    if frame == 30 then EndWave() end
end

function EndingWave()
    DEBUG("Over after " .. frame .. " frames") -- prints Over after 30 frames
end
