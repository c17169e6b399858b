// Unpacks what PhysicsFS cannot read in place, through libarchive: .7z, .rar, .tar.gz and unusual zips.
// An archive is unpacked once, into one file in the user's cache. None of its names ever reaches the disk.
#pragma once

#include "base/limit.h"
#include "files/entry_list.h"

// Returns the cache's file, in which each entry lies at its offset. The list is sorted; free it even after a
// failure. For the main thread only.
OsFile *unpack_open(const char *real_path, const Limits *limits, EntryList *list, Error *error);

// These hold for the whole process, since a mod is opened from many places by its path alone.
typedef struct UnpackOptions {
    // How names that are not Unicode are read, such as "CP932". If neither of these says, they are in code
    // page 437, as the zip format defines.
    const char *encoding;
    const char *(*encoding_of)(void *user, const char *real_path);
    // Called while a long unpacking lasts, which stops if it returns false. By default a terminal is told.
    bool (*on_progress)(void *user, const char *real_path, double fraction);
    void *user;
} UnpackOptions;

extern UnpackOptions unpack_options;

bool unpack_knows_encoding(const char *encoding);
// The first name that is not ASCII, as it reads in that encoding. NULL if some name cannot be in it.
char *unpack_sample_name(const char *real_path, const char *encoding);
