// The state of a performance, and all that the player or the author can do to it. performance.c runs the
// loop, shortcuts.c reads the keys, and view.c draws.
#pragma once

#include "app/play/console.h"
#include "app/play/debugger.h"
#include "app/play/error_screen.h"
#include "app/play/frame_times.h"
#include "app/play/inspector.h"
#include "app/play/timeline.h"
#include "app/play/watch.h"
#include "app/ui/stage.h"

// Why the timeline is travelling, which decides what is said when it arrives.
typedef enum Journey {
    JOURNEY_QUIET,
    JOURNEY_SKIP,
    JOURNEY_INSPECT,
    JOURNEY_REWIND,
    JOURNEY_RESTART,
    JOURNEY_RELOAD
} Journey;

// The battle's last picture, which stands in for it during a journey, and under an error that this met.
typedef struct Still {
    Buffer pixels; // empty if there is none
    Bitmap bitmap;
    Image image;
} Still;

typedef struct Show {
    Stage *stage;
    Launch *launch;
    Timeline timeline;
    Watch watch;
    Mishap mishap;
    bool is_leaving;

    bool is_paused;
    int speed;        // a power of two: -1 is half speed
    float steps_owed; // by that speed
    Journey journey;
    double set_out_at, heard_window_at, took_events_at;
    bool stops_scripts; // until events are next taken

    DrawList picture;
    Still still;
    Desktop desktop; // as the window has it
    char *news;      // a line that is shown for a while
    double news_until;

    bool shows_help, shows_hitboxes, shows_frame_times;
    DebuggerPanel debugger;
    Console console;
    Inspector inspector;
    FrameTimes frame_times;
} Show;

static inline Session *show_session(const Show *show) {
    return show->timeline.session;
}

// Whether the battle could run a frame now, were it not paused.
bool show_can_step(const Show *show);
// By a key, or by a reload that stopped just before the end.
bool show_is_paused(const Show *show);

// Says something in the window and on standard error.
void show_announce(Show *show, const char *format, ...) PRINTF_LIKE(2, 3);

// Runs one frame with what is being pressed.
void show_step(Show *show);
// Goes on with a journey for a moment.
void show_travel(Show *show);
void show_set_paused(Show *show, bool paused);

// These set out on a journey.
void show_reload(Show *show);
void show_rewind(Show *show, int frames);
void show_restart(Show *show);
// Restarts under the profile that show_other_profile gives.
void show_retry(Show *show);
Profile show_other_profile(const Show *show);

void show_run_lua(Show *show, const char *line);
// Of what is under the mouse.
void show_inspect(Show *show);
void show_save_screenshot(Show *show);
