// The state of a battle in the window, and what the player or the author can do to it. play_loop.c runs the
// loop, shortcuts.c reads the keys, seeking.c goes to other frames, and view.c draws.
#pragma once

#include "frontend/display/display.h"
#include "frontend/play/attempt.h"
#include "frontend/play/clip_saver.h"
#include "frontend/play/console.h"
#include "frontend/play/debug_panel.h"
#include "frontend/play/error_screen.h"
#include "frontend/play/flashes.h"
#include "frontend/play/frame_times.h"
#include "frontend/play/inspector.h"
#include "frontend/play/player_badges.h"
#include "frontend/play/rewinding.h"
#include "frontend/play/turn_tools.h"
#include "frontend/play/watch.h"
#include "session/timeline.h"

// Why the timeline is seeking, which decides the message when it is done.
typedef enum SeekReason {
    SEEK_QUIET,
    SEEK_SKIP,
    SEEK_INSPECT,
    SEEK_UNTIL,
    SEEK_REWIND,
    SEEK_SCRUB,
    SEEK_TURN,
    SEEK_CONTINUE,
    SEEK_RESTART,
    SEEK_RELOAD
} SeekReason;

typedef enum WantedMenu { WANTS_NO_MENU, WANTS_PAUSE_MENU, WANTS_TO_RESTART } WantedMenu;

// The battle's last picture, which is shown during a seek, and under an error that stops one.
typedef struct Still {
    Buffer pixels; // empty if there is none
    Bitmap bitmap;
    Image image;
} Still;

typedef struct PlayState {
    Display *display;
    Launch *launch;
    Timeline timeline;
    Watch watch;
    ErrorView error_view;
    bool is_leaving;
    bool stops_scripts; // until events are next taken

    PlayerData player;
    Attempt attempt;
    PauseButton pause_button;
    WantedMenu wanted_menu;
    Practice practice;
    bool has_menus, holds_back_button, has_told_of_escape;

    bool is_paused;
    int speed;        // a power of two: -1 is half speed
    float steps_owed; // by that speed
    SeekReason seek;
    double seek_began_at, polled_at, took_events_at;
    Rewinding rewinding;
    TurnTools turn_tools;

    DrawList picture;
    Still still;
    Flashes flashes;
    ClipSaver clip_saver;
    Desktop desktop;       // as the window has it
    char *toast;           // a line that is shown for a while
    const char *stop_note; // while a debugger shows where it has stopped
    double toast_until, shader_failure_until;

    bool shows_help, shows_hitboxes, shows_frame_times;
    DebugPanel debug_panel;
    Console console;
    Inspector inspector;
    FrameTimes frame_times;
} PlayState;

static inline Session *play_session(const PlayState *play) {
    return play->timeline.session;
}

// Whether the battle could run a frame now, were it not paused.
bool play_can_step(const PlayState *play);
// By a key, or by a reload that stopped just before the end.
bool play_is_paused(const PlayState *play);

// Shows a message in the window and on standard error.
void play_announce(PlayState *play, const char *format, ...) PRINTF_LIKE(2, 3);

// Runs one frame with what is being pressed.
void play_step(PlayState *play);
// Puts up the error screen if the battle has failed, and it is not up yet.
void play_show_failure(PlayState *play);
void play_set_paused(PlayState *play, bool paused);

void play_run_lua(PlayState *play, const char *line);
// In the picture, from its bottom left.
Vec2 play_mouse_point(const PlayState *play, const FrameInput *mouse);
// Inspects what is under the mouse.
void play_inspect(PlayState *play);
// Says on the terminal where the inspected sprite was made, so that an editor can follow the place.
void play_print_call_site(const PlayState *play);
void play_save_screenshot(PlayState *play);
void play_save_clip(PlayState *play);
// Announces the clip once it is done. Call it every frame.
void play_check_clip(PlayState *play);
