#include "files/unpack_cache.h"

#include "base/containers.h"
#include "base/digest.h"
#include "files/path.h"
#include "platform/libarchive.h"
#include "platform/os.h"

#include <cjson/cJSON.h>
#include <inttypes.h>

#define EXTENSION ".unpacked"

enum { CACHE_VERSION = 1, LENGTH_DIGITS = 16 };

struct CacheWriter {
    char *path, *partial_path, *source, *stamp;
    OsFile *file;
};

void cache_index_free(CacheIndex *index) {
    entry_list_free(&index->list);
    mem_free(index->problem);
    *index = (CacheIndex){0};
}

// Named by the archive's path alone, so that a new version replaces the old.
static char *cache_path(const char *real_path) {
    Digest digest = {0};
    digest_string(&digest, real_path);
    char *folder = os_cache_folder();
    char *path = folder ? mem_format("%s/archives/%016" PRIx64 EXTENSION, folder, digest.hash) : NULL;
    mem_free(folder);
    return path;
}

// A newer libarchive may read what an older one could not.
static char *stamp_of(const char *real_path, const char *encoding) {
    PathInfo info = os_path_info(real_path);
    return mem_format("%d %d %" PRId64 " %" PRId64 " %s", CACHE_VERSION, libarchive()->version_number(),
                      info.size, info.modified, encoding);
}

// ---- Reading ----

static cJSON *read_json(OsFile *file, int64_t file_size) {
    char digits[LENGTH_DIGITS + 1] = "";
    int64_t end = file_size - LENGTH_DIGITS;
    int64_t length =
        file && end > 0 && os_read_at(file, end, digits, LENGTH_DIGITS) > 0 ? strtoll(digits, NULL, 10) : 0;
    if (length <= 0 || length > end) return NULL;
    char *text = mem_zeroed((size_t)length + 1, 1);
    cJSON *json = os_read_at(file, end - length, text, (size_t)length) == length ? cJSON_Parse(text) : NULL;
    mem_free(text);
    return json;
}

static char *copy_text(const cJSON *json) {
    return cJSON_IsString(json) ? mem_string(json->valuestring) : NULL;
}

static int64_t size_of(const cJSON *json) {
    return cJSON_IsNumber(json) && json->valuedouble > 0 && json->valuedouble < 0x1p62
               ? (int64_t)json->valuedouble
               : 0;
}

static CacheIndex index_from_json(const cJSON *json) {
    CacheIndex index = {.list.total_size = size_of(cJSON_GetObjectItem(json, "total")),
                        .list.legacy_name = copy_text(cJSON_GetObjectItem(json, "legacy_name")),
                        .problem = copy_text(cJSON_GetObjectItem(json, "problem")),
                        .is_over_limit = cJSON_IsTrue(cJSON_GetObjectItem(json, "over_limit"))};
    const cJSON *item, *entries = cJSON_GetObjectItem(json, "entries");
    cJSON_ArrayForEach(item, entries) {
        PackedEntry entry = {.path = item->string ? entry_path_of(item->string, false) : NULL,
                             .offset = size_of(cJSON_GetArrayItem(item, 0)),
                             .size = size_of(cJSON_GetArrayItem(item, 1))};
        if (!entry.path) continue;
        entry.problem = copy_text(cJSON_GetArrayItem(item, 2));
        arrput(index.list.entries, entry);
    }
    entry_list_sort(&index.list);
    return index;
}

OsFile *unpack_cache_open(const char *real_path, const char *encoding, CacheIndex *index) {
    char *path = cache_path(real_path), *stamp = stamp_of(real_path, encoding);
    OsFile *file = path ? os_open(path, NULL) : NULL;
    cJSON *json = file ? read_json(file, os_path_info(path).size) : NULL;
    const char *kept_stamp = cJSON_GetStringValue(cJSON_GetObjectItem(json, "stamp"));
    if (kept_stamp && strcmp(kept_stamp, stamp) == 0) {
        *index = index_from_json(json);
    } else {
        os_close(file);
        file = NULL;
    }
    cJSON_Delete(json);
    mem_free(stamp);
    mem_free(path);
    return file;
}

// ---- Writing ----

