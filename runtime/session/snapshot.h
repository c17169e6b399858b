// A battle as it stood between two frames, which can be put back at once.
//
// A session that allows snapshots keeps all of its battle's changing state, C's and Lua's, in one heap
// (base/heap.h). A snapshot is a copy of that heap, of the recording, and of the saved data.
#pragma once

#include "session/session.h"

typedef struct Snapshot Snapshot;

// Needs session_allows_snapshots. No script may be running, here or in session_restore.
NEVER_NULL Snapshot *session_snapshot(Session *session);
// Takes a snapshot of this same session, any number of times and in any order. Whatever was borrowed from the
// battle is no longer valid, and a sound output must be attached again. The log's listener, `keep_going` and
// the replay that is being followed stay as they are.
void session_restore(Session *session, const Snapshot *snapshot);
// With `no_jit` a snapshot may also be taken while a debugger has stopped a script. It can then be restored
// only by this, and only before that script goes on.
void session_undo(Session *session, const Snapshot *snapshot);
// NULL is ignored. The session may have been closed.
void snapshot_free(Snapshot *snapshot);

int snapshot_frame(const Snapshot *snapshot);
// The bytes that all of this thread's snapshots take up together.
size_t snapshots_size(void);
