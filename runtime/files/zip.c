#include "files/zip.h"

#include "base/containers.h"
#include "base/utf8.h"

// Places in the records, from PKWARE's APPNOTE.
enum { END_COUNT = 10, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16, END_SIZE = 22 };
enum {
    HEADER_FLAGS = 8,
    HEADER_METHOD = 10,
    HEADER_CRC = 16,
    HEADER_UNPACKED_SIZE = 24,
    HEADER_NAME_LENGTH = 28,
    HEADER_EXTRA_LENGTH = 30,
    HEADER_COMMENT_LENGTH = 32,
    HEADER_UNIX_MODE = 40,
    HEADER_OFFSET = 42,
    HEADER_SIZE = 46,
};
enum { STORED = 0, DEFLATED = 8, FLAG_ENCRYPTED = 1, UNIX_TYPE_MASK = 0170000, UNIX_LINK = 0120000 };
enum { EXTRA_ZIP64 = 0x0001, EXTRA_UNICODE_PATH = 0x7075, EXTRA_HEAD_SIZE = 4 };

enum {
    LONGEST_COMMENT = 1000,
    LARGEST_DIRECTORY = 4 << 20,
    MOST_ENTRIES = 5000, // PhysicsFS 3.0 has a hash table of 64 buckets, so mounting takes quadratic time
};

static uint32_t number_at(const char *bytes, int size) {
    uint32_t number = 0;
    while (size > 0) number = number << 8 | (uint8_t)bytes[--size];
    return number;
}

static bool read_range(OsFile *file, int64_t offset, size_t length, Buffer *out) {
    buffer_truncate(out, 0);
    return os_read_at(file, offset, buffer_extend(out, length), length) == (int64_t)length;
}

// The closing record follows the directory, and only a comment follows that.
static bool read_directory(OsFile *file, int64_t file_size, Buffer *bytes) {
    int64_t start = file_size > LONGEST_COMMENT ? file_size - LONGEST_COMMENT : 0;
    if (!read_range(file, start, (size_t)(file_size - start), bytes)) return false;
    for (int64_t at = (int64_t)bytes->length - END_SIZE; at >= 0; at--) {
        const char *end = bytes->data + at;
        if (memcmp(end, "PK\5\6", 4) != 0) continue;
        int64_t size = number_at(end + END_DIRECTORY_SIZE, 4),
                offset = number_at(end + END_DIRECTORY_OFFSET, 4);
        return number_at(end + END_COUNT, 2) <= MOST_ENTRIES && size <= LARGEST_DIRECTORY &&
               offset + size == start + at && read_range(file, offset, (size_t)size, bytes);
    }
    return false;
}

static bool has_ordinary_extras(const char *extra, size_t length) {
    for (size_t at = 0; at + EXTRA_HEAD_SIZE <= length; at += EXTRA_HEAD_SIZE + number_at(extra + at + 2, 2))
        if (number_at(extra + at, 2) == EXTRA_ZIP64 || number_at(extra + at, 2) == EXTRA_UNICODE_PATH)
            return false;
    return true;
}

static bool has_ordinary_contents(const char *header) {
    uint32_t method = number_at(header + HEADER_METHOD, 2);
    return (method == STORED || method == DEFLATED) && !(header[HEADER_FLAGS] & FLAG_ENCRYPTED) &&
           (number_at(header + HEADER_UNIX_MODE, 2) & UNIX_TYPE_MASK) != UNIX_LINK;
}

// Returns the header's length, or 0 if its entry is not ordinary.
static size_t add_entry(EntryList *list, const char *header, size_t room) {
    if (room < HEADER_SIZE || memcmp(header, "PK\1\2", 4) != 0) return 0;
    size_t name_length = number_at(header + HEADER_NAME_LENGTH, 2),
           extra_length = number_at(header + HEADER_EXTRA_LENGTH, 2);
    size_t length = HEADER_SIZE + name_length + extra_length + number_at(header + HEADER_COMMENT_LENGTH, 2);
    if (length > room) return 0;
    PackedEntry entry = {.path = mem_substring(header + HEADER_SIZE, name_length),
                         .size = number_at(header + HEADER_UNPACKED_SIZE, 4),
                         .offset = number_at(header + HEADER_OFFSET, 4),
                         .crc = number_at(header + HEADER_CRC, 4),
                         .is_deflated = header[HEADER_METHOD] == DEFLATED};
    arrput(list->entries, entry);
    list->total_size += entry.size;
    char *clean = text_is_utf8(entry.path, name_length) ? entry_path_of(entry.path, false) : NULL;
    bool has_ordinary_name = clean && strcmp(clean, entry.path) == 0 && !strchr(clean, ':');
    mem_free(clean);
    bool is_ordinary = has_ordinary_name && has_ordinary_contents(header) &&
                       has_ordinary_extras(header + HEADER_SIZE + name_length, extra_length);
    return is_ordinary ? length : 0;
}

bool zip_list_ordinary(const char *real_path, EntryList *list) {
    OsFile *file = os_open(real_path, NULL);
    Buffer directory = {0};
    bool ok = file && read_directory(file, os_path_info(real_path).size, &directory);
    for (size_t at = 0, length; ok && at < directory.length; at += length) {
        length = add_entry(list, directory.data + at, directory.length - at);
        ok = length > 0;
    }
    ptrdiff_t count = arrlen(list->entries);
    entry_list_sort(list);
    ok = ok && count == arrlen(list->entries) && count <= MOST_ENTRIES;
    if (!ok) entry_list_free(list);
    buffer_free(&directory);
    os_close(file);
    return ok;
}
