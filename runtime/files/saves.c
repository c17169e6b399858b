#include "files/saves.h"

#include "base/containers.h"
#include "base/digest.h"
#include "base/heap.h"
#include "base/utf8.h"
#include "files/path.h"
#include "files/save_file.h"
#include "platform/os.h"

#include <cjson/cJSON.h>
#include <stdio.h>

// After writing, saves_tick lets this many times as long go by,
// which keeps saving to a twentieth of the time.
#define REST_PER_WRITING_TIME 20
#define REST_AFTER_FAILURE 5.0 // seconds

enum { LONGEST_READABLE_NAME = 48, HASH_DIGITS = 16 };

struct Saves {
    char *folder;     // NULL if nothing is kept
    bool is_detached; // since saves_import
    double next_tick;

    Store real;
    SaveFile almighty, overlay;
    char *mod; // whose overlay that is, by identity; NULL before the first

    SaveFile writers; // from the hash of some scripts to the identity that they last saved under
    char scripts_hash[HASH_DIGITS + 1]; // of this mod; empty if it is not known

    // From each global's name to the identity of the mod that last set it, so that one mod can be reset.
    Store real_owners;
    SaveFile almighty_owners;
};

Saves *saves_create(const char *data_folder) {
    Saves *saves = NEW(Saves);
    saves->overlay.store.ignores_case = true;
    if (data_folder) {
        saves->folder = mem_string(data_folder[0] ? data_folder : ".");
        saves->almighty.path = path_join(saves->folder, "globals.json");
        saves->writers.path = path_join(saves->folder, "saves/scripts.json");
        saves->almighty_owners.path = path_join(saves->folder, "saves/owners.json");
        saves->writers.store.tracks_changes = saves->almighty_owners.store.tracks_changes = true;
        saves->almighty.store.tracks_changes = saves->overlay.store.tracks_changes = true;
    }
    // Mods can read these two, which CYF's own menus leave behind.
    store_set(&saves->real, "CYFSwitch", value_boolean(true));
    store_set(&saves->real, "ModFolder", value_string("@Title"));
    return saves;
}

void saves_destroy(Saves *saves) {
    if (!saves) return;
    store_clear(&saves->real);
    save_file_free(&saves->almighty);
    save_file_free(&saves->overlay);
    save_file_free(&saves->writers);
    store_clear(&saves->real_owners);
    save_file_free(&saves->almighty_owners);
    mem_free(saves->folder);
    mem_free(saves->mod);
    mem_free(saves);
}

bool saves_use_disk(const Saves *saves) {
    return saves->folder && !saves->is_detached;
}

Store *saves_overlay(Saves *saves) {
    return &saves->overlay.store;
}

// A file name that is safe on every system: the name's plain letters, for people, and a hash of all of it.
static char *identity_of(const char *mod_name) {
    Buffer folded = {0}, identity = {0};
    path_fold(&folded, mod_name, strlen(mod_name));
    for (const char *c = buffer_text(&folded); *c && identity.length < LONGEST_READABLE_NAME; c++) {
        if (*c >= 'A' && *c <= 'Z') buffer_add_char(&identity, (char)(*c - 'A' + 'a'));
        if (*c >= '0' && *c <= '9') buffer_add_char(&identity, *c);
    }
    Digest digest = {0};
    digest_string(&digest, buffer_text(&folded));
    buffer_format(&identity, "_%016llx", (unsigned long long)digest.hash);
    buffer_free(&folded);
    return buffer_take(&identity);
}

static char *overlay_path(const Saves *saves, const char *identity) {
    return saves->folder ? mem_format("%s/saves/%s.json", saves->folder, identity) : NULL;
}

// Imported files stay, whatever the mod is now called.
static void choose_mod(Saves *saves, const char *mod_name) {
    char *identity = identity_of(mod_name);
    if (!saves->mod || strcmp(saves->mod, identity) != 0) {
        if (!saves->is_detached) store_clear(&saves->overlay.store);
        mem_free(saves->overlay.path);
        saves->overlay.path = overlay_path(saves, identity);
        saves->overlay.is_loaded = false;
        saves->scripts_hash[0] = '\0';
    }
    mem_free(saves->mod);
    saves->mod = identity;
}

