// A battle that --explore is playing, a frame at a time. It notes what is reached, whichever branch reaches
// it.
#pragma once

#include "session/bot.h"
#include "session/snapshot.h"
#include "testing/explore/stuck.h"
#include "testing/job.h"

// What goes back along with the battle.
typedef struct WalkState {
    Bot bot;
    StuckWatch watch;
    Healing healing;
    int64_t enemies_hp; // together, when progress was last noted
    int refills;        // of that, as when a boss enters another phase
    bool has_played;    // something has happened since the last choice, besides menus opening and closing
} WalkState;

typedef struct Walk {
    Session *session;
    WalkState state;
    bool hurries; // through the engine's text and attacks, where the bot would dawdle
    bool heals;   // see healing.h
    int frames_left;
    double deadline; // by os_monotonic_seconds
    int unrun_lines; // of the files that have been loaded
    JobResult *result;
    struct CountedFile *lines; // stb_ds map
} Walk;

typedef struct WalkSnapshot {
    Snapshot *snapshot; // NULL if unset
    WalkState state;
} WalkSnapshot;

// True once the frames or the time are spent, or a fault has been found, which is then in the result.
bool walk_is_finished(const Walk *walk);
// Neither that, nor the end of the battle.
bool walk_can_go_on(const Walk *walk);
// Runs a frame with these keys, or the bot's.
void walk_step(Walk *walk, const FrameInput *input);
void walk_step_bot(Walk *walk);
// Notes the lines and waves that have run, and says how many of those lines no branch had run before.
int walk_note_lines(Walk *walk);
// Puts what was noted in the result.
void walk_end(Walk *walk, bool wants_coverage);

WalkSnapshot walk_snapshot(Walk *walk);
void walk_restore(Walk *walk, const WalkSnapshot *saved);
void walk_snapshot_free(WalkSnapshot *saved);
