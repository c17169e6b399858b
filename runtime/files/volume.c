#include "files/volume.h"

#include "base/containers.h"
#include "base/digest.h"
#include "files/path.h"
#include "files/unpack.h"
#include "files/zip.h"
#include "platform/thread.h"

#include <libdeflate.h>
#include <physfs.h>
#include <stdio.h>

enum { MOST_BYTES_KEPT_INFLATED = 256 << 20 };

// A compressed entry that is read from the middle, as a song is. Each jump would unpack it afresh, so it is
// unpacked once, by a thread of its own.
typedef struct Inflated {
    Volume *volume;
    const PackedEntry *entry;
    Thread *thread; // until it is joined, the next two fields are its own
    char *bytes;
    const char *problem;
} Inflated;

// A folder or an ordinary zip is mounted, and any other archive is read from the cache.
struct Volume {
    char *real_path;
    bool is_archive;
    int64_t modified; // when it was opened
    EntryList list;   // of an archive
    OsFile *cache;
    // PhysicsFS has one tree for the whole process, so each volume takes a branch named by its address.
    char mount_point[32];
    char *mount_name;    // NULL until it is mounted
    Inflated **inflated; // stb_ds array, oldest first
};

static void wait_for(Inflated *inflated) {
    if (inflated->thread) thread_join(inflated->thread);
    inflated->thread = NULL;
}

static void drop_oldest_inflated(Volume *volume) {
    wait_for(volume->inflated[0]);
    mem_free(volume->inflated[0]->bytes);
    mem_free(volume->inflated[0]);
    arrdel(volume->inflated, 0);
}

void volume_drop_unpacked(Volume *volume) {
    while (arrlen(volume->inflated) > 0) drop_oldest_inflated(volume);
}

static bool open_archive(Volume *volume, const char *given_path, const Limits *limits, Error *error) {
    if (!zip_list_ordinary(volume->real_path, &volume->list)) {
        volume->cache = unpack_open(volume->real_path, limits, &volume->list, error);
        if (!volume->cache) return false;
    }
    return limit_allows(limits, LIMIT_UNPACKED, volume->list.total_size, given_path, error);
}

static Volume *open_volume(const char *real_path, const Limits *limits, Error *error) {
    PathInfo info = os_path_info(real_path);
    char *absolute = info.kind == PATH_MISSING ? NULL : os_absolute_path(real_path);
    if (!absolute) {
        error_set(error, "there is no folder or archive at %s", real_path);
        return NULL;
    }
    Volume *volume = NEW(Volume);
    volume->real_path = absolute;
    volume->is_archive = info.kind == PATH_FILE;
    volume->modified = info.modified;
    snprintf(volume->mount_point, sizeof volume->mount_point, "%p", (void *)volume);
    if (!volume->is_archive || open_archive(volume, real_path, limits, error)) return volume;
    volume_close(volume);
    return NULL;
}

Volume *volume_open(const char *real_path, const Limits *limits, Error *error) {
    Heap *heap = mem_use_heap(NULL);
    Volume *volume = open_volume(real_path, limits, error);
    mem_use_heap(heap);
    return volume;
}

void volume_close(Volume *volume) {
    if (!volume) return;
    volume_drop_unpacked(volume);
    arrfree(volume->inflated);
    if (volume->mount_name) PHYSFS_unmount(volume->mount_name);
    entry_list_free(&volume->list);
    os_close(volume->cache);
    mem_free(volume->mount_name);
    mem_free(volume->real_path);
    mem_free(volume);
}

const char *volume_real_path(const Volume *volume) {
    return volume->real_path;
}

// PhysicsFS would list a folder too, but with two system calls for each file in it.
FolderEntry *volume_list(const Volume *volume, const char *folder) {
    if (volume->is_archive) return entry_list_folder(&volume->list, folder);
    char *real_path = path_join(volume->real_path, folder);
    FolderEntry *listing = os_list_folder(real_path);
    mem_free(real_path);
    return listing;
}

int64_t volume_size(const Volume *volume, const char *path) {
    if (volume->is_archive) return entry_list_find(&volume->list, path)->size;
    char *real_path = path_join(volume->real_path, path);
    int64_t size = os_path_info(real_path).size;
    mem_free(real_path);
    return size;
}

const char *volume_legacy_name(const Volume *volume) {
    return volume->list.legacy_name;
}

bool volume_is_readable(const Volume *volume, const char *folder, Error *error) {
    FOR_EACH (entry, volume->list.entries)
        if (entry->problem && (!folder[0] || path_after(entry->path, folder)))
            return error_set(error, "%s cannot be read from %s: %s", entry->path,
                             path_name(volume->real_path), entry->problem);
    return true;
}

// PhysicsFS ignores a second mount under one name, so "a/b" that is open twice is also "a/./b".
static char *unused_mount_name(const Volume *volume) {
    char *name = mem_string(volume->real_path);
    while (PHYSFS_getMountPoint(name)) {
        const char *last = path_name(name);
        char *longer = mem_format("%.*s./%s", (int)(last - name), name, last);
        mem_free(name);
        name = longer;
    }
    return name;
}

bool volume_mount(Volume *volume) {
    if (volume->mount_name || volume->cache) return true;
    if (!PHYSFS_isInit() && !PHYSFS_init(NULL)) return false;
    PHYSFS_permitSymbolicLinks(true); // see is_behind_link; a zip's links are left out of its list
    Heap *heap = mem_use_heap(NULL);
    char *name = unused_mount_name(volume);
    mem_use_heap(heap);
    bool ok = PHYSFS_mount(name, volume->mount_point, true);
    if (ok)
        volume->mount_name = name;
    else
        mem_free(name);
    return ok;
}