static bool inherit_files(Saves *saves, Error *error) {
    if (os_path_info(saves->overlay.path).kind != PATH_MISSING || saves->overlay.store.has_changes)
        return true;
    const char *former = value_as_string(store_get(&saves->writers.store, saves->scripts_hash));
    if (!former || strpbrk(former, "/\\")) return true;
    SaveFile inherited = {.store.ignores_case = true, .path = overlay_path(saves, former)};
    bool ok = save_file_load(&inherited, error);
    store_become(&saves->overlay.store, &inherited.store);
    save_file_free(&inherited);
    return ok;
}

// Every damaged file is dealt with at once, so that the player is stopped only once.
static bool load_files(Saves *saves, Error *error) {
    SaveFile *files[] = {&saves->almighty, &saves->overlay, &saves->writers, &saves->almighty_owners};
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Error failure;
        if (save_file_load(files[i], &failure)) continue;
        ok = ok ? error_set(error, "%s", failure.message) : error_append(error, "; %s", failure.message);
    }
    return ok;
}

// A disk that cannot be written has been reported by then, and is no reason not to play.
static bool load(Saves *saves, const char *mod_name, uint64_t scripts_hash, Error *error) {
    saves_flush(saves, NULL);
    choose_mod(saves, mod_name);
    if (!saves_use_disk(saves)) return true;
    snprintf(saves->scripts_hash, sizeof saves->scripts_hash, "%016llx", (unsigned long long)scripts_hash);
    return load_files(saves, error) && inherit_files(saves, error);
}

bool saves_load(Saves *saves, const char *mod_name, uint64_t scripts_hash, Error *error) {
    Heap *heap = mem_use_heap(heap_of(saves));
    bool is_loaded = load(saves, mod_name, scripts_hash, error);
    mem_use_heap(heap);
    return is_loaded;
}

bool saves_flush(Saves *saves, Error *error) {
    if (!saves_use_disk(saves)) return true;
    if (shlen(saves->overlay.store.items) > 0 && saves->scripts_hash[0])
        store_set(&saves->writers.store, saves->scripts_hash, value_string(saves->mod));
    bool ok = save_file_flush(&saves->almighty, error);
    ok = save_file_flush(&saves->overlay, ok ? error : NULL) && ok;
    return ok && save_file_flush(&saves->writers, error) && save_file_flush(&saves->almighty_owners, error);
}

bool saves_tick(Saves *saves, Error *error) {
    if (!saves->almighty.store.has_changes && !saves->overlay.store.has_changes) return true;
    double start = os_monotonic_seconds();
    if (start < saves->next_tick) return true;
    bool ok = saves_flush(saves, error);
    double end = os_monotonic_seconds();
    saves->next_tick = end + (ok ? (end - start) * REST_PER_WRITING_TIME : REST_AFTER_FAILURE);
    return ok;
}

static void unset_owned(Store *values, Store *owners, const char *identity) {
    char **names = NULL;
    for (ptrdiff_t i = 0; i < shlen(owners->items); i++) {
        const char *owner = value_as_string(owners->items[i].value);
        if (owner && strcmp(owner, identity) == 0) arrput(names, mem_string(owners->items[i].name));
    }
    FOR_EACH (name, names) {
        store_set(values, *name, value_nil());
        store_set(owners, *name, value_nil());
    }
    strings_free(names);
}

static bool reset_globals(Saves *saves, const char *identity, Error *error) {
    if (!save_file_load(&saves->almighty, error) || !save_file_load(&saves->almighty_owners, error))
        return false;
    unset_owned(&saves->real, &saves->real_owners, identity);
    unset_owned(&saves->almighty.store, &saves->almighty_owners.store, identity);
    return save_file_flush(&saves->almighty, error) && save_file_flush(&saves->almighty_owners, error);
}

// An empty save is left, or the mod would inherit again what it had under another name.
bool saves_reset_mod(Saves *saves, const char *mod_name, Error *error) {
    char *identity = identity_of(mod_name);
    SaveFile empty = {.path = overlay_path(saves, identity)};
    bool ok = reset_globals(saves, identity, error) && save_file_replace(&empty, error);
    if (ok && saves->mod && strcmp(saves->mod, identity) == 0) store_clear(&saves->overlay.store);
    save_file_free(&empty);
    mem_free(identity);
    return ok;
}

