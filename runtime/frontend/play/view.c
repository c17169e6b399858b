#include "frontend/play/view.h"

#include "frontend/play/seeking.h"
#include "frontend/play/shortcuts.h"
#include "platform/os.h"
#include "render/software.h"

#include <ctype.h>
#include <math.h>

enum { MARGIN = 8, PADDING = 6, BADGE_HEIGHT = CELL_HEIGHT + 2 * PADDING };

#define REDUCED_SHAKE 0.2F // of the mod's own
// In seconds. A seek that takes longer shows its progress.
#define QUICK_SEEK 0.15
#define QUICK_SCRUB 1.0

static bool shows_battle(const PlayState *play) {
    return (!play->timeline.is_seeking || play->stop_note) && !play->error_view.is_set;
}

// Moves the camera for drawing alone, since scripts can read where it is. Returns it as it was.
static Camera reduce_shake(const PlayState *play) {
    Camera *camera = &play_session(play)->battle->scene->camera, actual = *camera;
    if (play->player.settings->values.reduces_shake)
        camera->position = vec2_sub(camera->position, vec2_scale(camera->shake_offset, 1 - REDUCED_SHAKE));
    return actual;
}

static void draw_battle(PlayState *play) {
    Scene *scene = play_session(play)->battle->scene;
    Camera actual = reduce_shake(play);
    scene_draw(scene, &play->picture);
    scene->camera = actual;
}

void view_take_still(PlayState *play) {
    draw_battle(play);
    SoftwareRenderer *renderer = software_create();
    const Frame *frame = software_draw(renderer, &play->picture, NULL);
    Still *still = &play->still;
    buffer_truncate(&still->pixels, 0);
    buffer_append(&still->pixels, frame->pixels, (size_t)frame->width * frame->height * BYTES_PER_PIXEL);
    still->bitmap = bitmap_of_pixels((uint8_t *)still->pixels.data, frame->width, frame->height);
    still->image = image_of_bitmap(&still->bitmap);
    software_destroy(renderer);
}

// An error needs the usual screen, however small the mod has made its own.
static void begin_with_still(PlayState *play, Canvas *canvas) {
    const Image *still = play->still.pixels.length ? &play->still.image : NULL;
    bool fits = still && (!play->error_view.is_set ||
                          (still->width >= SCREEN_WIDTH && still->height >= SCREEN_HEIGHT));
    canvas_begin(canvas, fits ? still->width : SCREEN_WIDTH, fits ? still->height : SCREEN_HEIGHT);
    if (fits)
        canvas_image(canvas, still, (Rect){0, 0, (float)still->width, (float)still->height}, COLOR_WHITE);
}

static void draw_error_view(const PlayState *play, Canvas *canvas) {
    const Session *session = play_session(play);
    char *retry = mem_format("try it as %s", profile_name(play_other_profile(play)));
    KeyHint hints[5] = {{"Escape", "leave"}, {"Home", "restart"}}, *next = hints + 2;
    if (session_has_failed(session)) *next++ = (KeyHint){"P", retry};
    if (session_has_failed(session) && session_frame(session) > 0)
        *next = (KeyHint){"Page Up", "rewind to just before"};
    error_screen_draw(canvas, &play->error_view, play->launch->watches ? FOR_AUTHOR : FOR_PLAYER, hints);
    mem_free(retry);
}

