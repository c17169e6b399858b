// A battle that can be taken to any frame it has been through. Nothing is ever undone: a new session follows
// the old one's recording, with the mod's files as they now are and the saved data as it was at the start.
//
//     timeline_rewind(&timeline, frame, &error);
//     while (timeline.is_seeking) timeline_seek(&timeline, seconds, &error);
#pragma once

#include "session/launch.h"

enum { NEVER = INT32_MAX };

typedef struct Bookmark {
    int frame;
    int decided_at; // the frame on which the battle was won, lost or left; or NEVER
} Bookmark;

typedef struct Timeline {
    Launch *launch;
    Session *session; // replaced by each journey

    // Writable; these are given to each new session.
    bool records_call_sites;
    bool (*keep_going)(void *supervisor, Error *error);
    void *supervisor;

    bool is_seeking;
    int goal;
    Bookmark bookmark; // where a reload returns to, even if the last one could not
    int ends_at;       // the frame of the earlier end that a reload stopped just before; or NEVER

    // The rest is the module's own.
    Replay history;
    int decided_at;
    bool avoids_end;
    cJSON *former_saves; // set while the saved data is rolled back in memory, but not yet on disk
} Timeline;

// Needs `launch`. Sets out for its --start-at.
bool timeline_begin(Timeline *timeline, Error *error);
// Call it before launch_finish. After a journey that never arrived, the saved data is as it was before that.
void timeline_settle_saves(Timeline *timeline);
void timeline_end(Timeline *timeline);

// These begin a journey. They fail if the mod cannot be opened; the old session then stays, but must not run.

// To the bookmark, or to just before the battle's end if that now comes sooner.
bool timeline_reload(Timeline *timeline, Error *error);
// What came after `frame` is followed again until timeline_take_over.
bool timeline_rewind(Timeline *timeline, int frame, Error *error);
// To the present frame, for a change of `records_call_sites`.
bool timeline_rebuild(Timeline *timeline, Error *error);
// With `keeps_saves` it is as if the player had left and come back.
bool timeline_restart(Timeline *timeline, bool keeps_saves, Error *error);

// Runs frames for about that long, or until the journey is over.
bool timeline_seek(Timeline *timeline, double seconds, Error *error);

void timeline_step(Timeline *timeline, InputSnapshot input);
// Forgets the frames that lie ahead, so that input is the player's again.
void timeline_take_over(Timeline *timeline);