static Store *globals(Saves *saves, GlobalKind kind) {
    return kind == GLOBAL_REAL ? &saves->real : &saves->almighty.store;
}

// Bytes that are not text can only have come from an edited file.
Value saves_global(Saves *saves, GlobalKind kind, const char *name) {
    Value value = store_get(globals(saves, kind), name);
    return value.type != VALUE_STRING || text_is_utf8(value.string, (size_t)value.length) ? value
                                                                                          : value_nil();
}

bool saves_set_global(Saves *saves, GlobalKind kind, const char *name, Value value, const Limits *limits,
                      Error *error) {
    if (!store_has_room(globals(saves, kind), name, value, limits, error)) return false;
    store_set(globals(saves, kind), name, value);
    Store *owners = kind == GLOBAL_REAL ? &saves->real_owners : &saves->almighty_owners.store;
    store_set(owners, name, value_string(value.type == VALUE_NIL ? NULL : saves->mod));
    return true;
}

char **saves_global_names(const Saves *saves, GlobalKind kind) {
    const StoreItem **items = store_sorted(kind == GLOBAL_REAL ? &saves->real : &saves->almighty.store);
    char **names = NULL;
    FOR_EACH (item, items) arrput(names, mem_string((*item)->name));
    arrfree(items);
    return names;
}

SavedValues saves_copy_values(Saves *saves) {
    SavedValues values = {.files.ignores_case = true};
    store_become(&values.real, &saves->real);
    store_become(&values.almighty, &saves->almighty.store);
    store_become(&values.files, &saves->overlay.store);
    return values;
}

void saves_set_values(Saves *saves, const SavedValues *values) {
    SavedValues wanted = *values; // stb_ds wants a map that it may assign, even to look something up
    store_become(&saves->real, &wanted.real);
    store_become(&saves->almighty.store, &wanted.almighty);
    store_become(&saves->overlay.store, &wanted.files);
}

size_t saved_values_size(const SavedValues *values) {
    return (size_t)(values->real.bytes + values->almighty.bytes + values->files.bytes);
}

void saved_values_free(SavedValues *values) {
    store_clear(&values->real);
    store_clear(&values->almighty);
    store_clear(&values->files);
}

void saves_detach(Saves *saves) {
    saves->is_detached = true;
}

cJSON *saves_export(const Saves *saves) {
    cJSON *exported = cJSON_CreateObject();
    cJSON_AddNumberToObject(exported, "version", SAVE_VERSION);
    cJSON_AddItemToObject(exported, "real", store_to_json(&saves->real));
    cJSON_AddItemToObject(exported, "almighty", store_to_json(&saves->almighty.store));
    cJSON_AddItemToObject(exported, "files", store_to_json(&saves->overlay.store));
    return exported;
}

static bool read_values(const cJSON *json, SavedValues *values, Error *error) {
    if (save_version_of(json) != SAVE_VERSION) return error_set(error, "its version is not %d", SAVE_VERSION);
    return store_from_json(&values->real, cJSON_GetObjectItem(json, "real"), error) &&
           store_from_json(&values->almighty, cJSON_GetObjectItem(json, "almighty"), error) &&
           store_from_json(&values->files, cJSON_GetObjectItem(json, "files"), error);
}

// The differences count as changes, so saves_attach undoes on disk what the abandoned battle had written.
bool saves_import(Saves *saves, const cJSON *exported, Error *error) {
    SavedValues values = {.files.ignores_case = true};
    Error cause;
    bool ok = read_values(exported, &values, &cause);
    if (ok) {
        saves_set_values(saves, &values);
        saves_detach(saves);
    }
    saved_values_free(&values);
    return ok || error_set(error, "the saved data is damaged: %s", cause.message);
}

// The changes to a file that was never loaded are not all the ways in which it differs.
static bool attach_file(SaveFile *file, Error *error) {
    return file->is_loaded ? save_file_flush(file, error) : save_file_replace(file, error);
}

bool saves_attach(Saves *saves, Error *error) {
    if (!saves->is_detached) return saves_flush(saves, error);
    saves->is_detached = false;
    bool ok = attach_file(&saves->almighty, error);
    return attach_file(&saves->overlay, ok ? error : NULL) && ok;
}
