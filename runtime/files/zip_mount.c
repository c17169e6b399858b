// The stream through which PhysicsFS sees a zip: the file up to its directory, then our rewritten one.
// Every copy of the stream has its own position and the file has none, so forked processes can share a mount.
#include "files/zip.h"

#include "base/containers.h"

#include <physfs.h>
#include <stdio.h>

typedef struct ZipStream {
    PHYSFS_Io io;
    const Zip *zip;
    Buffer directory;
    bool is_copy; // and so only borrows `directory`
    uint64_t position;
} ZipStream;

static PHYSFS_sint64 stream_length(PHYSFS_Io *io) {
    const ZipStream *stream = io->opaque;
    return (PHYSFS_sint64)stream->zip->directory_offset + (PHYSFS_sint64)stream->directory.length;
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static PHYSFS_sint64 stream_read(PHYSFS_Io *io, void *bytes, PHYSFS_uint64 wanted) {
    ZipStream *stream = io->opaque;
    uint64_t start = stream->position, border = stream->zip->directory_offset;
    uint64_t count = smaller(wanted, (uint64_t)stream_length(io) - start);
    uint64_t from_file = start < border ? smaller(count, border - start) : 0;
    if (os_read_at(stream->zip->file, (int64_t)start, bytes, from_file) != (int64_t)from_file) {
        PHYSFS_setErrorCode(PHYSFS_ERR_IO);
        return -1;
    }
    if (count > from_file)
        memcpy((char *)bytes + from_file, stream->directory.data + (start + from_file - border),
               count - from_file);
    stream->position += count;
    return (PHYSFS_sint64)count;
}

static int stream_seek(PHYSFS_Io *io, PHYSFS_uint64 position) {
    if (position > (uint64_t)stream_length(io)) {
        PHYSFS_setErrorCode(PHYSFS_ERR_PAST_EOF);
        return false;
    }
    ((ZipStream *)io->opaque)->position = position;
    return true;
}

static PHYSFS_sint64 stream_tell(PHYSFS_Io *io) {
    return (PHYSFS_sint64)((const ZipStream *)io->opaque)->position;
}

static PHYSFS_Io *stream_duplicate(PHYSFS_Io *io) {
    const ZipStream *original = io->opaque;
    ZipStream *copy = NEW(ZipStream);
    *copy = (ZipStream){*io, original->zip, original->directory, .is_copy = true};
    copy->io.opaque = copy;
    return &copy->io;
}

static void stream_destroy(PHYSFS_Io *io) {
    ZipStream *stream = io->opaque;
    if (!stream->is_copy) buffer_free(&stream->directory);
    mem_free(stream);
}

static Buffer numbered_directory(const Zip *zip) {
    Buffer directory = {0};
    FOR_EACH (entry, zip->entries) {
        char number[sizeof "2147483647"];
        snprintf(number, sizeof number, "%u", (unsigned)(entry - zip->entries));
        zip_add_central_header(&directory, &entry->header, number);
    }
    zip_end_directory(&directory, arrlenu(zip->entries), zip->directory_offset);
    return directory;
}

bool zip_mount(const Zip *zip, const char *name, const char *mount_point) {
    ZipStream *stream = NEW(ZipStream);
    *stream = (ZipStream){.zip = zip, .directory = numbered_directory(zip)};
    stream->io = (PHYSFS_Io){
        .opaque = stream,
        .read = stream_read,
        .seek = stream_seek,
        .tell = stream_tell,
        .length = stream_length,
        .duplicate = stream_duplicate,
        .destroy = stream_destroy,
    };
    if (PHYSFS_mountIo(&stream->io, name, mount_point, true)) return true;
    stream_destroy(&stream->io);
    return false;
}
