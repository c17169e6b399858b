// Measures where a battle's scripts spend real time. It only watches, so the battle runs the same with it.
//
//     meter_listen(&meter, &options);      // before host_create
//     meter_sample(&meter, host);          // optional, after it
#pragma once

#include "script/host.h"

typedef struct Spent {
    char *key;
    double value; // seconds
} Spent;

// Start from `Meter meter = {0};`. The maps are stb_ds's.
typedef struct Meter {
    Spent *scripts; // by file; a call from one script into another counts for the caller
    Spent *stacks;  // by the mod's functions in progress, outermost first, with ';' between them

    const char *running; // a script's file, or NULL
    double since;
    double unsampled; // seconds that scripts have run since the last sample
} Meter;

// Forgets what was measured, and leaves the meter ready for another battle.
void meter_reset(Meter *meter);

// Has the host that these options make fill `scripts`.
void meter_listen(Meter *meter, HostOptions *options);
// Fills `stacks` too. The host needs `no_jit`, because compiled code keeps no frames to read.
void meter_sample(Meter *meter, ScriptHost *host);

// Adds a line for each stack, with its microseconds: the form that flame graph tools read.
void meter_fold(const Meter *meter, Buffer *out);
