// What every part of one battle shares.
#pragma once

#include "base/limit.h"
#include "base/log.h"
#include "base/random.h"
#include "base/scripts.h"

enum { FRAMES_PER_SECOND = 60 };

// Which engine a mod was written for. PROFILE_UNITALE is CYF's retro mode.
typedef enum Profile { PROFILE_CYF, PROFILE_CYF_065, PROFILE_UNITALE } Profile;

// Simulated time. Nothing in a battle reads a real clock.
typedef struct Clock {
    int frame;        // the one being run; 0 during start-up
    float dt;         // of this frame: 1/60 of a second, times the scale at its start
    float time_scale; // Time.timeScale
    double elapsed;   // scaled seconds since the battle began
    double uptime;    // seconds that the program had run by then
    double epoch;     // Unix time then
} Clock;

typedef struct Context {
    Log log;
    Limits limits;
    Profile profile;
    Clock clock;
    Random random;    // the engine's own; each script has another
    Scripts *scripts; // NULL where text or sprites are used outside a battle
    Region scratch;   // emptied after each frame, and rewound after each call from a script
} Context;

Context *context_create(uint64_t seed);
void context_destroy(Context *context);
// Moves the clock on to the next frame.
void context_tick(Context *context);

static inline bool is_retro(const Context *context) {
    return context->profile == PROFILE_UNITALE;
}

// Reads a flag such as `autolinebreak` from the encounter script.
bool encounter_flag(const Context *context, const char *variable);
