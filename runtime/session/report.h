// The JSON report of `play` and `run`. docs/command-line.md lists its fields.
#pragma once

#include "session/session.h"

// The caller deletes these.
cJSON *report_of_session(const Session *session);
// For a mod that could not even be opened.
cJSON *report_of_error(const Error *error);

// "running", "won", "fled", "died", "done" or "error".
const char *session_outcome(const Session *session);
// One line for people: the outcome, frames, state, HP and digest.
void report_summarise(const Session *session, Buffer *out);
