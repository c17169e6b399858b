// One battle in the window, from its first frame until it ends or the player leaves. docs/authoring.md
// describes what can be done to it meanwhile.
#pragma once

#include "app/cli/launch.h"
#include "app/ui/stage.h"

// The launch names the mod and its encounter.
// Reports as `run` does, and leaves the stage fit for another screen.
ExitStatus perform(Stage *stage, Launch *launch);
