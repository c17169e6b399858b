// A battle that can be taken to any frame it has been through. It restores the nearest earlier keyframe, or
// with none opens a new session, and replays the recorded input from there. That is a seek.
//
//     timeline_rewind(&timeline, frame, &error);
//     while (timeline.is_seeking) timeline_seek(&timeline, seconds, &error);
#pragma once

#include "files/changes.h"
#include "session/keyframes.h"
#include "session/launch.h"

typedef struct Bookmark {
    int frame;
    int decided_at; // the frame on which the battle was won, lost or left; or NEVER
} Bookmark;

typedef struct Timeline {
    Launch *launch;
    Session *session; // any seek may replace it

    // Writable; these are given to each new session.
    bool records_call_sites;
    bool (*keep_going)(void *supervisor, Error *error);
    void *supervisor;

    // Writable: from the next seek until timeline_settle_saves, the saved data changes only in memory.
    bool protects_saves;

    bool is_seeking;
    int goal;
    Until until;       // ends the seek before its goal
    Bookmark bookmark; // where a reload returns to, even if the last one could not
    int ends_at;       // the frame of the earlier end that a reload stopped just before; or NEVER
    int *turn_frames;  // stb_ds array: where each known turn begins, even beyond the present
    int decided_at;    // as in a Bookmark

    // The rest is the module's own.
    Replay history;
    Keyframes keyframes;
    bool avoids_end, is_scrubbing, checks_digests;
    bool is_stale;       // the session has used a file that has changed since
    cJSON *former_saves; // set while the saved data is rolled back in memory, but not yet on disk
} Timeline;

// Needs `launch`. Begins a seek to its --start-at or --until.
bool timeline_begin(Timeline *timeline, Error *error);
// In its place: takes a replay, and begins a seek to its end. That seek fails if the battle goes another way,
// and the timeline can then only be restarted.
bool timeline_begin_from(Timeline *timeline, Replay replay, Error *error);
// Call it before launch_finish. After a seek that never ended, or with `protects_saves`, the saved data is as
// it was before that seek.
void timeline_settle_saves(Timeline *timeline);
void timeline_end(Timeline *timeline);

// These begin a seek. They fail if the mod cannot be opened; the old session then stays, but must not run.

// After timeline_note_change. Goes to the bookmark, or to just before the battle's end if that now comes
// sooner.
bool timeline_reload(Timeline *timeline, Error *error);
// Likewise, but to where a turn now begins.
bool timeline_reload_turn(Timeline *timeline, int turn, Error *error);
// To any frame up to timeline_length. What came after it is followed again until timeline_take_over.
bool timeline_rewind(Timeline *timeline, int frame, Error *error);
// The same, for a frame that is about to be followed by many just before it.
bool timeline_scrub(Timeline *timeline, int frame, Error *error);
// To the present frame as it was before the last session_act, which is forgotten.
bool timeline_undo_action(Timeline *timeline, Error *error);
// To the present frame from the very start, for a change of `records_call_sites`.
bool timeline_rebuild(Timeline *timeline, Error *error);
// Onwards, for an hour at most, with the keys of the launch's bot once the recorded ones have run out.
void timeline_run_until(Timeline *timeline, Until until);
// With `keeps_saves` it is as if the player had left and come back.
bool timeline_restart(Timeline *timeline, bool keeps_saves, Error *error);

// Runs frames for about that long, or until the seek is over.
bool timeline_seek(Timeline *timeline, double seconds, Error *error);

void timeline_step(Timeline *timeline, FrameInput input);
// Forgets the frames that lie ahead, so that input is the player's again.
void timeline_take_over(Timeline *timeline);
// For a battle that has been made to go another way during that frame: no seek will start from after it.
void timeline_forget_from(Timeline *timeline, int frame);
// For a change to the mod's files, the first of which the battle used on frame `first_use`. Unless that is
// NEVER, the session must not run again before a seek.
void timeline_note_change(Timeline *timeline, int first_use, bool files_came_or_went);
// The last frame that there is input for.
int timeline_length(const Timeline *timeline);
