// What a frame has left of its limit on work, in units of about one turn of a short loop.
//
// Counting is what makes a runaway script stop at the same place in every run, so charge only for what the
// script asked for, never for what a cache or a picture happened to need. The limit on processor time catches
// whatever is charged too little.
#pragma once

#include "base/error.h"

// Bytes that are copied or scanned for one unit of work.
enum { BYTES_PER_UNIT_OF_WORK = 16 };

typedef struct Work {
    int64_t left;
    int64_t next_review; // what will be left when the limits are next looked at
    double last_timed;   // on the wall's clock; at first, the frame's start
    double began;        // in processor time; -1 until it has been asked for
} Work;

typedef struct Context Context;

void work_renew(Context *context);
// For after a debugger has held the frame up: its time so far no longer counts.
void work_restart_clock(Context *context);
// Fails, as a limit does, if work or time has run out or Context.keep_going says to stop. It touches no Lua.
bool work_review(Context *context, Error *error);
// The same without work, for moments that may differ from run to run.
bool work_review_time(Context *context, Error *error);
