#include "files/save_file.h"

#include "base/utf8.h"
#include "files/path.h"
#include "platform/os.h"

#include <cjson/cJSON.h>

typedef enum Reading {
    READ_WHOLE,
    READ_DAMAGED,
    READ_SET_ASIDE, // it was damaged, and a new file may take its place
    READ_FAILED,    // it must be left alone
} Reading;

int save_version_of(const cJSON *json) {
    const cJSON *version = cJSON_GetObjectItem(json, "version");
    return cJSON_IsNumber(version) ? version->valueint : 0;
}

static int line_at(const char *text, const char *place) {
    int line = 1;
    while (text < place) line += *text++ == '\n';
    return line;
}

static Reading parse(const Buffer *text, Store *out, Error *cause) {
    const char *end = NULL;
    cJSON *json = cJSON_ParseWithOpts(buffer_text(text), &end, true);
    int version = save_version_of(json);
    Reading reading = version > SAVE_VERSION ? READ_FAILED : READ_DAMAGED;
    if (!json)
        error_set(cause, "line %d is not valid JSON", line_at(buffer_text(text), end));
    else if (version != SAVE_VERSION)
        error_set(cause, version > SAVE_VERSION ? "a newer Understudy wrote it"
                                                : "its \"version\" is not a number from 1");
    else if (store_from_json(out, cJSON_GetObjectItem(json, "values"), cause))
        reading = READ_WHOLE;
    cJSON_Delete(json);
    return reading;
}

static Reading set_aside(const char *path, const char *cause, Error *error) {
    char *aside = mem_format("%s.damaged", path);
    for (int number = 2; os_path_info(aside).kind != PATH_MISSING; number++) {
        mem_free(aside);
        aside = mem_format("%s.damaged-%d", path, number);
    }
    Error refusal;
    bool is_moved = os_rename(path, aside, &refusal);
    error_set(error, "the save %s is damaged (%s); ", path, cause);
    if (is_moved)
        error_append(error, "it has been set aside as %s", path_name(aside));
    else
        error_append(error, "%s", refusal.message);
    mem_free(aside);
    return is_moved ? READ_SET_ASIDE : READ_FAILED;
}

// Editors may have given it a byte-order mark, or UTF-16.
static bool read_text(const char *path, Buffer *text, Error *error) {
    Buffer bytes = {0};
    bool ok = os_read_file(path, &bytes, error);
    utf8_from_file(text, buffer_text(&bytes), bytes.length);
    buffer_free(&bytes);
    return ok;
}

static Reading read_store(const char *path, Store *out, Error *error) {
    if (os_path_info(path).kind == PATH_MISSING) return READ_WHOLE;
    Buffer text = {0};
    Error cause = {0};
    Reading reading = read_text(path, &text, error) ? parse(&text, out, &cause) : READ_FAILED;
    buffer_free(&text);
    if (reading != READ_WHOLE) store_clear(out);
    if (reading == READ_DAMAGED) return set_aside(path, cause.message, error);
    if (error_is_set(&cause)) error_set(error, "cannot use the save %s: %s", path, cause.message);
    return reading;
}

static bool write_store(const char *path, const Store *store, Error *error) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", SAVE_VERSION);
    cJSON_AddItemToObject(json, "values", store_to_json(store));
    char *text = cJSON_Print(json);
    bool ok = text ? os_write_file(path, text, strlen(text), error)
                   : error_set(error, "cannot write %s: there is too much to save", path);
    cJSON_free(text);
    cJSON_Delete(json);
    return ok;
}

static OsFile *lock_folder_of(const char *path, Error *error) {
    char *folder = path_folder(path);
    char *lock_path = path_join(folder, ".lock");
    OsFile *lock = os_make_folder(folder, error) ? os_lock(lock_path, error) : NULL;
    mem_free(lock_path);
    mem_free(folder);
    return lock;
}

static Store empty_like(const Store *store) {
    return (Store){.ignores_case = store->ignores_case, .keeps_bad_values = store->keeps_bad_values};
}

// A folder that cannot be locked is read-only, so nobody is writing there.
bool save_file_load(SaveFile *file, Error *error) {
    if (!file->path) return true;
    OsFile *lock = os_path_info(file->path).kind == PATH_MISSING ? NULL : lock_folder_of(file->path, NULL);
    Store fresh = empty_like(&file->store);
    Reading reading = read_store(file->path, &fresh, error);
    os_close(lock);
    fresh.tracks_changes = true;
    store_copy_changes(&fresh, &file->store);
    store_clear(&file->store);
    file->store = fresh;
    file->is_loaded = true;
    return reading == READ_WHOLE;
}

// If the file has been damaged since it was loaded, memory is the best record of what it held.
static bool write_locked(SaveFile *file, bool merges, Error *error) {
    Store merged = empty_like(&file->store);
    Reading reading = read_store(file->path, &merged, error);
    store_copy_changes(&merged, &file->store);
    const Store *wanted = merges && reading == READ_WHOLE ? &merged : &file->store;
    bool is_written = reading != READ_FAILED && write_store(file->path, wanted, error);
    if (is_written) store_forget_changes(&file->store);
    store_clear(&merged);
    return is_written && reading == READ_WHOLE;
}

static bool lock_and_write(SaveFile *file, bool merges, Error *error) {
    OsFile *lock = lock_folder_of(file->path, error);
    bool ok = lock && write_locked(file, merges, error);
    os_close(lock);
    return ok;
}

bool save_file_flush(SaveFile *file, Error *error) {
    return !file->path || !file->store.has_changes || lock_and_write(file, true, error);
}

bool save_file_replace(SaveFile *file, Error *error) {
    file->is_loaded = !file->path || lock_and_write(file, false, error);
    return file->is_loaded;
}

void save_file_free(SaveFile *file) {
    store_clear(&file->store);
    mem_free(file->path);
    file->path = NULL;
    file->is_loaded = false;
}
