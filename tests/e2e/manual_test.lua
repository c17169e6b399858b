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

local function prose_of(page)
    return (t.read(page):gsub("```.-```", ""))
end

-- GitHub's name for a heading.
local function has_anchor(page, anchor)
    for heading in ("\n" .. prose_of(page)):gmatch "\n#+ ([^\n]+)" do
        if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then return true end
    end
end

local function resolve(page, link)
    if link == "" then return page end
    local path, count = (page:match "^.*/" or "") .. link, 1
    while count > 0 do
        path, count = path:gsub("[^/]+/%.%./", "", 1)
    end
    return path
end

t.test("every link leads somewhere, and every page can be reached from the README", function()
    local reached, faults = {}, {}
    local function visit(page)
        if reached[page] then return end
        reached[page] = true
        for link, anchor in prose_of(page):gsub("`[^`\n]*`", ""):gmatch "%]%(([^#:)]*)#?([^:)]*)%)" do
            local path = resolve(page, link)
            if t.shell(t.quote("test", "-e", path)).status ~= 0 or (anchor ~= "" and not has_anchor(path, anchor)) then
                faults[#faults + 1] = ("%s links to %s#%s"):format(page, link, anchor)
            elseif path:find "%.md$" then
                visit(path)
            end
        end
    end
    visit "README.md"
    for page in t.shell("find docs -name '*.md'").out:gmatch "[^\n]+" do
        if not reached[page] then faults[#faults + 1] = "nothing links to " .. page end
    end
    t.equal(faults, {})
end)
