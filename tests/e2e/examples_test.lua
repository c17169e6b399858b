-- Runs docs/examples. The first line of each names its script, and "-- prints" comments give its DEBUG lines.
local t = require "harness"

-- Keys for the examples that wait for the player.
local INPUT = {
    Input = "5 press Space",
    monster = "5 press Right\n10 press Confirm\n15 press Confirm\n20 press Right\n25 press Confirm",
}

for name in assert(t.read "docs/api/README.md"):gmatch "\n| %[(%w+)%]" do
    t.test("the example on the page " .. name .. " does what it says", function()
        local code = assert(t.read("docs/examples/" .. name .. ".lua"), "it has none")
        local script = assert(code:match "^%-%- In %a+ (%a+) script:\n")
        local printed = {}
        for line in code:gmatch "%-%- prints ([^\n]+)" do
            printed[#printed + 1] = line
        end
        local mod = t.mod { [script] = code }
        local input = t.write(t.path "keys", INPUT[name] or "")
        local start = script == "wave" and { "--wave", "wave", "--frames", 90 } or { "--frames", 120 }
        local report = t.report(mod, "--strict", "--input", input, unpack(start))
        assert(report.status == 0, report.err)
        t.equal(report.warnings, {})
        -- A wave loops, so it may print its lines again.
        t.equal(script == "wave" and { unpack(report.debug, 1, #printed) } or report.debug, printed)
        t.contains(t.read("docs/api/" .. name .. ".md"), code)
    end)
end