static void draw_progress(const PlayState *play, Canvas *canvas) {
    enum { WIDTH = 260, HEIGHT = 48, INSET = 12, BAR_HEIGHT = 6 };
    Rect panel = {floorf((float)(canvas->list.width - WIDTH) / 2),
                  floorf((float)(canvas->list.height - HEIGHT) / 2), WIDTH, HEIGHT};
    int frame = session_frame(play_session(play)), goal = play->timeline.goal;
    canvas_panel(canvas, panel);
    Rect bar = {panel.x + INSET, panel.y + HEIGHT - INSET - BAR_HEIGHT, WIDTH - 2 * INSET, BAR_HEIGHT};
    Vec2 at = {bar.x, panel.y + INSET - 2};
    if (play->seek == SEEK_UNTIL)
        canvas_label(canvas, at, bar.width, INK_PLAIN, "Hurrying on: turn %d, frame %d",
                     turn_place_of(play_session(play)->battle).turn, frame);
    else if (play->seek == SEEK_CONTINUE)
        canvas_label(canvas, at, bar.width, INK_PLAIN, "Finding your place: %s of %s",
                     time_text(frame, false).text, time_text(goal, false).text);
    else
        canvas_label(canvas, at, bar.width, INK_PLAIN, "Replaying frame %d of %d", frame, goal);
    canvas_fill(canvas, bar, PAPER_RAISED);
    bar.width *= clamp_float((float)frame / fmaxf(1, (float)goal), 0, 1);
    canvas_fill(canvas, bar, INK_ACCENT);
}

const DrawList *view_draw_picture(PlayState *play) {
    Canvas *canvas = &play->display->canvas;
    if (shows_battle(play)) {
        draw_battle(play);
        return &play->picture;
    }
    begin_with_still(play, canvas);
    if (play->error_view.is_set)
        draw_error_view(play, canvas);
    else
        draw_progress(play, canvas);
    return &canvas->list;
}

// Badges stack upwards from the bottom left corner.
static void draw_badge(Canvas *canvas, float *bottom, const char *state, const char *hint) {
    float width = canvas_text_width(state) + canvas_text_width(hint);
    Rect badge = {MARGIN, *bottom - BADGE_HEIGHT, width + 2 * PADDING, BADGE_HEIGHT};
    canvas_panel(canvas, badge);
    Vec2 at = {badge.x + PADDING, badge.y + PADDING};
    at.x = canvas_label(canvas, at, width, INK_ACCENT, "%s", state);
    canvas_label(canvas, at, width, INK_FAINT, "%s", hint);
    *bottom = badge.y - MARGIN / 2.0F;
}

static void draw_status(const PlayState *play, Canvas *canvas, float *bottom) {
    Buffer state = {0};
    const char *hint = "";
    int frame = session_frame(play_session(play));
    if (play->stop_note) {
        buffer_add(&state, play->stop_note);
        hint = "   carry on in your editor";
    } else if (session_is_over(play_session(play))) {
        buffer_format(&state, "The battle has ended");
        hint = "   Page Up rewinds, Home restarts, Escape leaves";
    } else if (play_is_paused(play)) {
        buffer_format(&state, "Paused at frame %d, ", frame);
        TurnPlace place = turn_place_of(play_session(play)->battle);
        turn_place_describe(&place, &state);
        if (play->timeline.ends_at != NEVER) buffer_add(&state, ", just before the end");
        hint = "   F5 carries on, F1 lists keys";
    } else if (play->turn_tools.looped && play->speed == 0) {
        buffer_format(&state, "Looping turn %d", play->turn_tools.looped);
        hint = "   F10 stops";
    } else if (play->speed != 0) {
        buffer_format(&state, play->speed > 0 ? "Speed x%d" : "Speed 1/%d", 1 << abs(play->speed));
        hint = "   F7 slower, F8 faster";
    }
    if (state.length) draw_badge(canvas, bottom, state.data, hint);
    buffer_free(&state);
}

static void draw_notice(Canvas *canvas, float *bottom, const char *text, Color ink) {
    float width = fminf(canvas_text_width(text), (float)canvas->list.width - 2 * (MARGIN + PADDING));
    float height = (float)(canvas_rows(text, width) * CELL_HEIGHT + 2 * PADDING);
    canvas_panel(canvas, (Rect){MARGIN, *bottom - height, width + 2 * PADDING, height});
    Pen pen = {MARGIN + PADDING, *bottom - height + PADDING, width, *bottom, 1, ink};
    canvas_write(canvas, &pen, "%c%s", toupper((unsigned char)text[0]), text + 1);
    *bottom -= height + MARGIN / 2.0F;
}

