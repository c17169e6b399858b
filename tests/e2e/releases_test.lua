local t = require "harness"

t.test("a muted text types without its voice", function()
    local mod = t.mod {
        encounter = [[
            function EncounterStarting()
                State("NONE")
                text = CreateText("abcdefghijklm", {9, 9}, 999)
                text.SetMute(true)
            end]],
        files = {
            ["Tests/a_test.lua"] = [[
                test("t", function(battle)
                    battle:step(12)
                    expect.equal(#battle:sounds("voice"), 0)
                    battle:run("text.SetMute(false)")
                    battle:step(12)
                    assert(#battle:sounds("voice") > 0)
                end)]],
        },
    }
    local done = t.call("test", mod)
    t.equal({ done.status, done.err }, { 0, "" })
end)
