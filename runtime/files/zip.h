// The directory of a zip. PhysicsFS unpacks the entries, but it hides their checksums, cannot open a name
// with a backslash or colon, and refuses a whole zip for one duplicate. So we read the directory ourselves
// and show PhysicsFS a rewritten one, in which each entry is named by its number.
#pragma once

#include "base/limit.h"
#include "files/zip_format.h"
#include "platform/os.h"

typedef struct ZipEntry {
    char *path; // UTF-8, like "a/b.png"; a folder's ends in '/'
    ZipHeader header;
} ZipEntry;

typedef struct Zip {
    OsFile *file;
    ZipEntry *entries; // sorted by path, without links, duplicates or names that lead outside
    uint64_t directory_offset;
} Zip;

// Close it even after a failure.
bool zip_open(Zip *zip, const char *real_path, const Limits *limits, Error *error);
void zip_close(Zip *zip);

// NULL if there is none.
const ZipEntry *zip_find(const Zip *zip, const char *path);
// As os_list_folder. `folder` is "" for the top.
FolderEntry *zip_list(const Zip *zip, const char *folder);

// Replaces `packed` with an entry's bytes as they lie in the zip.
bool zip_read_packed(const Zip *zip, const ZipHeader *header, Buffer *packed);
// Fills `bytes` with the whole of a deflated entry. False if it is not one, or if anything is amiss.
bool zip_inflate(const Zip *zip, const ZipHeader *header, char *bytes);
// Of the whole entry.
bool zip_checksum_matches(const ZipHeader *header, const char *bytes);

// Makes entry N readable through PhysicsFS as "<mount_point>/N", until `name` is unmounted.
bool zip_mount(const Zip *zip, const char *name, const char *mount_point);