// A partial file that has not grown for an hour was left by a process that was killed.
static bool is_stale(const char *path, int64_t now) {
    PathInfo info = os_path_info(path);
    if (!path_has_extension(path, EXTENSION)) return now - info.modified > (int64_t)3600e9;
    OsFile *file = os_open(path, NULL);
    cJSON *json = read_json(file, info.size);
    const char *source = cJSON_GetStringValue(cJSON_GetObjectItem(json, "source"));
    bool is_gone = !source || os_path_info(source).kind != PATH_FILE;
    cJSON_Delete(json);
    os_close(file);
    return is_gone;
}

static void remove_stale_files(const char *folder, int64_t now) {
    FolderEntry *listing = os_list_folder(folder);
    FOR_EACH (entry, listing) {
        char *path = path_join(folder, entry->name);
        if (strstr(entry->name, EXTENSION) && is_stale(path, now)) os_remove(path, NULL);
        mem_free(path);
    }
    os_free_listing(listing);
}

// Two processes may unpack one archive at once, so each writes under a name of its own.
CacheWriter *unpack_cache_begin(const char *real_path, const char *encoding, Error *error) {
    char *path = cache_path(real_path);
    if (!path) {
        error_set(error, "cannot unpack %s: there is no home folder to keep a cache in", real_path);
        return NULL;
    }
    CacheWriter *writer = NEW(CacheWriter);
    *writer = (CacheWriter){path, mem_format("%s.%.0f", path, os_monotonic_seconds() * 1e9),
                            mem_string(real_path), stamp_of(real_path, encoding), NULL};
    char *folder = path_folder(path);
    if (os_make_folder(folder, error)) writer->file = os_create(writer->partial_path, error);
    if (writer->file) remove_stale_files(folder, os_path_info(writer->partial_path).modified);
    mem_free(folder);
    if (writer->file) return writer;
    unpack_cache_end(writer, NULL, NULL);
    return NULL;
}

bool unpack_cache_write(CacheWriter *writer, const void *bytes, size_t length, Error *error) {
    return os_append(writer->file, writer->path, bytes, length, error);
}

static cJSON *index_to_json(const CacheIndex *index) {
    cJSON *json = cJSON_CreateObject(), *entries = cJSON_AddObjectToObject(json, "entries");
    cJSON_AddNumberToObject(json, "total", (double)index->list.total_size);
    cJSON_AddBoolToObject(json, "over_limit", index->is_over_limit);
    if (index->list.legacy_name) cJSON_AddStringToObject(json, "legacy_name", index->list.legacy_name);
    if (index->problem) cJSON_AddStringToObject(json, "problem", index->problem);
    FOR_EACH (entry, index->list.entries) {
        cJSON *item = cJSON_CreateDoubleArray((double[]){(double)entry->offset, (double)entry->size}, 2);
        if (entry->problem) cJSON_AddItemToArray(item, cJSON_CreateString(entry->problem));
        cJSON_AddItemToObject(entries, entry->path, item);
    }
    return json;
}

static bool write_index(CacheWriter *writer, const CacheIndex *index, Error *error) {
    cJSON *json = index_to_json(index);
    cJSON_AddStringToObject(json, "source", writer->source);
    cJSON_AddStringToObject(json, "stamp", writer->stamp);
    char *printed = cJSON_PrintUnformatted(json);
    char *text = mem_format("%s%0*" PRId64, printed, LENGTH_DIGITS, (int64_t)strlen(printed));
    bool ok = unpack_cache_write(writer, text, strlen(text), error);
    mem_free(text);
    cJSON_free(printed);
    cJSON_Delete(json);
    return ok;
}

// Windows cannot replace a file that is open, as the old one is while a battle reads it. It can rename it.
static bool move_into_place(const CacheWriter *writer, Error *error) {
    if (os_rename(writer->partial_path, writer->path, NULL)) return true;
    char *old = mem_format("%s.old", writer->partial_path);
    os_rename(writer->path, old, NULL);
    os_remove(old, NULL);
    mem_free(old);
    return os_rename(writer->partial_path, writer->path, error);
}

bool unpack_cache_end(CacheWriter *writer, const CacheIndex *index, Error *error) {
    bool ok = index && write_index(writer, index, error);
    os_close(writer->file);
    ok = ok && move_into_place(writer, error);
    if (!ok) os_remove(writer->partial_path, NULL);
    mem_free(writer->path);
    mem_free(writer->partial_path);
    mem_free(writer->source);
    mem_free(writer->stamp);
    mem_free(writer);
    return ok;
}
