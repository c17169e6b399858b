// Looks for keys that get through the present turn without a hit. Its work is counted and never timed, so the
// same battle always gives the same answer.
#pragma once

#include "session/dodge/frame_record.h"

typedef struct DodgePlan {
    ButtonSet *keys; // stb_ds array, for the coming frames; it may stop before the turn does
    float margin;    // the least gap between the soul and a bullet that may hurt; INFINITY if none comes near
    bool is_quiet;   // there was no bullet in the arena, and no hit
} DodgePlan;

// Needs a session that allows snapshots, in DEFENDING, and leaves it as it was. `wanders` is for a wave that
// may be waiting for the player to go somewhere.
DodgePlan dodge_search(Session *session, bool wanders);
