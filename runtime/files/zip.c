#include "files/zip.h"

#include "base/containers.h"
#include "files/path.h"

enum {
    LOCAL_SIZE = 30,
    LOCAL_BEFORE_LENGTHS = 26,
    END_SIZE = 22,
    ZIP64_END_SIZE = 56,
    ZIP64_LOCATOR_SIZE = 20,
    LONGEST_COMMENT = 0xFFFF,
    LARGEST_DIRECTORY = 64 << 20,
    DEEPEST_FOLDER = 32,

    EXTRA_ZIP64 = 0x0001,
    EXTRA_UNICODE_PATH = 0x7075,

    MADE_ON_UNIX = 3,
    UNIX_TYPE_MASK = 0170000,
    UNIX_LINK = 0120000,
};

// Reading past the end gives zeroes and sets `is_short`.
typedef struct Reader {
    const uint8_t *bytes;
    size_t length;
    bool is_short;
} Reader;

typedef struct Directory {
    uint64_t size;
    uint64_t offset; // in the file
    uint64_t shift;  // the length of what was put in front of the zip, such as a self-extractor
} Directory;

static Reader take(Reader *reader, size_t length) {
    if (length > reader->length) {
        reader->is_short = true;
        length = reader->length;
    }
    Reader part = {reader->bytes, length, false};
    reader->bytes += length;
    reader->length -= length;
    return part;
}

static uint64_t take_number(Reader *reader, size_t size) {
    Reader part = take(reader, size);
    uint64_t number = 0;
    while (part.length > 0) number = number << 8 | part.bytes[--part.length];
    return number;
}

// The reader points into `storage`, and is empty if the bytes cannot be read.
static Reader read_range(const Zip *zip, uint64_t offset, size_t length, Buffer *storage) {
    buffer_truncate(storage, 0);
    char *bytes = buffer_extend(storage, length);
    bool ok = os_read_at(zip->file, (int64_t)offset, bytes, length) == (int64_t)length;
    return (Reader){(const uint8_t *)bytes, ok ? length : 0, !ok};
}

static bool has_record(Reader tail, size_t at, uint32_t signature, Reader *record) {
    *record = tail;
    take(record, at);
    return take_number(record, 4) == signature;
}

// `tail` is the end of the file, from `tail_offset`, and may have the closing record at `at`.
static bool read_end(Reader tail, uint64_t tail_offset, size_t at, Directory *directory) {
    enum { ZIP64_RECORDS = ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE, BEFORE_SIZE = 8, ZIP64_BEFORE_SIZE = 36 };
    Reader record, zip64;
    if (!has_record(tail, at, ZIP_END_SIGNATURE, &record)) return false;
    bool is_zip64 = at >= ZIP64_RECORDS && has_record(tail, at - ZIP64_RECORDS, ZIP64_END_SIGNATURE, &zip64);
    if (is_zip64) record = zip64;
    take(&record, is_zip64 ? ZIP64_BEFORE_SIZE : BEFORE_SIZE);
    uint64_t size = take_number(&record, is_zip64 ? 8 : 4), stated = take_number(&record, is_zip64 ? 8 : 4);
    uint64_t end = tail_offset + at - (is_zip64 ? ZIP64_RECORDS : 0);
    if (size > end || size > LARGEST_DIRECTORY || stated > end - size) return false;
    *directory = (Directory){size, end - size, end - size - stated};
    return true;
}

static bool find_directory(const Zip *zip, uint64_t file_size, Directory *directory) {
    enum { LONGEST_TAIL = ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE + END_SIZE + LONGEST_COMMENT };
    uint64_t offset = file_size > LONGEST_TAIL ? file_size - LONGEST_TAIL : 0;
    Buffer storage = {0};
    Reader tail = read_range(zip, offset, file_size - offset, &storage);
    bool found = false;
    for (size_t end = tail.length; !found && end >= END_SIZE; end--)
        found = read_end(tail, offset, end - END_SIZE, directory);
    buffer_free(&storage);
    return found;
}

