// Child processes that run a function of this program, or another program. Each is joined to its parent by a
// stream of bytes.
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
// `words` is an stb_ds array: the program's path, then its arguments, which no shell reads. The stream is its
// standard input, output and error.
Process *process_start_program(char **words, Error *error);
// Makes it, and any process that it starts, give way to others.
void process_lower_priority(Process *child);

// False if the other end has gone.
bool process_send(Process *process, const void *bytes, size_t length);
// Waits for some bytes, and appends them. False if the other end has gone.
bool process_receive(Process *process, Buffer *out);
// Likewise, but takes only what has come already.
bool process_poll(Process *process, Buffer *out);
// The index of a process from which receiving would not wait, or -1 if the time runs out. NULLs are skipped.
int process_wait(Process *const *processes, int count, double seconds);

// Tells the child that nothing more will be sent.
void process_end_input(Process *child);
void process_kill(Process *child);
// Ends the stream, waits for the child to end, and frees it. Adds how it ended to `how` unless that is NULL.
// Returns whether its exit status was 0.
bool process_finish(Process *child, Buffer *how);
