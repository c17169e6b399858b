local t = require "harness"

t.test("every quirk has a row in the table, and code that asks for it", function()
    local page = t.read "docs/api/quirks.md"
    local asked = t.shell("grep -rhoE '(QUIRK_|quirks[.])[A-Z0-9_]+' runtime --exclude='quirks.[ch]'").out
    for name in t.read("runtime/base/quirks.h"):gmatch "\n    QUIRK_([%w_]+)," do
        assert(name == "COUNT" or page:find("`" .. name .. "`", 1, true), name .. " is not in the manual")
        assert(asked:find("[_.]" .. name .. "\n"), "nothing asks for " .. name)
    end
    for name in asked:gmatch "quirks%.([%w_]+)" do
        assert(page:find("`" .. name .. "`", 1, true), "Lua asks for " .. name .. ", which is no quirk")
    end
end)
