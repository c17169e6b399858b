#include "frontend/settings/active_settings.h"

#include "base/terminal.h"
#include "platform/os.h"
#include "render/mod_draw.h"

// Hearing is nearer to logarithmic than to linear, so the square makes the steps sound even.
static float gain_of(int volume) {
    float level = (float)volume / FULL_VOLUME;
    return level * level;
}

static void update_display(const Settings *values, Display *display) {
    output_set_volume(display->output, gain_of(values->volume));
    output_set_balance(display->output, gain_of(values->music_volume), gain_of(values->effects_volume));
    display->keys = values->keys;
    display->prefers_fullscreen = values->fullscreen;
    mod_shaders_allow(values->runs_mod_shaders);
}

void active_settings_apply(ActiveSettings *settings) {
    const Settings *values = &settings->values;
    Window *window = settings->display->window;
    window_set_scaling(window, values->scaling);
    window_set_zoom(window, values->zoom);
    window_set_fullscreen(window, values->fullscreen);
    update_display(values, settings->display);
    if (!settings_save(&settings->file, values, &settings->file_error))
        print_line(stderr, "warning: %s", settings->file_error.message);
}

static void toggle_fullscreen(void *self) {
    ActiveSettings *settings = self;
    settings->values.fullscreen = !window_is_fullscreen(settings->display->window);
    active_settings_apply(settings);
}

bool active_settings_open(ActiveSettings *settings, Display *display, Backend backend, Error *error) {
    *settings = (ActiveSettings){.display = display};
    Settings *values = &settings->values;
    char *folder = os_config_folder();
    if (!settings_load(&settings->file, folder, values, &settings->file_error))
        print_line(stderr, "warning: %s", settings->file_error.message);
    mem_free(folder);
    WindowOptions options = {
        .zoom = values->zoom, .fullscreen = values->fullscreen, .scaling = values->scaling};
    if (!display_open(display, &options, backend, error)) {
        settings_close(&settings->file);
        return false;
    }
    display->on_fullscreen_key = toggle_fullscreen;
    display->listener = settings;
    update_display(values, display);
    return true;
}

void active_settings_close(ActiveSettings *settings) {
    display_close(settings->display);
    settings_close(&settings->file);
}