// An author sees it until it is mended. A player, who can do nothing about it, sees it once for a while.
static const char *shader_failure_to_show(PlayState *play) {
    const double seconds_shown = 10;
    const char *failure = shows_battle(play) ? presenter_shader_failure(play->display->presenter) : NULL;
    if (!failure || play->launch->watches) return failure;
    if (play->shader_failure_until == 0) play->shader_failure_until = os_monotonic_seconds() + seconds_shown;
    return os_monotonic_seconds() < play->shader_failure_until ? failure : NULL;
}

static void draw_over_battle(PlayState *play, Canvas *canvas) {
    Session *session = play_session(play);
    Scene *scene = session->battle->scene;
    Camera actual = reduce_shake(play);
    canvas_begin(canvas, play->picture.width, play->picture.height);
    if (play->player.settings->values.reduces_flashes)
        canvas_fill(canvas, (Rect){0, 0, (float)play->picture.width, (float)play->picture.height},
                    faded(COLOR_BLACK, flashes_shade(&play->flashes, &play->picture)));
    player_badges_draw(play, canvas);
    if (play->shows_hitboxes) hitboxes_draw(canvas, scene);
    if (!play->console.is_open) debug_panel_draw(&play->debug_panel, canvas, session);
    if (play->shows_frame_times && !inspector_node(&play->inspector, scene))
        frame_times_draw(&play->frame_times, canvas);
    inspector_draw(&play->inspector, canvas, scene, &play->picture, session->files);
    scene->camera = actual;
}

static void draw_over_all(PlayState *play, Canvas *canvas) {
    float bottom =
        (float)(canvas->list.height - MARGIN - (play->error_view.is_set ? ERROR_FOOTER_HEIGHT : 0));
    if (shows_battle(play) && rewinding_shows_bar(play)) {
        rewinding_draw_bar(play, canvas);
        bottom -= SEEK_BAR_HEIGHT - MARGIN / 2.0F;
    }
    if (shows_battle(play) || play->stop_note) draw_status(play, canvas, &bottom);
    const char *shader_failure = shader_failure_to_show(play);
    if (shader_failure) draw_notice(canvas, &bottom, shader_failure, INK_ALARM);
    if (os_monotonic_seconds() < play->toast_until) draw_notice(canvas, &bottom, play->toast, INK_PLAIN);
    if (play->console.is_open) console_draw(&play->console, canvas, play_session(play));
    if (play->shows_help) shortcuts_draw_help(play, canvas);
}

static void sync_with_battle(PlayState *play) {
    Display *display = play->display;
    const Battle *battle = play_session(play)->battle;
    bool is_running =
        play_can_step(play) && !play_is_paused(play) && !attempt_is_holding(play) && !play->stop_note;
    output_set_paused(display->output, !is_running);
    output_set_speed(display->output, ldexpf(1, play->speed));
    if (play->rewinding.gesture == GESTURE_NONE) output_sync(display->output); // which would open each song
    window_set_cursor_visible(display->window, !is_running || battle->input->mouse_visible);
    if (shows_battle(play)) display_apply_desktop(display, &battle->context->desktop, &play->desktop);
}

void view_set_title(const PlayState *play) {
    const char *game = play->display->game_title;
    char *title = game ? mem_string(game) : mem_format("%s - Understudy", play->player.mod_name);
    bool is_scripted = strcmp(play->desktop.title, play->launch->setup.start.desktop.title) != 0;
    window_set_title(play->display->window, is_scripted ? play->desktop.title : title);
    mem_free(title);
}

void view_present(PlayState *play) {
    double start = os_monotonic_seconds();
    sync_with_battle(play);
    if (!shows_battle(play) && !play->error_view.is_set &&
        start - play->seek_began_at < (play->seek == SEEK_SCRUB ? QUICK_SCRUB : QUICK_SEEK))
        return;
    Canvas *canvas = &play->display->canvas;
    const DrawList *picture = view_draw_picture(play);
    if (shows_battle(play)) draw_over_battle(play, canvas);
    draw_over_all(play, canvas);
    bool has_drawn =
        presenter_show(play->display->presenter, picture, shows_battle(play) ? &canvas->list : NULL);
    if (has_drawn && !play_is_paused(play))
        frame_times_add_drawing(&play->frame_times, os_monotonic_seconds() - start);
}
