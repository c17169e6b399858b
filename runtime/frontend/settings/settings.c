#include "frontend/settings/settings.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "files/path.h"
#include "frontend/settings/bindings.h"
#include "platform/os.h"

#include <stdio.h>

typedef enum Setting {
    SETTING_VOLUME,
    SETTING_MUSIC,
    SETTING_EFFECTS,
    SETTING_FULLSCREEN,
    SETTING_SCALING,
    SETTING_ZOOM,
    SETTING_SHAKE,
    SETTING_FLASHES,
    SETTING_SHADERS,
    SETTING_INSTALL,
    SETTING_KEYS, // one for each Button
    SETTING_COUNT = SETTING_KEYS + BUTTON_COUNT,
} Setting;

static const char *const setting_names[SETTING_COUNT] = {
    "volume",         "music_volume", "effects_volume", "fullscreen", "scaling", "zoom", "reduce_shake",
    "reduce_flashes", "mod_shaders",  "cyf_install",    "confirm",    "cancel",  "menu", "up",
    "down",           "left",         "right",
};
static const char *const scaling_names[] = {[SCALING_INTEGER] = "integer", [SCALING_FIT] = "fit"};

Settings settings_default(void) {
    return (Settings){.volume = FULL_VOLUME,
                      .music_volume = FULL_VOLUME,
                      .effects_volume = FULL_VOLUME,
                      .zoom = 1,
                      .runs_mod_shaders = true,
                      .keys = user_keys_with_gamepad()};
}

static bool read_number(Value value, int lowest, int highest, int *number, Error *error) {
    int whole = truncate_to_int(value_as_number(value));
    if (value.type != VALUE_NUMBER || whole != value.number || whole < lowest || whole > highest)
        return error_set(error, "it must be a whole number from %d to %d", lowest, highest);
    *number = whole;
    return true;
}

static bool read_flag(Value value, bool *flag, Error *error) {
    if (value.type != VALUE_BOOLEAN) return error_set(error, "it must be true or false");
    *flag = value.boolean;
    return true;
}

static bool read_scaling(Value value, Scaling *scaling, Error *error) {
    for (size_t i = 0; i < COUNT_OF(scaling_names) && value.type == VALUE_STRING; i++) {
        if (!utf8_equal_ignoring_case(value.string, scaling_names[i])) continue;
        *scaling = (Scaling)i;
        return true;
    }
    return error_set(error, "it must be \"integer\" or \"fit\"");
}

static bool read_path(Value value, char path[LONGEST_INSTALL_PATH], Error *error) {
    if (value.type != VALUE_STRING || value.length >= LONGEST_INSTALL_PATH)
        return error_set(error, "it must be the path of a folder");
    snprintf(path, LONGEST_INSTALL_PATH, "%s", value.string);
    os_normalize_path(path);
    return true;
}

static bool read_setting(Settings *settings, Setting setting, Value value, Error *error) {
    switch (setting) {
    case SETTING_VOLUME: return read_number(value, 0, FULL_VOLUME, &settings->volume, error);
    case SETTING_MUSIC: return read_number(value, 0, FULL_VOLUME, &settings->music_volume, error);
    case SETTING_EFFECTS: return read_number(value, 0, FULL_VOLUME, &settings->effects_volume, error);
    case SETTING_FULLSCREEN: return read_flag(value, &settings->fullscreen, error);
    case SETTING_SCALING: return read_scaling(value, &settings->scaling, error);
    case SETTING_ZOOM: return read_number(value, 1, LARGEST_ZOOM, &settings->zoom, error);
    case SETTING_SHAKE: return read_flag(value, &settings->reduces_shake, error);
    case SETTING_FLASHES: return read_flag(value, &settings->reduces_flashes, error);
    case SETTING_SHADERS: return read_flag(value, &settings->runs_mod_shaders, error);
    case SETTING_INSTALL: return read_path(value, settings->cyf_install, error);
    default:
        if (value.type != VALUE_STRING) return error_set(error, "it must be text, such as \"Z, Return\"");
        return bindings_parse(&settings->keys, (Button)(setting - SETTING_KEYS), value.string, error);
    }
}

static bool read_item(Settings *settings, const StoreItem *item, Error *error) {
    Nearest nearest = {.wanted = item->name};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (utf8_equal_ignoring_case(item->name, setting_names[setting]))
            return read_setting(settings, setting, item->value, error);
        nearest_offer(&nearest, setting_names[setting]);
    }
    error_set(error, "there is no such setting");
    return nearest_suggest(&nearest, error);
}

static bool read_items(const SaveFile *file, Settings *settings, Error *error) {
    const StoreItem **items = store_sorted(&file->store);
    bool ok = true;
    FOR_EACH (item, items) {
        Error cause;
        if (read_item(settings, *item, &cause)) continue;
        if (ok) error_set(error, "some of %s is ignored:", file->path);
        ok = error_append(error, "\n\"%s\": %s", (*item)->name, cause.message);
    }
    arrfree(items);
    return ok;
}

bool settings_load(SettingsFile *file, const char *folder, Settings *settings, Error *error) {
    *file = (SettingsFile){.file.path = folder ? path_join(folder, "settings.json") : NULL};
    file->file.store = (Store){.ignores_case = true, .keeps_bad_values = true};
    *settings = settings_default();
    bool ok = save_file_load(&file->file, error) && read_items(&file->file, settings, error);
    file->saved = *settings;
    return ok;
}

static void write_items(Store *store, const Settings *settings) {
    store_set(store, setting_names[SETTING_VOLUME], value_number(settings->volume));
    store_set(store, setting_names[SETTING_MUSIC], value_number(settings->music_volume));
    store_set(store, setting_names[SETTING_EFFECTS], value_number(settings->effects_volume));
    store_set(store, setting_names[SETTING_FULLSCREEN], value_boolean(settings->fullscreen));
    store_set(store, setting_names[SETTING_SCALING], value_string(scaling_names[settings->scaling]));
    store_set(store, setting_names[SETTING_ZOOM], value_number(settings->zoom));
    store_set(store, setting_names[SETTING_SHAKE], value_boolean(settings->reduces_shake));
    store_set(store, setting_names[SETTING_FLASHES], value_boolean(settings->reduces_flashes));
    store_set(store, setting_names[SETTING_SHADERS], value_boolean(settings->runs_mod_shaders));
    store_set(store, setting_names[SETTING_INSTALL], value_string(settings->cyf_install));
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        char *keys = bindings_format(&settings->keys, button);
        store_set(store, setting_names[SETTING_KEYS + button], value_string(keys));
        mem_free(keys);
    }
}

bool settings_save(SettingsFile *file, const Settings *settings, Error *error) {
    Store changes = {.ignores_case = true};
    write_items(&changes, &file->saved);
    changes.tracks_changes = true;
    write_items(&changes, settings);
    store_copy_changes(&file->file.store, &changes);
    store_clear(&changes);
    file->saved = *settings;
    return save_file_flush(&file->file, error);
}

void settings_close(SettingsFile *file) {
    save_file_free(&file->file);
}
