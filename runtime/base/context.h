// What every part of one battle shares.
#pragma once

#include "base/geometry.h"
#include "base/limit.h"
#include "base/log.h"
#include "base/random.h"
#include "base/scripts.h"
#include "base/work.h"

enum { FRAMES_PER_SECOND = 60 };

// Which engine a mod was written for. PROFILE_UNITALE is CYF's retro mode.
typedef enum Profile { PROFILE_CYF, PROFILE_CYF_065, PROFILE_UNITALE } Profile;

// "cyf", "cyf-0.6.5" or "unitale".
const char *profile_name(Profile profile);
bool profile_from_name(const char *name, Profile *profile, Error *error);

// Simulated time. Nothing in a battle reads a real clock.
typedef struct Clock {
    int frame;        // the one being run; 0 during start-up
    float dt;         // of this frame: 1/60 of a second, times the scale at its start
    float time_scale; // Time.timeScale
    double elapsed;   // scaled seconds since the battle began
    double uptime;    // seconds that the program had run by then
    double epoch;     // Unix time then
} Clock;

// What Misc says of the machine and the window. It is fixed when the battle starts, so that a replay can hold
// it; after that only scripts change it, and the real window follows.
typedef struct Desktop {
    char user[64];
    char system[16]; // "Windows", "Linux" or "Mac"
    int monitor_width, monitor_height;
    bool fullscreen, wide_fullscreen;
    char title[256];
    int window_x, window_y;
    bool wants_to_quit;
} Desktop;

static inline bool is_windows(const Desktop *desktop) {
    return strcmp(desktop->system, "Windows") == 0;
}

// For battles without a window.
extern const Desktop default_desktop;

// The panel that shows DEBUG lines in the window.
typedef struct DebugPanelPlace {
    bool disabled;
    bool detached; // from the camera
    Vec2 corner;   // the top-right one
} DebugPanelPlace;

typedef struct Context {
    Log log;
    Limits limits;
    Work work;
    Profile profile;
    Clock clock;
    Desktop desktop;
    DebugPanelPlace debug_panel;
    Random random;    // the engine's own; each script has another
    Scripts *scripts; // NULL where text or sprites are used outside a battle
    Region scratch;   // emptied after each frame, and rewound after each call from a script

    // Optional: called now and then while a script works. Its failure stops the script as a limit would.
    bool (*keep_going)(void *supervisor, Error *error);
    void *supervisor;
} Context;

Context *context_create(uint64_t seed);
void context_destroy(Context *context);
// Moves the clock on to the next frame.
void context_tick(Context *context);

// An overdraft stops the script at its next review.
static inline void work_spend(Context *context, int64_t work) {
    context->work.left -= work;
}

// Likewise, but makes that review if it is due.
static inline bool work_charge(Context *context, int64_t work, Error *error) {
    work_spend(context, work);
    return context->work.left >= context->work.next_review || work_review(context, error);
}

// Reads a flag such as `autolinebreak` from the encounter script.
bool encounter_flag(const Context *context, const char *variable);
