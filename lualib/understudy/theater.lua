-- Theater Mode: menus and cutscenes that read from top to bottom, and a viewer for a mod's catalogue.
--
--     local theater = require "understudy.theater"
--     function EncounterStarting()
--         State("NONE") -- or the battle's menu would hear the keys too
--         theater.run(function()
--             theater.ShowSelectBox("Watch the opening", "Skip it")
--             if theater.GetSelectResult() == 0 then theater.PlayDiEvent("opening") end
--             State("ACTIONSELECT")
--         end)
--     end
--     function Update() theater.update() end

local calls = require "understudy.theater.calls"
local stage = require "understudy.theater.stage"
local stitch = require "understudy.theater.stitch"
local tasks = require "understudy.theater.tasks"

local theater = {
    run = tasks.run,
    update = tasks.update,
    stop = tasks.stop,
    busy = tasks.busy,
    cast = stage.cast,

    ShowSelectBox = calls.ShowSelectBox,
    GetSelectResult = calls.GetSelectResult,
    PlayDiEvent = calls.PlayDiEvent,
    ChangePlayerAnimInHold = calls.ChangePlayerAnimInHold,
    Wait = calls.Wait,
    Say = calls.Say,
    PlaySound = calls.PlaySound,
    Together = calls.Together,
    SetActor = calls.SetActor,
    GetActor = calls.GetActor,
    ShowActor = calls.ShowActor,
    HideActor = calls.HideActor,
    MoveActor = calls.MoveActor,
    SetBackdrop = calls.SetBackdrop,
}

--- The parts to play for one choice of subcategory and direction. Each is 1 if left out.
---@param entry theater.Entry
---@param choice theater.Choice?
---@return theater.Part[]
function theater.stitch(entry, choice)
    local is_sound, parts = pcall(stitch.parts, entry, choice)
    if not is_sound then error(parts, 2) end
    return parts
end

--- Shows the catalogue's menus inside a battle, and blocks until the player leaves them.
---@param encounter string? whose tables to show; by default, this one's
function theater.browse(encounter)
    tasks.require_coroutine("browse")
    require("understudy.theater.viewer").browse(encounter)
end

return theater
