// Makes a zip in memory. The same files give the same bytes. Start from `ZipWriter zip = {0};`.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct ZipWriter {
    struct archive *archive;
    Buffer bytes;
    size_t count;
    Error error; // the first
} ZipWriter;

// `path` is UTF-8, with '/' between folders.
void zip_writer_add(ZipWriter *zip, const char *path, const void *bytes, size_t length);
// Likewise, but never compressed.
void zip_writer_store(ZipWriter *zip, const char *path, const void *bytes, size_t length);
// As zip_writer_add, for a file that may be run.
void zip_writer_add_program(ZipWriter *zip, const char *path, const void *bytes, size_t length);
// Writes the zip atomically to the real disk, and frees the writer whether or not that works.
bool zip_writer_save(ZipWriter *zip, const char *real_path, Error *error);
void zip_writer_free(ZipWriter *zip);
