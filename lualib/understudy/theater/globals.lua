---@meta
-- For editors and linters only: the globals that a cutscene has.
-- luacheck: allow defined top, ignore 131

local calls = require "understudy.theater.calls"

ShowSelectBox = calls.ShowSelectBox
GetSelectResult = calls.GetSelectResult
ChangePlayerAnimInHold = calls.ChangePlayerAnimInHold
Wait = calls.Wait
Say = calls.Say
PlaySound = calls.PlaySound
Together = calls.Together
SetActor = calls.SetActor
GetActor = calls.GetActor
ShowActor = calls.ShowActor
HideActor = calls.HideActor
MoveActor = calls.MoveActor
SetBackdrop = calls.SetBackdrop
PlayDiEvent = calls.PlayDiEvent
