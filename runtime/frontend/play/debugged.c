#include "frontend/play/debugged.h"

#include "frontend/play/view.h"
#include "platform/os.h"

void debugged_attach(PlayState *play, bool attaches) {
    const PlayDebugger *debugger = play->launch->debugger;
    if (debugger) debugger->attach(debugger->self, attaches ? play : NULL);
}

void debugged_between_frames(PlayState *play) {
    const PlayDebugger *debugger = play->launch->debugger;
    if (debugger) debugger->between_frames(debugger->self);
}

// The window's own keys would run or rewind a battle that is in the middle of a frame, so they are dropped.
bool debugged_show_stop(PlayState *play, const char *note) {
    play->stop_note = note;
    view_present(play);
    play->stop_note = NULL;
    window_wait(play->display->window, 1.0 / FRAMES_PER_SECOND);
    for (WindowEvent event; display_next_event(play->display, &event);) continue;
    play->polled_at = play->took_events_at = os_monotonic_seconds();
    return !display_is_interrupted(play->display);
}

void debugged_resume(PlayState *play) {
    if (play_can_step(play)) {
        play->is_paused = false;
        play->timeline.ends_at = NEVER;
    }
    play->polled_at = play->took_events_at = os_monotonic_seconds();
    window_take_input(play->display->window); // drops the keys that were tapped meanwhile
}

void debugged_set_seeking(PlayState *play, bool is_seeking) {
    error_view_clear(&play->error_view);
    inspector_clear(&play->inspector);
    output_attach(play->display->output, is_seeking ? NULL : play_session(play)->battle->audio);
}
