// One battle in the window, from its first frame until it ends or the player leaves. docs/authoring.md
// describes what can be done to it meanwhile.
#pragma once

#include "frontend/play/attempt.h"

// The launch names the mod and its encounter.
// Reports as `run` does, and leaves the display fit for another screen.
ExitStatus play_loop_run(const PlayerData *player, Launch *launch);
