-- mod/Lua/Waves/sprites.lua as a SpriteBatch. Takes an image, a count of sprites and a count of frames. It runs them
-- once to warm up and once more, and prints the seconds that took.
local path, count, frames = arg[2], tonumber(arg[3]), tonumber(arg[4])
local image = love.graphics.newImage(love.filesystem.newFileData(assert(io.open(path, "rb")):read "*a", path))
image:setFilter "nearest"
local batch = love.graphics.newSpriteBatch(image, count, "stream")

local function run()
    local began = love.timer.getTime()
    for frame = 1, frames do
        love.event.pump()
        batch:clear()
        for i = 1, count do batch:add((i * 37 + frame) % 624, (i * 91 + frame * 2) % 464) end
        love.graphics.clear()
        love.graphics.draw(batch)
        love.graphics.present()
    end
    return love.timer.getTime() - began
end

run()
print(run())
os.exit(0)
