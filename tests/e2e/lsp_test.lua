local t = require "harness"
local Client = require "lsp_client"

local PNG = t.read "template/Sprites/drop.png"

-- Returns the mod's folder, and the path of its wave.
local function make_mod(parts)
    parts = parts or {}
    parts.name = "Moth's fight é"
    parts.files = parts.files or {}
    for _, name in ipairs { "bullet", "Walk/1", "Walk/2", "it's", "Mugshots/grin" } do
        parts.files["Sprites/" .. name .. ".png"] = PNG
    end
    parts.files["Lua/Waves/rain.lua"], parts.files["Lua/Libraries/kit/tools.lua"] = "", ""
    local mod = t.mod(parts)
    return mod, mod .. "/Lua/Waves/wave.lua"
end

Client.test("findings follow the unsaved text, and go when it is closed", function(client)
    local _, wave = make_mod()
    client:open(wave, "\r\nx = '😀é' CreateSprite('bulet')\rArena.Resiz()")
    t.equal(client:findings_in(wave), { "1:23-30 missing-sprite", "2:6-11 unknown-member" })
    local found = client.findings[Client.uri(wave)][1]
    t.equal({ found.severity, found.message }, { 1, 'there is no sprite "bulet"; the nearest name is "bullet"' })
    client:change(wave, "x = = 1")
    t.equal(client:findings_in(wave), { "0:4-5 syntax" })
    client:change(wave, "CreateSprite('bullet')")
    t.equal(client:findings_in(wave), {})
    client:change(wave, "Oops()")
    client:notify("textDocument/didClose", { textDocument = { uri = Client.uri(wave) } })
    t.equal(client:findings_in(wave), {})
    t.equal(t.read(wave), "")
end)

Client.test("an edit changes the findings of a script that is not open", function(client)
    local mod, wave = make_mod { encounter = "function Anim() end", wave = "Encounter.Call('Anim')" }
    local encounter = mod .. "/Lua/Encounters/encounter.lua"
    client:open(encounter, (t.read(encounter):gsub("Anim", "Other")))
    t.equal(client:findings_in(wave), { "0:15-21 unknown-function" })
    client:change(encounter, t.read(encounter))
    t.equal(client:findings_in(wave), {})
end)

Client.test("files that are added, damaged and mended on disk", function(client)
    local mod, wave = make_mod()
    local image = mod .. "/Sprites/spark.png"
    client:open(wave, "CreateSprite('spark')")
    t.equal(client:findings_in(wave), { "0:13-20 missing-sprite" })
    assert(client.replies["client/registerCapability"])
    t.write(image, PNG:sub(1, 60))
    client:notify("workspace/didChangeWatchedFiles", {})
    client:wait("the damage to be found", function() return client.findings[Client.uri(image)] end)
    t.equal({ client:findings_in(wave), client:findings_in(image) }, { {}, { "0:0-0 bad-image" } })
    t.write(image, PNG)
    client:notify("workspace/didChangeWatchedFiles", {})
    t.equal(client:findings_in(image), {})
end, { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } })

Client.test("completion", function(client)
    local _, wave = make_mod()
    -- Gives the text after choosing the item, or nil if it is not offered.
    local function completed(marked, label)
        local last_line = marked:gsub("|", ""):match "[^\n]*$"
        for _, item in ipairs(client:ask("completion", wave, marked) or {}) do
            local range = item.textEdit.range
            if item.label == label then
                return last_line:sub(1, range.start.character) .. item.textEdit.newText
                    .. last_line:sub(range["end"].character + 1)
            end
        end
    end
    for _, case in ipairs {
        { 'function Update()\nCreateProjectile("bu|', "bullet", 'CreateProjectile("bullet' },
        { 'self.arm:Set("W|alk", 1)', "Walk/2", 'self.arm:Set("Walk/2", 1)' },
        { "sprite = '|'", "it's", "sprite = 'it\\'s'" },
        { 's.SetAnimation({"1", "|"}, f(1, 2), "Walk")', "2", 's.SetAnimation({"1", "2"}, f(1, 2), "Walk")' },
        { 'Audio.PlaySound "|"', "hurtsound", 'Audio.PlaySound "hurtsound"' },
        { 'NewAudio.PlaySound("a", "|")', "hurtsound", 'NewAudio.PlaySound("a", "hurtsound")' },
        { 'NewAudio.PlaySound("|")', "hurtsound" },
        { 'Encounter["nextwaves"] = {"|"}', "rain", 'Encounter["nextwaves"] = {"rain"}' },
        { 'Encounter.SetVar("nextwaves", {"|"})', "rain", 'Encounter.SetVar("nextwaves", {"rain"})' },
        { 'attacks = {"wave", "|"}', "rain", 'attacks = {"wave", "rain"}' },
        { 'enemies = {"|"}', "moth", 'enemies = {"moth"}' },
        { 'enemies = {"|"}', "rain" },
        { 'require "kit.|"', "kit.tools", 'require "kit.tools"' },
        { 'require("|")', "understudy.anim", 'require("understudy.anim")' },
        { 'a = "Hi.[co| there"', "color", 'a = "Hi.[color there"' },
        { 'a = [[Hi.[font:|] ]]', "monster", "a = [[Hi.[font:monster] ]]" },
        { 'a = "[mugshot:{x,g|}]"', "grin", 'a = "[mugshot:{x,grin}]"' },
        { '-- CreateSprite("|")', "bullet" },
        { "t[|]", "color" },
    } do
        t.equal({ case[1], completed(case[1], case[2]) }, { case[1], case[3] })
    end
end)

