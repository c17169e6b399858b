// The window of a battle that a debugger can stop in the middle of a frame, and take back in time.
#pragma once

#include "frontend/play/play_state.h"

// For Launch.debugger.
typedef struct PlayDebugger {
    // Before any script runs; and with NULL, once the battle is left but before it is closed.
    void (*attach)(void *self, PlayState *play);
    // After each frame, before anything else looks at it, and often while none runs. It may seek.
    void (*between_frames)(void *self);
    void *self;
} PlayDebugger;

// These do nothing without a debugger.
void debugged_attach(PlayState *play, bool attaches);
void debugged_between_frames(PlayState *play);

// Shows the battle as it stands, for a moment. False if the window is to close.
bool debugged_show_stop(PlayState *play, const char *note);
// After a stop, as the battle goes on.
void debugged_resume(PlayState *play);
// Around the debugger's own seeks.
void debugged_set_seeking(PlayState *play, bool is_seeking);
