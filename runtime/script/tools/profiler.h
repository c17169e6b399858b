// Measures where a battle's scripts spend real time. It only watches, so the battle runs the same with it.
//
//     profiler_listen(&profiler, &options);      // before host_create
//     profiler_sample(&profiler, host);          // optional, after it
#pragma once

#include "script/host.h"

typedef struct TimeSpent {
    char *key;
    double value; // seconds
} TimeSpent;

// Start from `Profiler profiler = {0};`. The maps are stb_ds's.
typedef struct Profiler {
    TimeSpent *scripts; // by file; a call from one script into another counts for the caller
    TimeSpent *stacks;  // by the mod's functions in progress, outermost first, with ';' between them

    const char *running; // a script's file, or NULL
    double since;
    double unsampled; // seconds that scripts have run since the last sample
} Profiler;

// Forgets what was measured, and leaves the profiler ready for another battle.
void profiler_reset(Profiler *profiler);

// Has the host that these options make fill `scripts`.
void profiler_listen(Profiler *profiler, HostOptions *options);
// Fills `stacks` too. The host needs `no_jit`, because compiled code keeps no frames to read.
void profiler_sample(Profiler *profiler, ScriptHost *host);

// Adds a line for each stack, with its microseconds: the form that flame graph tools read.
void profiler_fold(const Profiler *profiler, Buffer *out);