Client.test("definitions", function(client)
    local mod, wave = make_mod()
    for marked, path in pairs {
        ["CreateSprite('walk/|1')"] = "/Sprites/Walk/1.png",
        ["s.SetAnimation({'|2'}, 1, 'Walk/')"] = "/Sprites/Walk/2.png",
        ["phases = { first = 'ra|in' }"] = "/Lua/Waves/rain.lua",
        ["CreateEnemy('moth|', 0, 0)"] = "/Lua/Monsters/moth.lua",
        ["require '|kit.tools'"] = "/Lua/Libraries/kit/tools.lua",
    } do
        t.equal(client:ask("definition", wave, marked).uri, Client.uri(mod .. path))
    end
    t.contains(client:ask("definition", wave, "require '|understudy.anim'").uri, "/lualib/understudy/anim.lua")
    t.contains(client:ask("definition", wave, "a = '[sound:hurt|sound]'").uri, "/Default/Sounds/hurtsound.")
    t.equal(client:ask("definition", wave, "CreateSprite('ra|in')"), nil)
end)

Client.test("a hover shows a sprite's picture, or what a command does", function(client)
    local mod, wave = make_mod { files = { ["Sprites/cut.png"] = PNG:sub(1, 60) } }
    t.shell("convert -size 300x150 xc:red " .. t.quote("PNG32:" .. mod .. "/Sprites/wide.png"))
    local text = client:ask("hover", wave, "CreateSprite('wi|de')").contents.value
    t.contains(text, "`Sprites/wide.png`, 300 × 150")
    local picture = t.write(t.path "picture", text:match "%(data:image/png;base64,(.*)%)")
    t.equal(t.shell("base64 -d " .. picture .. " | convert - -format '%wx%h %[pixel:p{9,9}]' info:").out,
        "100x50 srgba(255,0,0,1)")
    t.contains(client:ask("hover", wave, "CreateSprite('|cut')").contents.value, "cut short")
    t.contains(client:ask("hover", wave, "a = '[wait|all:2]'").contents.value, "over each character")
    t.equal(client:ask("hover", wave, "Create|Sprite('wide')"), nil)
end)

Client.test("an editor without Markdown gets plain text", function(client)
    local text = client:ask("hover", select(2, make_mod()), "sprite = '|bullet'").contents.value
    assert(text:find "^Sprites/bullet%.png, %d+ × %d+$", text)
end, { textDocument = { hover = { contentFormat = { "plaintext" } } } })

Client.test("bad messages, and files of no mod, leave it serving", function(client)
    local stray, _, wave = t.write(t.path "lua/stray.lua", ""), make_mod()
    client:send_text "{"
    t.equal(client:wait("an error", function() return client.replies.null end).error.code, -32700)
    t.equal(client:request("textDocument/rename").error.code, -32601)
    client:notify("textDocument/didOpen", { textDocument = { uri = "untitled:1" } })
    client:notify("textDocument/didChange", { textDocument = 1 })
    t.equal(client:ask("completion", stray, "CreateSprite('|"), nil)
    client:open(wave, "x = 'a")
    for _, line in ipairs { -1, 0, 1e9 } do
        local far = { textDocument = { uri = Client.uri(wave) }, position = { line = line, character = line } }
        t.equal(client:request("textDocument/hover", far).error, nil)
    end
    t.equal({ client:findings_in(stray), #client:findings_in(wave) }, { {}, 1 })
end)

t.test("a broken stream, or an editor that vanishes, ends it with a message", function()
    local done = t.shell("echo hello | " .. t.quote(t.program, "lsp"))
    t.equal({ done.status, done.out }, { 1, "" })
    t.contains(done.err, '"hello" is no header')
    t.contains(t.call("lsp", "--stdio").err, "without asking for shutdown")
end)
