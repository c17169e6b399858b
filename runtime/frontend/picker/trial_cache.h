// Trials, run in a child process and kept in the user's cache. A mod that hangs there, or eats memory, cannot
// hold up the window. Start from `TrialRequest request = {0};`.
#pragma once

#include "frontend/picker/trial.h"
#include "platform/process.h"

typedef struct TrialRequest {
    Trial result; // empty until there is one
    char *job;    // all that the result depends on, as JSON
    char *stem;   // of the paths of its two files in the cache
    Process *child;
    double deadline;
} TrialRequest;

// Call it before a command that may show the picker has any effect; see process_resume_child.
void trial_resume_child(void);

// `stamp` is the mod's files_stamp, and `encoding` that of its archive's names, or NULL.
void trial_request(TrialRequest *request, const SessionSetup *setup, uint64_t stamp, const char *encoding);
// Takes as much of the result as is ready. False while more is awaited.
bool trial_poll(TrialRequest *request);
// Stops the child, and frees the result.
void trial_cancel(TrialRequest *request);
