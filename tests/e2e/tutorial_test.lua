-- Follows docs/tutorial.md. A `lua` block is saved as the last file that the text before it names, a `diff` block
-- changes that file, and a `console` block is run and must print the lines that it shows.
local t = require "harness"

local FRAMES_IN_A_WINDOW = 30

local function edit(path, block)
    local old, new = block:match "^%-(.-)\n%+(.-)\n$"
    local text = assert(t.read(path))
    local first, last = text:find(old, 1, true)
    assert(first, path .. " has no " .. old)
    t.write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

-- A reader who is editing leaves the soul where it is, and the looping wave must not end in a game over.
local function expect_wave_to_loop(folder, words)
    local options = words:gsub("^play", ""):gsub("%-%-watch", "")
    local done = t.shell(("cd %s && %s run %s --json"):format(t.quote(folder), t.quote(t.program), options))
    t.contains(done.out, '"running"')
    t.contains(done.out, '"DEFENDING"')
end

local function run(reader, command, shown)
    local entered = command:match "^cd (.*)"
    if entered then
        reader.folder = reader.folder .. "/" .. entered
        return
    end
    local words = assert(command:match "^understudy (.*)")
    if words:find "%-%-wave" then expect_wave_to_loop(reader.folder, words) end
    if words:find "^play" then words = words .. " --frames " .. FRAMES_IN_A_WINDOW end
    local done = t.shell(("cd %s && timeout 60 %s %s 2>&1"):format(t.quote(reader.folder), t.quote(t.program), words))
    assert(done.status == (shown:find "[1-9] failed" and 1 or 0), command .. "\n" .. done.out)
    for line in shown:gmatch "[^\n]+" do
        t.contains(done.out, line)
    end
    reader.commands = reader.commands + 1
end

t.test("the tutorial leads from new to a tested, packed wave", function()
    if not os.getenv "DISPLAY" then t.skip "no display" end
    local reader = { folder = t.path ".", commands = 0 }
    for text, language, block in t.read("docs/tutorial.md"):gmatch "(.-)```(%l+)\n(.-)```" do
        if language == "console" then
            for command, shown in block:gmatch "%$ ([^\n]+)\n([^$]*)" do
                run(reader, command, shown)
            end
        else
            local apply = assert(({ lua = t.write, diff = edit })[language])
            apply(reader.folder .. "/" .. text:match ".*`([%w_/]+%.lua)`", block)
        end
    end
    assert(reader.commands >= 10)
    t.equal(t.report(t.path "Storm.zip", "--bot", "fight", "--invincible").waves_seen[1], "hail")
end)
