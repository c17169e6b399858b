local t = require "harness"

t.test("docs/api is what the declarations generate (./build.sh docs renews it)", function()
    t.equal(t.call("api", "--manual", t.path "api", "--examples", "docs/examples").status, 0)
    t.equal(t.shell("diff -r docs/api " .. t.path "api").out, "")
end)

t.test("every name of CYF's API is declared", function()
    local everywhere = t.read "docs/api/global.md"
    for owner, name in t.shared("spec/api.tsv"):gmatch "\n([^\t]+)\t([^\t]+)" do
        local page = t.read("docs/api/" .. owner .. ".md") .. everywhere
        local pattern = owner == "textcommand" and "[%[:]NAME[%]:]" or "`NAME[(:]"
        local is_object = t.read("docs/api/" .. name .. ".md")
        assert(is_object or page:find((pattern:gsub("NAME", function() return name:gsub("%p", "%%%0") end))),
            owner .. "." .. name)
    end
end)
