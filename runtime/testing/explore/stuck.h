// Notices a battle that nothing can move on any more.
#pragma once

#include "session/session.h"
#include "testing/explore/healing.h"

enum { MOST_NOTED_TEXTS = 32 };

// The mod's own texts that are on the screen, as hashes.
typedef struct OwnTexts {
    int count;
    uint64_t hashes[MOST_NOTED_TEXTS];
} OwnTexts;

// Start from `StuckWatch watch = {0};`. It may be copied along with a snapshot.
typedef struct StuckWatch {
    int state, turn;
    int since, next_probe;           // frames
    OwnTexts at_entry, before_entry; // as this state began, and as the one before it did
} StuckWatch;

// Call it after each frame. True if the battle has been in one state for long enough to deserve a probe.
bool stuck_watch_step(StuckWatch *watch, const Battle *battle);
// Plays ahead from a snapshot, with keys and without, and puts the battle back. Adds the frames that it ran
// to `*frames`. The session must count coverage.
bool stuck_probe(StuckWatch *watch, Session *session, const Healing *healing, int *frames);
// The message is the same wherever a battle sticks in that state.
void stuck_explain(const Session *session, Error *error);
