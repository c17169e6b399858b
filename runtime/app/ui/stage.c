#include "app/ui/stage.h"

#include "app/cli/output.h"
#include "platform/os.h"

#include <stdio.h>

#define KEY_FULLSCREEN KEY_F(4)

static void set_icon(Stage *stage) {
    const Image *icon = assets_image(stage->canvas.assets, "Understudy/icon", NULL);
    if (icon) window_set_icon(stage->window, bitmap_pixels(icon->bitmap), icon->width, icon->height);
}

static void load_settings(Stage *stage) {
    char *folder = os_config_folder();
    if (!settings_load(&stage->settings_file, folder, &stage->settings, &stage->trouble))
        print_line(stderr, "warning: %s", stage->trouble.message);
    free(folder);
}

// Hearing is nearer to logarithmic than to linear, so the square makes the steps sound even.
static void set_volume(Stage *stage) {
    float level = (float)stage->settings.volume / FULL_VOLUME;
    output_set_volume(stage->output, level * level);
}

bool stage_open(Stage *stage, Backend backend, Error *error) {
    *stage = (Stage){.opened_at = os_monotonic_seconds()};
    if (!canvas_open(&stage->canvas, error)) return false;
    load_settings(stage);
    const Settings *settings = &stage->settings;
    WindowOptions options = {
        .zoom = settings->zoom, .fullscreen = settings->fullscreen, .scaling = settings->scaling};
    stage->presenter = presenter_open(&options, backend, error);
    if (!stage->presenter) {
        settings_close(&stage->settings_file);
        canvas_close(&stage->canvas);
        return false;
    }
    stage->window = presenter_window(stage->presenter);
    stage->output = output_create();
    set_volume(stage);
    set_icon(stage);
    return true;
}

void stage_close(Stage *stage) {
    output_destroy(stage->output);
    presenter_close(stage->presenter);
    canvas_close(&stage->canvas);
    settings_close(&stage->settings_file);
    free(stage->dropped);
}

void stage_keep_settings(Stage *stage) {
    window_set_scaling(stage->window, stage->settings.scaling);
    window_set_zoom(stage->window, stage->settings.zoom);
    window_set_fullscreen(stage->window, stage->settings.fullscreen);
    set_volume(stage);
    if (!settings_save(&stage->settings_file, &stage->settings, &stage->trouble))
        print_line(stderr, "warning: %s", stage->trouble.message);
}

static bool toggles_fullscreen(const WindowEvent *event) {
    if (event->kind != WINDOW_KEY || event->is_repeat) return false;
    return event->key == KEY_FULLSCREEN || (event->key == KEY_RETURN && event->modifiers & MODIFIER_ALT);
}

static bool take_event(Stage *stage, const WindowEvent *event) {
    if (event->kind == WINDOW_DROP) {
        free(stage->dropped);
        stage->dropped = mem_string(event->text);
        return true;
    }
    if (!toggles_fullscreen(event)) return false;
    window_swallow_key(stage->window, event->key);
    stage->settings.fullscreen = !window_is_fullscreen(stage->window);
    stage_keep_settings(stage);
    return true;
}

bool stage_next_event(Stage *stage, WindowEvent *event) {
    while (window_next_event(stage->window, event))
        if (!take_event(stage, event)) return true;
    return false;
}

bool stage_is_interrupted(const Stage *stage) {
    return stage->dropped || window_should_close(stage->window);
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
