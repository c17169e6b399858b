#include "app/ui/stage.h"

#include "platform/os.h"

#include <stdio.h>

enum { KEY_FULLSCREEN = KEY_F1 + 3 };

static void set_icon(Stage *stage) {
    const Image *icon = assets_image(stage->canvas.assets, "Understudy/icon", NULL);
    if (icon) window_set_icon(stage->window, bitmap_pixels(icon->bitmap), icon->width, icon->height);
}

bool stage_open(Stage *stage, Backend backend, Error *error) {
    *stage = (Stage){.opened_at = os_monotonic_seconds()};
    if (!canvas_open(&stage->canvas, error)) return false;
    stage->presenter = presenter_open(&(WindowOptions){.title = "Understudy"}, backend, error);
    if (!stage->presenter) {
        canvas_close(&stage->canvas);
        return false;
    }
    stage->window = presenter_window(stage->presenter);
    stage->output = output_create();
    set_icon(stage);
    return true;
}

void stage_close(Stage *stage) {
    output_destroy(stage->output);
    presenter_close(stage->presenter);
    canvas_close(&stage->canvas);
}

static bool toggles_fullscreen(const WindowEvent *event) {
    if (event->kind != WINDOW_KEY || event->is_repeat) return false;
    return event->key == (Key)KEY_FULLSCREEN || (event->key == KEY_RETURN && event->modifiers & MODIFIER_ALT);
}

bool stage_next_event(Stage *stage, WindowEvent *event) {
    while (window_next_event(stage->window, event)) {
        if (!toggles_fullscreen(event)) return true;
        window_swallow_key(stage->window, event->key);
        window_set_fullscreen(stage->window, !window_is_fullscreen(stage->window));
    }
    return false;
}

void stage_describe(const Stage *stage, Origin *origin) {
    origin->uptime = SECONDS_BEFORE_ANY_BATTLE + os_monotonic_seconds() - stage->opened_at;
    origin->epoch = os_unix_seconds();
    Desktop *desktop = &origin->desktop;
    char *user = os_user_name();
    snprintf(desktop->user, sizeof desktop->user, "%s", user);
    free(user);
    Size monitor = window_monitor_size(stage->window);
    desktop->monitor_width = monitor.width;
    desktop->monitor_height = monitor.height;
    desktop->fullscreen = window_is_fullscreen(stage->window);
    window_position(stage->window, &desktop->window_x, &desktop->window_y);
}

void stage_follow(Stage *stage, const Desktop *wanted, Desktop *known) {
    if (wanted->fullscreen != known->fullscreen) window_set_fullscreen(stage->window, wanted->fullscreen);
    if (strcmp(wanted->title, known->title) != 0) window_set_title(stage->window, wanted->title);
    if (wanted->window_x != known->window_x || wanted->window_y != known->window_y)
        window_move_to(stage->window, wanted->window_x, wanted->window_y);
    *known = *wanted;
}
