// Where a player left a fight, kept as a replay up to the start of that turn. Each encounter has at most one,
// in the data folder's `continue`. `folder` is the data folder, and may be NULL.
#pragma once

#include "session/session.h"

// The turn that it leads to, counted from 1; or 0 if there is none.
int saved_place_turn(const char *folder, const char *mod_name, const char *encounter);
// Keeps the start of one of the session's turns. The session must keep digests, which later show whether the
// replay still leads there.
bool saved_place_keep(const char *folder, Session *session, int turn, Error *error);
void saved_place_forget(const char *folder, const char *mod_name, const char *encounter);

// Running a replay puts saved data back as it was then. So that nothing is lost, whatever has been saved
// since is first put into the replay.
bool saved_place_load(const char *folder, const SessionSetup *setup, Replay *replay, Error *error);