static void read_zip64_field(Reader field, ZipHeader *header) {
    uint64_t *numbers[] = {&header->size, &header->packed_size, &header->offset};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (*numbers[i] == ZIP64_MARK) *numbers[i] = take_number(&field, 8);
}

static void read_extra_fields(Reader extra, ZipHeader *header, Reader *name) {
    enum { BEFORE_UNICODE_PATH = 5 };
    while (extra.length > 0) {
        uint64_t kind = take_number(&extra, 2);
        Reader field = take(&extra, take_number(&extra, 2));
        if (kind == EXTRA_ZIP64) read_zip64_field(field, header);
        if (kind == EXTRA_UNICODE_PATH && field.length > BEFORE_UNICODE_PATH) {
            take(&field, BEFORE_UNICODE_PATH);
            *name = field;
        }
    }
}

static int depth_of(const char *path) {
    int depth = 0;
    while (*path) depth += *path++ == '/';
    return depth;
}

// NULL for a name that leads outside the zip, or that nothing could use.
static char *clean_path(Reader name) {
    Buffer decoded = {0};
    path_decode(&decoded, (const char *)name.bytes, name.length);
    const char *text = buffer_text(&decoded);
    ViewPath path;
    bool ok = path_resolve(&path, "", text) && path.text[0] && depth_of(path.text) <= DEEPEST_FOLDER;
    bool is_folder = path_has_extension(text, "/") || path_has_extension(text, "\\");
    buffer_free(&decoded);
    return ok ? mem_format("%s%s", path.text + 1, is_folder ? "/" : "") : NULL;
}

static ZipHeader read_shared_fields(Reader *reader) {
    ZipHeader header = {0};
    header.version_needed = (unsigned)take_number(reader, 2);
    header.flags = (unsigned)take_number(reader, 2);
    header.method = (unsigned)take_number(reader, 2);
    header.date_and_time = (uint32_t)take_number(reader, 4);
    header.crc = (uint32_t)take_number(reader, 4);
    header.packed_size = take_number(reader, 4);
    header.size = take_number(reader, 4);
    return header;
}

static bool read_entry(Zip *zip, Reader *reader, const Directory *directory) {
    if (take_number(reader, 4) != ZIP_CENTRAL_SIGNATURE) return false;
    bool is_unix = take_number(reader, 2) >> 8 == MADE_ON_UNIX;
    ZipHeader header = read_shared_fields(reader);
    size_t name_length = take_number(reader, 2), extra_length = take_number(reader, 2);
    size_t comment_length = take_number(reader, 2);
    take(reader, 6); // disk, internal and DOS attributes
    bool is_link = (take_number(reader, 2) & UNIX_TYPE_MASK) == UNIX_LINK && is_unix;
    header.offset = take_number(reader, 4);
    Reader name = take(reader, name_length);
    read_extra_fields(take(reader, extra_length), &header, &name);
    take(reader, comment_length);
    header.offset += directory->shift;
    if (reader->is_short || header.offset > directory->offset || header.packed_size > directory->offset)
        return false;
    char *path = is_link ? NULL : clean_path(name);
    if (path) arrput(zip->entries, ((ZipEntry){path, header}));
    return true;
}

static bool read_entries(Zip *zip, const Directory *directory) {
    Buffer storage = {0};
    Reader reader = read_range(zip, directory->offset, directory->size, &storage);
    bool ok = !reader.is_short;
    while (ok && reader.length > 0) ok = read_entry(zip, &reader, directory);
    buffer_free(&storage);
    return ok;
}

// Of two with one path, the later in the zip comes first: it is the one that unpacking would leave.
static int compare_entries(const void *left, const void *right) {
    const ZipEntry *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : (a->header.offset < b->header.offset) - (a->header.offset > b->header.offset);
}

