// The snapshots from which a timeline reaches any frame. They are taken as the battle runs, and thinned out
// with their distance from the present. Start from `Keyframes keyframes = {0};`.
#pragma once

#include "session/bot.h"
#include "session/snapshot.h"

// A seek replays half of this on average. Each keyframe costs a copy of the heap.
enum { KEYFRAME_GAP = 2 * FRAMES_PER_SECOND };
enum { KEYFRAMES_MOST_BYTES = 256 << 20, KEYFRAMES_MOST = 256 };

typedef struct Keyframe {
    Snapshot *snapshot;
    bool begins_turn;
    Bot bot; // these three are a Timeline's
    int decided_at;
    bool has_stale_folders;
    size_t cue_count; // and this is a test's
} Keyframe;

typedef struct Keyframes {
    Keyframe *all; // stb_ds array, in order of frame
} Keyframes;

// Takes over its snapshot, which is of the present frame. Others may go to keep within the limits.
void keyframes_add(Keyframes *keyframes, Keyframe keyframe);
// The last at or before a frame, or NULL. It lasts until the list changes.
const Keyframe *keyframes_find(const Keyframes *keyframes, int frame);
// Drops those of that frame and later.
void keyframes_drop_from(Keyframes *keyframes, int frame);
void keyframes_free(Keyframes *keyframes);
