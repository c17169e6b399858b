// One battle in the window, from its first frame until it ends or the player leaves.
#pragma once

#include "app/cli/launch.h"
#include "app/ui/stage.h"

// The launch names the mod and its encounter. Reports as `run` does.
ExitStatus perform(Stage *stage, Launch *launch);
