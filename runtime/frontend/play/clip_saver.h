// Saves the last seconds of a battle as a video. The program is started again to make it from a replay, so
// the battle pays nothing before a clip is asked for, and does not wait afterwards.
#pragma once

#include "platform/process.h"
#include "session/launch.h"

enum { CLIP_SECONDS = 10 };

// Start from zero.
typedef struct ClipSaver {
    Process *process; // NULL unless a clip is being saved
    char *path, *replay_path;
    Buffer messages; // from the process
} ClipSaver;

bool clip_saver_begin(ClipSaver *saver, const char *data_folder, const Launch *launch, const Session *session,
                      Error *error);
// NULL until the clip is saved or has failed; then a line that says so, which the caller frees.
char *clip_saver_poll(ClipSaver *saver);
