// One battle with all that it needs: files, assets, scripts, and a record of what was done to it. Playing,
// testing, restarting and reloading all go through here.
//
//     Session *session = session_open(&setup, &error);
//     session_start(session);
//     while (!session_is_over(session)) session_step(session, &input);
//     session_close(session);
#pragma once

#include "assets/prefetcher.h"
#include "base/heap_image.h"
#include "battle/battle.h"
#include "scene/draw_list.h"
#include "script/host.h"
#include "session/replay.h"

typedef struct SessionSetup {
    const char *mod;           // a folder or zip
    const char *user_defaults; // optional
    Saves *saves;              // optional; must outlive the session
    Prefetcher *prefetcher;    // likewise; for a battle that is shown as it runs
    StartState start;
    bool detects_profile;  // from the scripts, in place of start.profile
    bool keeps_digests;    // so that the recording can later tell where a changed mod goes another way
    bool allows_snapshots; // see snapshot.h
    bool tracks_file_uses; // see files/changes.h
    HostOptions host;

    // Optional: a recording to run again. Its start state and saved data replace those above, and nothing is
    // written to disk until saves_attach. It must outlive the session, or session_leave_replay.
    const Replay *replay;

    void (*listen)(void *listener, const LogLine *line); // optional
    void *listener;
} SessionSetup;

typedef struct Session {
    Context *context;
    Files *files;
    Assets *assets;
    Saves *saves;
    Battle *battle;
    ScriptHost *host;

    Replay recording; // of everything so far
    bool keeps_digests, owns_saves;

    const Replay *replay;
    ptrdiff_t next_action, next_checkpoint;
    int first_difference; // the first frame known to differ from the replay, or -1

    Heap *heap;             // holds the battle and the recording's lists; NULL unless snapshots are allowed
    HeapImage latest_image; // that was taken or restored
} Session;

// The mod's own files, outside any battle: without the defaults, the libraries or what it has saved.
Files *setup_open_mod(const SessionSetup *setup, Error *error);

// Runs no script yet. NULL if the mod or its saved data cannot be read.
Session *session_open(const SessionSetup *setup, Error *error);
// Writes saved data first; a failure to do so reaches the listener as a warning.
void session_close(Session *session);

// Loads the scripts and fires EncounterStarting. A failure, here or later, is in context->log.
void session_start(Session *session);
// Runs one frame. While a replay lasts, its input is used instead of `input`, which may then be NULL.
void session_step(Session *session, const FrameInput *input);
// Does something between two frames, and records it. What an evaluation gives, or why it failed, is added to
// `reply` unless that is NULL.
bool session_act(Session *session, ActionKind kind, ScriptId script, const char *text, Buffer *reply);

// Whether the replay has frames left.
bool session_is_replaying(const Session *session);
// Follows a replay from the present frame on. It must begin with what has happened so far.
void session_follow_replay(Session *session, const Replay *replay);
// From here on, input is the caller's.
void session_leave_replay(Session *session);

// Writes what the mod has saved. A failure ends the battle with an error.
void session_flush_saves(Session *session);
// The recording so far, with the mod's hashes and a last digest.
bool session_save_replay(Session *session, const char *path, Error *error);
// Shows that many pixels around the middle of the window, whatever size the mod has made it.
void session_draw(const Session *session, int width, int height, DrawList *list);
// The picture now, as 640 by 480 pixels of RGBA. The caller frees them.
NEVER_NULL uint8_t *session_screenshot(const Session *session);
bool session_save_screenshot(const Session *session, const char *path, Error *error);

static inline int session_frame(const Session *session) {
    return session->context->clock.frame;
}

// False even if they were asked for, should the system have refused the addresses.
static inline bool session_allows_snapshots(const Session *session) {
    return session->heap != NULL;
}

static inline bool session_has_failed(const Session *session) {
    return session->context->log.failed;
}

static inline bool session_is_over(const Session *session) {
    return battle_is_over(session->battle);
}
