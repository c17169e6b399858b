// Child processes that run a function of this program, each joined to its parent by a stream of bytes.
//
// Where there is fork, a child is a copy of its parent. On Windows the program starts again with the same
// command line and runs as far as process_resume_child. So a child may rely only on what was worked out
// before that call, and the program must have had no effects by then.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// The other end: a child to its parent, and the parent to its child.
typedef struct Process Process;

// The child ends when this returns.
typedef void ProcessMain(void *user, Process *parent);

// Returns only in the process that the user started.
void process_resume_child(ProcessMain *main, void *user);
Process *process_start(ProcessMain *main, void *user, Error *error);

// False if the other end has gone.
bool process_send(Process *process, const void *bytes, size_t length);
// Waits for some bytes, and appends them. False if the other end has gone.
bool process_receive(Process *process, Buffer *out);
// The index of a process from which receiving would not wait, or -1 if the time runs out. NULLs are skipped.
int process_wait(Process *const *processes, int count, double seconds);

void process_kill(Process *child);
// Ends the stream, waits for the child to end, and frees it. Adds how it ended to `how` unless that is NULL.
void process_finish(Process *child, Buffer *how);
