// Saves the last seconds of a battle as a video. The program is started again to make it from a replay, so
// the battle pays nothing before a clip is asked for, and does not wait afterwards.
#pragma once

#include "platform/process.h"
#include "platform/thread.h"
#include "session/launch.h"

enum { CLIP_SECONDS = 10 };

// Start from zero.
typedef struct ClipSaver {
    char *path, *replay_path; // NULL unless a clip is being saved

    // Saves the replay and starts the process, which can take several frames' time. The fields below are its
    // own until it is joined.
    Thread *starter;
    Replay replay;
    char **command;
    Process *process;
    Error error;
    Buffer messages; // from the process
} ClipSaver;

bool clip_saver_begin(ClipSaver *saver, const char *data_folder, const Launch *launch, const Session *session,
                      Error *error);
// NULL until the clip is saved or has failed; then a line that says so, which the caller frees.
char *clip_saver_poll(ClipSaver *saver);
