#include "files/zip_writer.h"

#include "files/entry_list.h"
#include "platform/libarchive.h"
#include "platform/utf8_locale.h"

typedef enum EntryKind { ENTRY_DEFLATED, ENTRY_STORED, ENTRY_PROGRAM } EntryKind;

static la_ssize_t append(struct archive *archive, void *buffer, const void *bytes, size_t length) {
    (void)archive;
    buffer_append(buffer, bytes, length);
    return (la_ssize_t)length;
}

static void begin(ZipWriter *zip) {
    zip->archive = libarchive()->write_new();
    libarchive()->write_set_format_zip(zip->archive);
    libarchive()->write_set_format_option(zip->archive, "zip", "hdrcharset", "UTF-8");
    libarchive()->write_set_bytes_per_block(zip->archive, 0);
    libarchive()->write_open(zip->archive, &zip->bytes, NULL, append, NULL);
}

static void add_entry(ZipWriter *zip, const char *path, const void *bytes, size_t length, EntryKind kind) {
    void *locale = utf8_locale_begin();
    if (!zip->archive) begin(zip);
    (kind != ENTRY_STORED ? libarchive()->write_zip_set_compression_deflate
                          : libarchive()->write_zip_set_compression_store)(zip->archive);
    struct archive_entry *entry = libarchive()->entry_new();
    libarchive()->entry_set_pathname_utf8(entry, path);
    libarchive()->entry_set_mode(entry, AE_IFREG | (kind == ENTRY_PROGRAM ? 0755 : 0644));
    libarchive()->entry_set_size(entry, (int64_t)length);
    bool ok = libarchive()->write_header(zip->archive, entry) == ARCHIVE_OK &&
              libarchive()->write_data(zip->archive, bytes, length) == (la_ssize_t)length &&
              libarchive()->write_finish_entry(zip->archive) == ARCHIVE_OK;
    if (!ok && !error_is_set(&zip->error))
        error_set(&zip->error, "%s: %s", path, libarchive()->error_string(zip->archive));
    zip->count++;
    libarchive()->entry_free(entry);
    utf8_locale_end(locale);
}

void zip_writer_add(ZipWriter *zip, const char *path, const void *bytes, size_t length) {
    add_entry(zip, path, bytes, length, ENTRY_DEFLATED);
}

void zip_writer_store(ZipWriter *zip, const char *path, const void *bytes, size_t length) {
    add_entry(zip, path, bytes, length, ENTRY_STORED);
}

void zip_writer_add_program(ZipWriter *zip, const char *path, const void *bytes, size_t length) {
    add_entry(zip, path, bytes, length, ENTRY_PROGRAM);
}

bool zip_writer_save(ZipWriter *zip, const char *real_path, Error *error) {
    if (!zip->archive) begin(zip);
    libarchive()->write_close(zip->archive);
    if (zip->count > MOST_ARCHIVE_ENTRIES)
        error_set(&zip->error, "a zip holds at most %d files", MOST_ARCHIVE_ENTRIES);
    bool ok = error_is_set(&zip->error)
                  ? error_set(error, "cannot write %s: %s", real_path, zip->error.message)
                  : os_write_file(real_path, zip->bytes.data, zip->bytes.length, error);
    zip_writer_free(zip);
    return ok;
}

void zip_writer_free(ZipWriter *zip) {
    libarchive()->write_free(zip->archive);
    buffer_free(&zip->bytes);
    *zip = (ZipWriter){0};
}