// Returns the count, or -1.
static int64_t read_mounted(Volume *volume, const char *name, int64_t offset, char *bytes, size_t length) {
    char *path = path_join(volume->mount_point, name);
    PHYSFS_File *file = volume_mount(volume) ? PHYSFS_openRead(path) : NULL;
    mem_free(path);
    if (!file) return -1;
    bool is_placed = offset == 0 || PHYSFS_seek(file, (PHYSFS_uint64)offset);
    int64_t count = is_placed ? PHYSFS_readBytes(file, bytes, length) : -1;
    PHYSFS_close(file);
    return count;
}

// A file or folder may have become a link since it was listed. PhysicsFS's own check for that misses
// junctions, and takes twice as many system calls.
static bool is_behind_link(const Volume *volume, const char *path) {
    char *real_path = path_join(volume->real_path, path);
    char *below = real_path + strlen(real_path) - strlen(path);
    bool is_link = os_is_link(real_path);
    for (char *slash; !is_link && (slash = strrchr(below, '/'));) {
        *slash = '\0';
        is_link = os_is_link(real_path);
    }
    mem_free(real_path);
    return is_link;
}

static int64_t read_from_folder(Volume *volume, const char *path, int64_t offset, char *bytes, size_t length,
                                Error *error) {
    if (is_behind_link(volume, path)) {
        error_set(error, "cannot be read: it or its folder has become a link");
        return -1;
    }
    int64_t count = read_mounted(volume, path, offset, bytes, length);
    if (count < 0) error_set(error, "cannot be read: %s", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    return count;
}

// Returns what went wrong, or NULL.
static const char *read_entry(Volume *volume, const PackedEntry *entry, int64_t offset, char *bytes,
                              size_t length) {
    if (volume->cache)
        return os_read_at(volume->cache, entry->offset + offset, bytes, length) == (int64_t)length
                   ? NULL
                   : "its unpacked copy in the cache is damaged";
    if (read_mounted(volume, entry->path, offset, bytes, length) != (int64_t)length)
        return "the zip is damaged";
    bool is_whole = (int64_t)length == entry->size;
    return is_whole && libdeflate_crc32(0, bytes, length) != entry->crc
               ? "the zip is damaged (wrong checksum)"
               : NULL;
}

static void inflate_entry(void *argument) {
    Inflated *inflated = argument;
    size_t size = inflated->entry->size;
    inflated->bytes = mem_resize(NULL, size);
    inflated->problem = read_entry(inflated->volume, inflated->entry, 0, inflated->bytes, size);
}

// NULL if the zip cannot be mounted.
static Inflated *start_inflating(Volume *volume, const PackedEntry *entry) {
    uint64_t kept = entry->size;
    FOR_EACH (inflated, volume->inflated) {
        if ((*inflated)->entry == entry) return *inflated;
        kept += (*inflated)->entry->size;
    }
    if (!volume_mount(volume)) return NULL;
    for (; kept > MOST_BYTES_KEPT_INFLATED && arrlen(volume->inflated) > 0; drop_oldest_inflated(volume))
        kept -= volume->inflated[0]->entry->size;
    Heap *heap = mem_use_heap(NULL);
    Inflated *inflated = NEW(Inflated);
    *inflated = (Inflated){.volume = volume, .entry = entry};
    inflated->thread = thread_start(inflate_entry, inflated);
    arrput(volume->inflated, inflated);
    mem_use_heap(heap);
    return inflated;
}

bool volume_prepare(Volume *volume, const char *path) {
    const PackedEntry *entry = entry_list_find(&volume->list, path);
    Inflated *inflated = entry && entry->is_deflated ? start_inflating(volume, entry) : NULL;
    return !inflated || !inflated->thread || thread_is_done(inflated->thread);
}

uint64_t volume_packed_fingerprint(const Volume *volume, const char *path) {
    const PackedEntry *entry = entry_list_find(&volume->list, path);
    if (!entry || !entry->is_deflated) return 0;
    Digest digest = {entry->crc};
    digest_string(&digest, volume->real_path);
    digest_int(&digest, volume->modified);
    digest_string(&digest, path);
    return digest.hash | 1;
}

static const char *read_middle(Volume *volume, const PackedEntry *entry, int64_t offset, char *bytes,
                               size_t length) {
    Inflated *inflated = entry->is_deflated ? start_inflating(volume, entry) : NULL;
    if (!inflated) return read_entry(volume, entry, offset, bytes, length);
    wait_for(inflated);
    if (!inflated->problem) memcpy(bytes, inflated->bytes + offset, length);
    return inflated->problem;
}

static int64_t read_from_archive(Volume *volume, const char *path, int64_t offset, char *bytes, size_t length,
                                 Error *error) {
    const PackedEntry *entry = entry_list_find(&volume->list, path);
    int64_t left = offset < entry->size ? entry->size - offset : 0;
    if ((int64_t)length > left) length = (size_t)left;
    const char *problem = entry->problem;
    if (!problem && left > 0)
        problem = (offset > 0 ? read_middle : read_entry)(volume, entry, offset, bytes, length);
    if (problem) error_set(error, "cannot be read from %s: %s", path_name(volume->real_path), problem);
    return problem ? -1 : (int64_t)length;
}

bool volume_read(Volume *volume, const char *path, int64_t offset, size_t length, Buffer *out, Error *error) {
    size_t start = out->length;
    char *bytes = buffer_extend(out, length);
    int64_t count = (volume->is_archive ? read_from_archive : read_from_folder)(volume, path, offset, bytes,
                                                                                length, error);
    buffer_truncate(out, start + (count > 0 ? (size_t)count : 0));
    return count >= 0;
}
