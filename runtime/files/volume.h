// A real folder or archive. Paths within it are spelled exactly as volume_list gave
// them, joined by '/', and "" is the top. Links are never followed.
//
// A volume holds open files and threads, so it lies outside any battle's heap.
#pragma once

#include "base/limit.h"
#include "platform/os.h"

typedef struct Volume Volume;

Volume *volume_open(const char *real_path, const Limits *limits, Error *error);
void volume_close(Volume *volume);

// Absolute.
const char *volume_real_path(const Volume *volume);

FolderEntry *volume_list(const Volume *volume, const char *folder);
// One of an archive's names that were not Unicode, as it was decoded; or NULL.
const char *volume_legacy_name(const Volume *volume);
// False if a file in that folder is known to be encrypted, damaged or packed by a method that we lack.
bool volume_is_readable(const Volume *volume, const char *folder, Error *error);
int64_t volume_size(const Volume *volume, const char *path);
// See the functions of files.h that have these names.
bool volume_prepare(Volume *volume, const char *path);
void volume_drop_unpacked(Volume *volume);
uint64_t volume_packed_fingerprint(const Volume *volume, const char *path);

// The first read does this by itself. No two threads may do it at once, even for different volumes.
bool volume_mount(Volume *volume);

// Appends up to `length` bytes. If that is all of a zip's entry, its checksum is verified.
bool volume_read(Volume *volume, const char *path, int64_t offset, size_t length, Buffer *out, Error *error);
