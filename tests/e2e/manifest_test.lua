local t = require "harness"

local function mod_with(manifest)
    return t.mod {
        encounter = "--Always OGG\nDEBUG('first')",
        files = {
            ["understudy.json"] = manifest,
            ["Lua/Encounters/Second.lua"] = "enemies, encountertext = {'moth'}, '' DEBUG('second')",
            ["Tests/a_test.lua"] = "test('t', function(battle) assert(battle:get('isRetro') == false) end)",
        },
    }
end

t.test("understudy.json outranks auto, and a flag outranks it", function()
    local mod = mod_with("\239\187\191" .. t.read "tests/samples/understudy-version-1.json")
    local report = t.report(mod, "--frames", 1)
    t.equal({ report.compat, report.debug, report.warnings }, { "cyf", { "second" }, {} })
    report = t.report(mod, "--frames", 1, "--compat", "cyf-0.6.5", "--encounter", "encounter")
    t.equal({ report.compat, report.debug }, { "cyf-0.6.5", { "first" } })
    t.equal(t.call("test", mod).status, 0)
    t.equal(t.report(mod_with '{"compat": "auto", "encounter": "second"}', "--frames", 1).compat, "unitale")
end)

t.test("a bad understudy.json is named by every command", function()
    for manifest, why in pairs {
        ['{\n"compat": "cfy"}'] = 'understudy.json:2: "compat" must be "auto", "cyf", "cyf-0.6.5" or "unitale", not',
        ['{"title": 5}'] = 'understudy.json:1: "title" must be a text in double quotes, not 5',
        ['{"version": 2}'] = "may need a newer Understudy",
        ['{"encounter": "Secnd"}'] = 'not "Secnd"; the nearest name is "Second"',
        ['{\n\n"title": "a",}'] = "understudy.json:3: this is not valid JSON",
        ['{"title": "encounter",\n\n"encounter": "nope"}'] = 'understudy.json:3: "encounter" must be',
        ["[]"] = "between { and }",
    } do
        local mod = mod_with(manifest)
        for _, command in ipairs { "run", "check", "test" } do
            local done = t.call(command, mod)
            t.equal(done.status, 1)
            t.contains(done.out .. done.err, why)
        end
    end
end)

t.test("a field that means nothing is warned about", function()
    local mod = mod_with '{"encounter": "Second", "titel": "Moth"}'
    local warning = 'the field "titel" means nothing; the nearest name is "title"'
    t.equal(t.report(mod, "--frames", 1).warnings, { "understudy.json:1: " .. warning })
end)

t.test("every ignored field is named, a repeated one too", function()
    local mod = mod_with '{"titel": "a", "compat": "cyf", "compat": "unitale", "autor": "b"}'
    local warning = t.report(mod, "--frames", 1, "--encounter", "Second").warnings[1]
    for _, part in ipairs { '"titel" means nothing', '"compat" is there twice', '"autor" means nothing' } do
        t.contains(warning, part)
    end
end)

t.test("new writes one, with the folder's name", function()
    local name = t.is_windows and "A “Mod”" or 'A "Mod"'
    t.equal(t.call("new", t.path(name .. "/")).status, 0)
    local manifest = t.json(t.read(t.path(name .. "/understudy.json")))
    t.equal({ manifest.version, manifest.title, manifest.compat }, { 1, name, "cyf" })
end)
