#include "app/play/view.h"

#include "app/play/shortcuts.h"
#include "platform/os.h"
#include "render/software.h"

#include <ctype.h>
#include <math.h>

enum { MARGIN = 8, PADDING = 6, BADGE_HEIGHT = CELL_HEIGHT + 2 * PADDING };

#define REDUCED_SHAKE 0.2F // of the mod's own
#define QUICK_JOURNEY 0.15 // seconds; one that takes longer shows its progress

static bool shows_battle(const Show *show) {
    return !show->timeline.is_travelling && !show->mishap.is_set;
}

// Moves the camera for drawing alone, since scripts can read where it is. Returns it as it was.
static Camera steady_camera(const Show *show) {
    Camera *camera = &show_session(show)->battle->scene->camera, actual = *camera;
    if (show->launch->reduces_shake)
        camera->position = vec2_sub(camera->position, vec2_scale(camera->shake_offset, 1 - REDUCED_SHAKE));
    return actual;
}

static void draw_battle(Show *show) {
    Scene *scene = show_session(show)->battle->scene;
    Camera actual = steady_camera(show);
    scene_draw(scene, &show->picture);
    scene->camera = actual;
}

void view_take_still(Show *show) {
    draw_battle(show);
    SoftwareRenderer *renderer = software_create();
    const Frame *frame = software_draw(renderer, &show->picture, NULL);
    Still *still = &show->still;
    buffer_truncate(&still->pixels, 0);
    buffer_append(&still->pixels, frame->pixels, (size_t)frame->width * frame->height * BYTES_PER_PIXEL);
    still->bitmap = bitmap_of_pixels((uint8_t *)still->pixels.data, frame->width, frame->height);
    still->image = image_of_bitmap(&still->bitmap);
    software_destroy(renderer);
}

// An error needs the usual screen, however small the mod has made its own.
static void begin_with_still(Show *show, Canvas *canvas) {
    const Image *still = show->still.pixels.length ? &show->still.image : NULL;
    bool fits =
        still && (!show->mishap.is_set || (still->width >= SCREEN_WIDTH && still->height >= SCREEN_HEIGHT));
    canvas_begin(canvas, fits ? still->width : SCREEN_WIDTH, fits ? still->height : SCREEN_HEIGHT);
    if (fits)
        canvas_image(canvas, still, (Rect){0, 0, (float)still->width, (float)still->height}, COLOR_WHITE);
}

static void draw_mishap(const Show *show, Canvas *canvas) {
    const Session *session = show_session(show);
    char *retry = mem_format("try it as %s", profile_name(show_other_profile(show)));
    Offer offers[5] = {{"Escape", "leave"}, {"Home", "restart"}}, *next = offers + 2;
    if (session_has_failed(session)) *next++ = (Offer){"P", retry};
    if (session_has_failed(session) && session_frame(session) > 0)
        *next = (Offer){"Page Up", "rewind to just before"};
    error_screen_draw(canvas, &show->mishap, show->launch->watches ? FOR_AUTHOR : FOR_PLAYER, offers);
    free(retry);
}

static void draw_progress(const Show *show, Canvas *canvas) {
    enum { WIDTH = 260, HEIGHT = 48, INSET = 12, BAR_HEIGHT = 6 };
    Rect panel = {floorf((float)(canvas->list.width - WIDTH) / 2),
                  floorf((float)(canvas->list.height - HEIGHT) / 2), WIDTH, HEIGHT};
    int frame = session_frame(show_session(show)), goal = show->timeline.goal;
    canvas_panel(canvas, panel);
    Rect bar = {panel.x + INSET, panel.y + HEIGHT - INSET - BAR_HEIGHT, WIDTH - 2 * INSET, BAR_HEIGHT};
    canvas_label(canvas, (Vec2){bar.x, panel.y + INSET - 2}, bar.width, INK_PLAIN, "Replaying frame %d of %d",
                 frame, goal);
    canvas_fill(canvas, bar, PAPER_RAISED);
    bar.width *= clamp_float((float)frame / fmaxf(1, (float)goal), 0, 1);
    canvas_fill(canvas, bar, INK_ACCENT);
}

