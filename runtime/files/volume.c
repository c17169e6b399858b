#include "files/volume.h"

#include "base/containers.h"
#include "base/digest.h"
#include "files/path.h"
#include "files/zip.h"
#include "platform/thread.h"

#include <physfs.h>
#include <stdio.h>

enum { MOST_BYTES_KEPT_UNPACKED = 256 << 20 };

// A compressed entry that is read from the middle, as a song is. Each jump would unpack it afresh, so it is
// unpacked once, by a thread of its own.
typedef struct Unpacked {
    Volume *volume;
    const ZipEntry *entry;
    Thread *thread; // until it is joined, the next two fields are its own
    char *bytes;
    const char *problem;
} Unpacked;

struct Volume {
    char *real_path;
    bool is_zip;
    int64_t modified; // when it was opened
    Zip zip;
    // PhysicsFS has one tree for the whole process, so each volume takes a branch named by its address.
    char mount_point[32];
    char *mount_name;    // NULL until the first read
    Unpacked **unpacked; // stb_ds array, oldest first
};

static void wait_for(Unpacked *unpacked) {
    if (unpacked->thread) thread_join(unpacked->thread);
    unpacked->thread = NULL;
}

static void drop_oldest_unpacked(Volume *volume) {
    wait_for(volume->unpacked[0]);
    mem_free(volume->unpacked[0]->bytes);
    mem_free(volume->unpacked[0]);
    arrdel(volume->unpacked, 0);
}

void volume_drop_unpacked(Volume *volume) {
    while (arrlen(volume->unpacked) > 0) drop_oldest_unpacked(volume);
}

Volume *volume_open(const char *real_path, const Limits *limits, Error *error) {
    PathInfo info = os_path_info(real_path);
    char *absolute = info.kind == PATH_MISSING ? NULL : os_absolute_path(real_path);
    if (!absolute) {
        error_set(error, "there is no folder or zip at %s", real_path);
        return NULL;
    }
    Volume *volume = NEW(Volume);
    volume->real_path = absolute;
    volume->is_zip = info.kind == PATH_FILE;
    volume->modified = info.modified;
    snprintf(volume->mount_point, sizeof volume->mount_point, "%p", (void *)volume);
    if (!volume->is_zip || zip_open(&volume->zip, real_path, limits, error)) return volume;
    volume_close(volume);
    return NULL;
}

void volume_close(Volume *volume) {
    if (!volume) return;
    volume_drop_unpacked(volume);
    arrfree(volume->unpacked);
    if (volume->mount_name) PHYSFS_unmount(volume->mount_name);
    zip_close(&volume->zip);
    mem_free(volume->mount_name);
    mem_free(volume->real_path);
    mem_free(volume);
}

const char *volume_real_path(const Volume *volume) {
    return volume->real_path;
}

// PhysicsFS would list a folder too, but with two system calls for each file in it.
FolderEntry *volume_list(const Volume *volume, const char *folder) {
    if (volume->is_zip) return zip_list(&volume->zip, folder);
    char *real_path = path_join(volume->real_path, folder);
    FolderEntry *listing = os_list_folder(real_path);
    mem_free(real_path);
    return listing;
}

int64_t volume_size(const Volume *volume, const char *path) {
    if (volume->is_zip) return (int64_t)zip_find(&volume->zip, path)->header.size;
    char *real_path = path_join(volume->real_path, path);
    int64_t size = os_path_info(real_path).size;
    mem_free(real_path);
    return size;
}

// PhysicsFS ignores a second mount under one name, so a folder that is open twice is also "folder/.".
static char *unused_mount_name(const Volume *volume) {
    if (volume->is_zip) return mem_format("%s.zip", volume->mount_point);
    Buffer name = {0};
    buffer_add(&name, volume->real_path);
    while (PHYSFS_getMountPoint(name.data)) buffer_add(&name, "/.");
    return buffer_take(&name);
}