static void sort_entries(Zip *zip) {
    if (!zip->entries) return;
    arrsort(zip->entries, compare_entries);
    size_t kept = 0;
    FOR_EACH (entry, zip->entries) {
        if (kept > 0 && strcmp(entry->path, zip->entries[kept - 1].path) == 0)
            mem_free(entry->path);
        else
            zip->entries[kept++] = *entry;
    }
    arrsetlen(zip->entries, kept);
}

static bool check_size(const Zip *zip, const char *real_path, const Limits *limits, Error *error) {
    int64_t total = 0;
    bool fits = arrlen(zip->entries) <= ZIP_MOST_ENTRIES && zip->directory_offset < ZIP64_MARK;
    FOR_EACH (entry, zip->entries) {
        fits = fits && entry->header.size < ZIP64_MARK;
        total += entry->header.size < ZIP64_MARK ? (int64_t)entry->header.size : ZIP64_MARK;
    }
    return limit_allows(limits, LIMIT_UNPACKED, total, real_path, error) &&
           (fits || error_set(error, "%s holds more than %d files or 4 GB; unpack it first", real_path,
                              ZIP_MOST_ENTRIES));
}

bool zip_open(Zip *zip, const char *real_path, const Limits *limits, Error *error) {
    *zip = (Zip){.file = os_open(real_path, error)};
    if (!zip->file) return false;
    Directory directory;
    if (!find_directory(zip, (uint64_t)os_path_info(real_path).size, &directory))
        return error_set(error, "%s is not a zip, or is damaged: its end is missing", real_path);
    if (!read_entries(zip, &directory))
        return error_set(error, "%s is damaged: its list of files is unreadable", real_path);
    zip->directory_offset = directory.offset;
    sort_entries(zip);
    return check_size(zip, real_path, limits, error);
}

void zip_close(Zip *zip) {
    FOR_EACH (entry, zip->entries) mem_free(entry->path);
    arrfree(zip->entries);
    os_close(zip->file);
}

// The number of entries whose paths sort before this one.
static size_t count_before(const Zip *zip, const char *path) {
    size_t low = 0, high = arrlenu(zip->entries);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(zip->entries[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ZipEntry *zip_find(const Zip *zip, const char *path) {
    size_t at = count_before(zip, path);
    return at < arrlenu(zip->entries) && strcmp(zip->entries[at].path, path) == 0 ? &zip->entries[at] : NULL;
}

// Many zips have no entries for their folders, which show only in the paths of what they hold.
static void list_first_name(FolderEntry **listing, const char *path) {
    size_t length = strcspn(path, "/");
    const char *previous = *listing ? arrlast(*listing).name : "";
    if (length == 0 || (strncmp(previous, path, length) == 0 && !previous[length])) return;
    arrput(*listing,
           ((FolderEntry){mem_substring(path, length), path[length] ? PATH_FOLDER : PATH_FILE, false}));
}

FolderEntry *zip_list(const Zip *zip, const char *folder) {
    char *prefix = mem_format("%s%s", folder, folder[0] ? "/" : "");
    size_t length = strlen(prefix);
    FolderEntry *listing = NULL;
    for (size_t i = count_before(zip, prefix); i < arrlenu(zip->entries); i++) {
        if (strncmp(zip->entries[i].path, prefix, length) != 0) break;
        list_first_name(&listing, zip->entries[i].path + length);
    }
    mem_free(prefix);
    return listing;
}

bool zip_read_packed(const Zip *zip, const ZipHeader *header, Buffer *packed) {
    Reader local = read_range(zip, header->offset, LOCAL_SIZE, packed);
    take(&local, LOCAL_BEFORE_LENGTHS);
    uint64_t name_length = take_number(&local, 2), extra_length = take_number(&local, 2);
    uint64_t start = header->offset + LOCAL_SIZE + name_length + extra_length;
    return !local.is_short && start + header->packed_size <= zip->directory_offset &&
           !read_range(zip, start, header->packed_size, packed).is_short;
}
