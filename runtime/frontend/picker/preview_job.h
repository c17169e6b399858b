// Does a preview_run in a child process, and keeps its result in the user's cache. A mod that hangs there, or
// eats memory, cannot hold up the window. Start from `PreviewJob job = {0};`.
#pragma once

#include "frontend/picker/preview_run.h"
#include "platform/process.h"

typedef struct PreviewJob {
    PreviewResult result; // empty until there is one
    char *key;            // all that the result depends on, as JSON
    char *stem;           // of the paths of its two files in the cache
    Process *child;
    double deadline;
} PreviewJob;

// Call it before a command that may show the picker has any effect; see process_resume_child.
void preview_job_resume_child(void);

// `stamp` is the mod's files_stamp, and `encoding` that of its archive's names, or NULL.
void preview_job_start(PreviewJob *job, const SessionSetup *setup, uint64_t stamp, const char *encoding);
// Takes as much of the result as is ready. False while more is awaited.
bool preview_job_poll(PreviewJob *job);
// Stops the child, and frees the result.
void preview_job_cancel(PreviewJob *job);
