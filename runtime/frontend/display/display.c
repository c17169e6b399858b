#include "frontend/display/display.h"

#include "platform/os.h"

#include <stdio.h>

#define KEY_FULLSCREEN KEY_F(4)

static void set_icon(Display *display) {
    const Image *icon = assets_image(display->canvas.assets, "Understudy/icon", NULL);
    if (icon) window_set_icon(display->window, bitmap_pixels(icon->bitmap), icon->width, icon->height);
}

bool display_open(Display *display, const WindowOptions *options, Backend backend, Error *error) {
    *display = (Display){.opened_at = os_monotonic_seconds()};
    if (!canvas_open(&display->canvas, error)) return false;
    display->presenter = presenter_open(options, backend, error);
    if (!display->presenter) {
        canvas_close(&display->canvas);
        return false;
    }
    display->window = presenter_window(display->presenter);
    display->output = output_create();
    set_icon(display);
    return true;
}

void display_close(Display *display) {
    output_destroy(display->output);
    presenter_close(display->presenter);
    canvas_close(&display->canvas);
    mem_free(display->dropped);
}

static bool toggles_fullscreen(const WindowEvent *event) {
    if (event->kind != WINDOW_KEY || event->is_repeat) return false;
    return event->key == KEY_FULLSCREEN || (event->key == KEY_RETURN && event->modifiers & MODIFIER_ALT);
}

static bool take_event(Display *display, const WindowEvent *event) {
    if (event->kind == WINDOW_DROP) {
        mem_free(display->dropped);
        display->dropped = display->game_title ? NULL : mem_string(event->text);
        return true;
    }
    if (!toggles_fullscreen(event)) return false;
    window_swallow_key(display->window, event->key);
    display->on_fullscreen_key(display->listener);
    return true;
}

bool display_next_event(Display *display, WindowEvent *event) {
    while (window_next_event(display->window, event))
        if (!take_event(display, event)) return true;
    return false;
}

char *display_take_drop(Display *display) {
    char *path = display->dropped;
    display->dropped = NULL;
    return path;
}

bool display_is_interrupted(const Display *display) {
    return display->dropped || window_should_close(display->window);
}

void display_describe_machine(const Display *display, StartState *start) {
    start->uptime = SECONDS_BEFORE_ANY_BATTLE + os_monotonic_seconds() - display->opened_at;
    start->epoch = os_unix_seconds();
    Desktop *desktop = &start->desktop;
    char *user = os_user_name();
    snprintf(desktop->user, sizeof desktop->user, "%s", user);
    mem_free(user);
    snprintf(desktop->system, sizeof desktop->system, "%s", os_name());
    Size monitor = window_monitor_size(display->window);
    desktop->monitor_width = monitor.width;
    desktop->monitor_height = monitor.height;
    desktop->fullscreen = window_is_fullscreen(display->window);
    window_position(display->window, &desktop->window_x, &desktop->window_y);
}

void display_apply_desktop(Display *display, const Desktop *wanted, Desktop *known) {
    if (wanted->fullscreen != known->fullscreen) window_set_fullscreen(display->window, wanted->fullscreen);
    if (strcmp(wanted->title, known->title) != 0) window_set_title(display->window, wanted->title);
    if (wanted->window_x != known->window_x || wanted->window_y != known->window_y)
        window_move_to(display->window, wanted->window_x, wanted->window_y);
    *known = *wanted;
}
