// Puts a mod's files in a zip.
#pragma once

#include "files/files.h"
#include "files/zip_writer.h"

typedef struct ModZip {
    ZipWriter *writer;
    Files *files;
    const char *folder; // the mod's, in the zip
} ModZip;

// The mod's files, without its tests and litter. The caller arrfrees the list.
const File **files_for_players(Files *files);

// Adds all of those.
bool mod_zip_add_own_files(const ModZip *zip, Error *error);
// For these two, `path` is relative to the mod.
bool mod_zip_copy(const ModZip *zip, const File *file, const char *path, Error *error);
void mod_zip_add(const ModZip *zip, const char *path, const void *bytes, size_t length);