const DrawList *view_draw_picture(Show *show) {
    Canvas *canvas = &show->stage->canvas;
    if (shows_battle(show)) {
        draw_battle(show);
        return &show->picture;
    }
    begin_with_still(show, canvas);
    if (show->mishap.is_set)
        draw_mishap(show, canvas);
    else
        draw_progress(show, canvas);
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

static void draw_status(const Show *show, Canvas *canvas, float *bottom) {
    Buffer state = {0};
    const char *hint = "";
    int frame = session_frame(show_session(show));
    if (session_is_over(show_session(show))) {
        buffer_format(&state, "The battle has ended");
        hint = "   Page Up rewinds, Home restarts, Escape leaves";
    } else if (show_is_paused(show)) {
        buffer_format(&state, "Paused at frame %d", frame);
        if (show->timeline.ends_at != NEVER) buffer_add(&state, ", just before the end");
        hint = "   F5 carries on, F1 lists keys";
    } else if (show->speed != 0) {
        buffer_format(&state, show->speed > 0 ? "Speed x%d" : "Speed 1/%d", 1 << abs(show->speed));
        hint = "   F7 slower, F8 faster";
    }
    if (state.length) draw_badge(canvas, bottom, state.data, hint);
    buffer_free(&state);
}

static void draw_news(const Show *show, Canvas *canvas, float bottom) {
    float width = fminf(canvas_text_width(show->news), (float)canvas->list.width - 2 * (MARGIN + PADDING));
    float height = (float)(canvas_rows(show->news, width) * CELL_HEIGHT + 2 * PADDING);
    canvas_panel(canvas, (Rect){MARGIN, bottom - height, width + 2 * PADDING, height});
    Pen pen = {MARGIN + PADDING, bottom - height + PADDING, width, bottom, 1, INK_PLAIN};
    canvas_write(canvas, &pen, "%c%s", toupper((unsigned char)show->news[0]), show->news + 1);
}

static void draw_over_battle(Show *show, Canvas *canvas) {
    Session *session = show_session(show);
    Scene *scene = session->battle->scene;
    Camera actual = steady_camera(show);
    canvas_begin(canvas, show->picture.width, show->picture.height);
    if (show->shows_hitboxes) hitboxes_draw(canvas, scene);
    if (!show->console.is_open) debugger_draw(&show->debugger, canvas, session);
    if (show->shows_frame_times && !inspector_node(&show->inspector, scene))
        frame_times_draw(&show->frame_times, canvas);
    inspector_draw(&show->inspector, canvas, scene, &show->picture, session->files);
    scene->camera = actual;
}

static void draw_over_all(const Show *show, Canvas *canvas) {
    float bottom = (float)(canvas->list.height - MARGIN - (show->mishap.is_set ? ERROR_FOOTER_HEIGHT : 0));
    if (shows_battle(show)) draw_status(show, canvas, &bottom);
    if (os_monotonic_seconds() < show->news_until) draw_news(show, canvas, bottom);
    if (show->console.is_open) console_draw(&show->console, canvas, show_session(show));
    if (show->shows_help) shortcuts_draw_help(canvas);
}

static void follow_battle(Show *show) {
    Stage *stage = show->stage;
    const Battle *battle = show_session(show)->battle;
    bool is_running = show_can_step(show) && !show_is_paused(show);
    output_set_paused(stage->output, !is_running);
    output_set_speed(stage->output, ldexpf(1, show->speed));
    output_sync(stage->output);
    window_set_cursor_visible(stage->window, !is_running || battle->input->mouse_visible);
    if (shows_battle(show)) stage_follow(stage, &battle->context->desktop, &show->desktop);
}

void view_present(Show *show) {
    double start = os_monotonic_seconds();
    follow_battle(show);
    if (show->timeline.is_travelling && !show->mishap.is_set && start - show->set_out_at < QUICK_JOURNEY)
        return;
    Canvas *canvas = &show->stage->canvas;
    const DrawList *picture = view_draw_picture(show);
    if (shows_battle(show)) draw_over_battle(show, canvas);
    draw_over_all(show, canvas);
    bool has_drawn =
        presenter_show(show->stage->presenter, picture, shows_battle(show) ? &canvas->list : NULL);
    if (has_drawn && !show_is_paused(show))
        frame_times_add_drawing(&show->frame_times, os_monotonic_seconds() - start);
}
