// libarchive's functions, each by its name without "archive_".
//
// On Linux the library brings libxml2 and ICU with it, which take a tenth of a short battle's time to load.
// Most runs never need it, so there it is loaded on first use.
#pragma once

#include <archive.h>
#include <archive_entry.h>

// clang-format off
#define LIBARCHIVE_FUNCTIONS(X) \
    X(clear_error) X(entry_filetype) X(entry_free) X(entry_hardlink) X(entry_is_encrypted) X(entry_new) \
    X(entry_pathname_utf8) X(entry_set_mode) X(entry_set_pathname_utf8) X(entry_set_size) X(entry_size) \
    X(error_string) X(format) X(read_data) X(read_free) X(read_new) X(read_next_header) X(read_open) \
    X(read_set_format_option) X(read_set_seek_callback) X(read_support_filter_bzip2) \
    X(read_support_filter_gzip) X(read_support_filter_xz) X(read_support_format_7zip) \
    X(read_support_format_rar) X(read_support_format_rar5) X(read_support_format_tar) \
    X(read_support_format_zip_seekable) X(version_number) X(write_close) X(write_data) \
    X(write_finish_entry) X(write_free) X(write_header) X(write_new) X(write_open) \
    X(write_set_bytes_per_block) X(write_set_format_option) X(write_set_format_zip) \
    X(write_zip_set_compression_deflate) X(write_zip_set_compression_store)
// clang-format on

typedef struct Libarchive {
#define DECLARE(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_FUNCTIONS(DECLARE)
#undef DECLARE
} Libarchive;

// If the library is not installed this says so and ends the program, as the system's loader would have.
const Libarchive *libarchive(void);
