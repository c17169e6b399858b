#include "files/zip_format.h"

#include <string.h>

static void add_number(Buffer *out, uint64_t number, int size) {
    for (int i = 0; i < size; i++) buffer_add_char(out, (char)(number >> 8 * i));
}

static void add_shared_fields(Buffer *out, const ZipHeader *header, const char *name) {
    add_number(out, header->version_needed, 2);
    add_number(out, header->flags, 2);
    add_number(out, header->method, 2);
    add_number(out, header->date_and_time, 4);
    add_number(out, header->crc, 4);
    add_number(out, header->packed_size, 4);
    add_number(out, header->size, 4);
    add_number(out, strlen(name), 2);
    add_number(out, 0, 2); // length of the extra fields
}

void zip_add_local_header(Buffer *out, const ZipHeader *header, const char *name) {
    add_number(out, ZIP_LOCAL_SIGNATURE, 4);
    add_shared_fields(out, header, name);
    buffer_add(out, name);
}

// "Made on Unix", without which Info-ZIP's unzip would take UTF-8 names for code page 437.
void zip_add_central_header(Buffer *directory, const ZipHeader *header, const char *name) {
    enum { MADE_ON_UNIX = 3 << 8 | 20, PLAIN_FILE_MODE = 0100644 };
    add_number(directory, ZIP_CENTRAL_SIGNATURE, 4);
    add_number(directory, MADE_ON_UNIX, 2);
    add_shared_fields(directory, header, name);
    add_number(directory, 0, 8); // length of the comment, disk, internal and DOS attributes
    add_number(directory, PLAIN_FILE_MODE, 2);
    add_number(directory, header->offset, 4);
    buffer_add(directory, name);
}

void zip_end_directory(Buffer *directory, size_t count, uint64_t offset) {
    size_t size = directory->length;
    add_number(directory, ZIP_END_SIGNATURE, 4);
    add_number(directory, 0, 4); // this disk, and the directory's
    add_number(directory, count, 2);
    add_number(directory, count, 2);
    add_number(directory, size, 4);
    add_number(directory, offset, 4);
    add_number(directory, 0, 2); // length of the comment
}