bool volume_mount(Volume *volume) {
    if (volume->mount_name) return true;
    if (!PHYSFS_isInit() && !PHYSFS_init(NULL)) return false;
    char *name = unused_mount_name(volume);
    bool ok = volume->is_zip ? zip_mount(&volume->zip, name, volume->mount_point)
                             : PHYSFS_mount(name, volume->mount_point, true);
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

static int64_t read_from_folder(Volume *volume, const char *path, int64_t offset, char *bytes, size_t length,
                                Error *error) {
    int64_t count = read_mounted(volume, path, offset, bytes, length);
    if (count < 0) error_set(error, "cannot be read: %s", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    return count;
}

static const char *why_unreadable(const ZipHeader *header) {
    if (header->flags & ZIP_FLAG_ENCRYPTED) return "it needs a password; unpack the zip first";
    if (header->method != ZIP_STORED && header->method != ZIP_DEFLATED)
        return "only the Deflate method of compression is supported; unpack the zip first";
    return NULL;
}

static bool read_numbered(Volume *volume, const ZipEntry *entry, int64_t offset, char *bytes, size_t length) {
    char *number = mem_format("%d", (int)(entry - volume->zip.entries));
    int64_t count = read_mounted(volume, number, offset, bytes, length);
    mem_free(number);
    return count == (int64_t)length;
}

// Reading nothing has PhysicsFS check the entry's header, so that both ways refuse the same entries.
static bool read_whole_quickly(Volume *volume, const ZipEntry *entry, char *bytes) {
    return zip_inflate(&volume->zip, &entry->header, bytes) && read_numbered(volume, entry, 0, bytes, 0);
}

// Returns what went wrong, or NULL.
static const char *read_entry(Volume *volume, const ZipEntry *entry, int64_t offset, char *bytes,
                              size_t length) {
    const char *problem = why_unreadable(&entry->header);
    bool is_whole = length == entry->header.size;
    if (problem || (is_whole && read_whole_quickly(volume, entry, bytes))) return problem;
    if (!read_numbered(volume, entry, offset, bytes, length)) return "the zip is damaged";
    if (is_whole && !zip_checksum_matches(&entry->header, bytes))
        return "the zip is damaged (wrong checksum)";
    return NULL;
}

static void unpack(void *argument) {
    Unpacked *unpacked = argument;
    size_t size = unpacked->entry->header.size;
    unpacked->bytes = mem_resize(NULL, size);
    unpacked->problem = read_entry(unpacked->volume, unpacked->entry, 0, unpacked->bytes, size);
}

// NULL if the zip cannot be mounted.
static Unpacked *start_unpacking(Volume *volume, const ZipEntry *entry) {
    uint64_t kept = entry->header.size;
    FOR_EACH (unpacked, volume->unpacked) {
        if ((*unpacked)->entry == entry) return *unpacked;
        kept += (*unpacked)->entry->header.size;
    }
    if (!volume_mount(volume)) return NULL;
    for (; kept > MOST_BYTES_KEPT_UNPACKED && arrlen(volume->unpacked) > 0; drop_oldest_unpacked(volume))
        kept -= volume->unpacked[0]->entry->header.size;
    Unpacked *unpacked = NEW(Unpacked);
    *unpacked = (Unpacked){.volume = volume, .entry = entry};
    unpacked->thread = thread_start(unpack, unpacked);
    arrput(volume->unpacked, unpacked);
    return unpacked;
}

bool volume_prepare(Volume *volume, const char *path) {
    const ZipEntry *entry = volume->is_zip ? zip_find(&volume->zip, path) : NULL;
    Unpacked *unpacked = entry && entry->header.method != ZIP_STORED ? start_unpacking(volume, entry) : NULL;
    return !unpacked || !unpacked->thread || thread_is_done(unpacked->thread);
}

uint64_t volume_packed_fingerprint(const Volume *volume, const char *path) {
    const ZipEntry *entry = volume->is_zip ? zip_find(&volume->zip, path) : NULL;
    if (!entry || entry->header.method == ZIP_STORED) return 0;
    Digest digest = {entry->header.crc};
    digest_string(&digest, volume->real_path);
    digest_int(&digest, volume->modified);
    digest_string(&digest, path);
    return digest.hash | 1;
}

static const char *read_middle(Volume *volume, const ZipEntry *entry, int64_t offset, char *bytes,
                               size_t length) {
    Unpacked *unpacked = entry->header.method != ZIP_STORED ? start_unpacking(volume, entry) : NULL;
    if (!unpacked) return read_entry(volume, entry, offset, bytes, length);
    wait_for(unpacked);
    if (!unpacked->problem) memcpy(bytes, unpacked->bytes + offset, length);
    return unpacked->problem;
}

static int64_t read_from_zip(Volume *volume, const char *path, int64_t offset, char *bytes, size_t length,
                             Error *error) {
    const ZipEntry *entry = zip_find(&volume->zip, path);
    uint64_t left = (uint64_t)offset < entry->header.size ? entry->header.size - (uint64_t)offset : 0;
    if (left == 0) return 0;
    if (length > left) length = left;
    const char *problem = (offset > 0 ? read_middle : read_entry)(volume, entry, offset, bytes, length);
    if (problem) error_set(error, "cannot be read from %s: %s", path_name(volume->real_path), problem);
    return problem ? -1 : (int64_t)length;
}

bool volume_read(Volume *volume, const char *path, int64_t offset, size_t length, Buffer *out, Error *error) {
    size_t start = out->length;
    char *bytes = buffer_extend(out, length);
    int64_t count =
        (volume->is_zip ? read_from_zip : read_from_folder)(volume, path, offset, bytes, length, error);
    buffer_truncate(out, start + (count > 0 ? (size_t)count : 0));
    return count >= 0;
}
