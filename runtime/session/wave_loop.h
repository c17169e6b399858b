// What --wave does: it skips the rest of the battle, and plays some waves together, again and again.
// Start from `WaveLoop loop = {0};`.
#pragma once

#include "session/session.h"

// A line that was typed in the console, to be run again whenever the battle starts anew.
typedef struct KeptLine {
    char *text;
    int frame;       // on which it last ran
    ScriptId script; // or 0 for a wave's
    int wave;        // from 0
} KeptLine;

typedef struct WaveLoop {
    Buffer names;           // one on each line
    const char *setup_file; // optional
    KeptLine *lines;        // stb_ds array
    bool has_seen_bullets, has_advised;
} WaveLoop;

void wave_loop_add(WaveLoop *loop, const char *name);
void wave_loop_free(WaveLoop *loop);

static inline bool wave_loop_is_set(const WaveLoop *loop) {
    return loop->names.data != NULL;
}

// Reads the setup file afresh. A failure is in the session's log.
void wave_loop_start(WaveLoop *loop, Session *session);

void wave_loop_keep_line(WaveLoop *loop, const Session *session, ScriptId script, const char *text);
void wave_loop_forget_lines_after(WaveLoop *loop, int frame);

// Call it after each frame, and with `is_last` at the end. Once, if the waves have failed or have had a whole
// turn without a bullet, it points to --until on standard error.
void wave_loop_advise(WaveLoop *loop, const Session *session, bool is_last);
