#include "frontend/play/rewinding.h"

#include "base/containers.h"
#include "frontend/play/play_state.h"
#include "frontend/play/seeking.h"
#include "platform/os.h"

#include <math.h>

enum { MARGIN = 12, TRACK_HEIGHT = 4, MARK_HEIGHT = 10, HANDLE_WIDTH = 4, HANDLE_HEIGHT = 14 };
enum { SNAP_DISTANCE = 3 }; // in pixels: a click this near a turn's mark means its very start

bool rewinding_shows_bar(const PlayState *play) {
    return (play_is_paused(play) || session_is_over(play_session(play))) && !play->error_view.is_set &&
           timeline_length(&play->timeline) > 0;
}

static Rect track_of(const PlayState *play) {
    return (Rect){MARGIN, (float)play->picture.height - (SEEK_BAR_HEIGHT + TRACK_HEIGHT) / 2.0F,
                  (float)play->picture.width - 2 * MARGIN, TRACK_HEIGHT};
}

static float x_of_frame(const PlayState *play, int frame) {
    Rect track = track_of(play);
    return track.x + floorf(track.width * (float)frame / (float)timeline_length(&play->timeline));
}

static int frame_at_x(const PlayState *play, float x) {
    FOR_EACH (frame, play->timeline.turn_frames)
        if (fabsf(x_of_frame(play, *frame) - x) <= SNAP_DISTANCE) return *frame;
    Rect track = track_of(play);
    return (int)lroundf(clamp_float((x - track.x) / track.width, 0, 1) *
                        (float)timeline_length(&play->timeline));
}

static void begin(PlayState *play, Gesture gesture) {
    const Timeline *timeline = &play->timeline;
    int frame = timeline->is_seeking ? timeline->goal : session_frame(timeline->session);
    play->rewinding = (Rewinding){gesture, frame, os_monotonic_seconds()};
}

void rewinding_begin_hold(PlayState *play) {
    if (play->rewinding.gesture == GESTURE_NONE && !play->error_view.is_set) begin(play, GESTURE_HOLD);
}

bool rewinding_begin_drag(PlayState *play) {
    FrameInput mouse = window_take_input(play->display->window);
    Vec2 point = play_mouse_point(play, &mouse);
    if (!rewinding_shows_bar(play) || point.y > SEEK_BAR_HEIGHT) return false;
    begin(play, GESTURE_DRAG);
    play_scrub(play, frame_at_x(play, point.x));
    return true;
}

// By the clock, so that a slow mod skips frames rather than crawls.
static int frame_for_hold(const PlayState *play) {
    double seconds = ldexp(os_monotonic_seconds() - play->rewinding.began_at, play->speed);
    return (int)fmax(0, play->rewinding.from_frame - seconds * FRAMES_PER_SECOND);
}

void rewinding_continue(PlayState *play) {
    Gesture gesture = play->rewinding.gesture;
    if (gesture == GESTURE_NONE || play->timeline.is_seeking) return;
    FrameInput input = window_take_input(play->display->window);
    int frame = session_frame(play_session(play));
    if (play->error_view.is_set ||
        !key_set_has(&input.down, gesture == GESTURE_HOLD ? KEY_PAGE_UP : KEY_MOUSE_0)) {
        play->rewinding.gesture = GESTURE_NONE;
        play_announce(play, "%s to frame %d", gesture == GESTURE_HOLD ? "rewound" : "moved", frame);
        play->toast_until = 0; // the badge says it
        return;
    }
    int goal =
        gesture == GESTURE_HOLD ? frame_for_hold(play) : frame_at_x(play, play_mouse_point(play, &input).x);
    if (goal != frame) play_scrub(play, goal);
}

static void draw_upright(Canvas *canvas, Rect track, float x, Vec2 size, Color color) {
    canvas_fill(canvas, (Rect){x - size.x / 2, track.y + (track.height - size.y) / 2, size.x, size.y}, color);
}

void rewinding_draw_bar(const PlayState *play, Canvas *canvas) {
    Rect track = track_of(play);
    float now = x_of_frame(play, session_frame(play_session(play)));
    Rect strip = {0, (float)play->picture.height - SEEK_BAR_HEIGHT, (float)play->picture.width,
                  SEEK_BAR_HEIGHT};
    canvas_fill(canvas, strip, PAPER);
    canvas_fill(canvas, track, faded(INK_FAINT, 0.4F));
    canvas_fill(canvas, (Rect){track.x, track.y, now - track.x, track.height}, INK_FAINT);
    FOR_EACH (frame, play->timeline.turn_frames)
        draw_upright(canvas, track, x_of_frame(play, *frame), (Vec2){2, MARK_HEIGHT}, INK_COOL);
    draw_upright(canvas, track, now, (Vec2){HANDLE_WIDTH, HANDLE_HEIGHT}, INK_ACCENT);
}
