#include "files/unpack.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "files/path.h"
#include "files/unpack_cache.h"
#include "platform/libarchive.h"
#include "platform/utf8_locale.h"

#include <math.h>

#define DEFAULT_ENCODING "CP437"
#define NEEDS_PASSWORD "it needs a password; unpack the archive first"
#define PROGRESS_DELAY 0.2 // seconds
#define PROGRESS_INTERVAL 0.05

enum { READ_SIZE = 16 << 10, COPY_SIZE = 64 << 10 };

UnpackOptions unpack_options;

// ---- libarchive's reader ----

typedef struct Reader {
    struct archive *archive;
    struct archive_entry *entry;
    void *locale;
    OsFile *file;
    int64_t size, position;
    char block[READ_SIZE];
} Reader;

static la_ssize_t read_block(struct archive *archive, void *self, const void **block) {
    (void)archive;
    Reader *reader = self;
    int64_t count = os_read_at(reader->file, reader->position, reader->block, sizeof reader->block);
    if (count > 0) reader->position += count;
    *block = reader->block;
    return count;
}

static la_int64_t seek(struct archive *archive, void *self, la_int64_t offset, int whence) {
    (void)archive;
    Reader *reader = self;
    int64_t base = whence == SEEK_END ? reader->size : whence == SEEK_CUR ? reader->position : 0;
    return offset < -base || offset > INT64_MAX / 2 - base ? ARCHIVE_FATAL
                                                           : (reader->position = base + offset);
}

// The formats and filters are listed, since some of the others run outside programs. With no encoding,
// names are UTF-8; left to itself, libarchive on Windows would take them to be in the user's code page.
static bool reader_open(Reader *reader, const char *real_path, const char *encoding) {
    *reader = (Reader){libarchive()->read_new(), .locale = utf8_locale_begin(),
                       .file = os_open(real_path, NULL), .size = os_path_info(real_path).size};
    struct archive *archive = reader->archive;
    libarchive()->read_support_format_zip_seekable(archive);
    libarchive()->read_support_format_7zip(archive);
    libarchive()->read_support_format_rar(archive);
    libarchive()->read_support_format_rar5(archive);
    libarchive()->read_support_format_tar(archive);
    libarchive()->read_support_filter_gzip(archive);
    libarchive()->read_support_filter_bzip2(archive);
    libarchive()->read_support_filter_xz(archive);
    libarchive()->read_set_format_option(archive, "zip", "mac-ext", NULL);
    if (!encoding) encoding = "UTF-8";
    if (libarchive()->read_set_format_option(archive, NULL, "hdrcharset", encoding) == ARCHIVE_FATAL)
        return false;
    libarchive()->read_set_seek_callback(archive, seek);
    return reader->file && libarchive()->read_open(archive, reader, NULL, read_block, NULL) == ARCHIVE_OK;
}

static void reader_close(Reader *reader) {
    libarchive()->read_free(reader->archive);
    os_close(reader->file);
    utf8_locale_end(reader->locale);
}

// NULL if it is not valid in the reader's encoding.
static const char *entry_name(const Reader *reader) {
    const char *name = libarchive()->entry_pathname_utf8(reader->entry);
    return name && text_is_utf8(name, strlen(name)) ? name : NULL;
}

static char *explain_failure(const Reader *reader) {
    const char *reason = libarchive()->error_string(reader->archive);
    if (!reason) reason = "it ends too soon";
    if (strstr(reason, "ncrypt") || strstr(reason, "assphrase")) return mem_string(NEEDS_PASSWORD);
    if (strstr(reason, "deflation-64"))
        return mem_string("it is compressed with Deflate64, which cannot be read; unpack the archive first");
    // Some versions of libarchive try to decode an encrypted RAR 5 file, and find nonsense.
    if (libarchive()->format(reader->archive) == ARCHIVE_FORMAT_RAR_V5)
        return mem_format("it needs a password, or is damaged or incomplete (%s)", reason);
    if (strstr(reason, "upport") || strstr(reason, "nknown codec"))
        return mem_format("it is packed in a way that cannot be read (%s); unpack the archive first", reason);
    return mem_format("the archive is damaged or incomplete (%s)", reason);
}

bool unpack_knows_encoding(const char *encoding) {
    void *locale = utf8_locale_begin();
    struct archive *archive = libarchive()->read_new();
    libarchive()->read_support_format_zip_seekable(archive);
    bool is_known =
        libarchive()->read_set_format_option(archive, "zip", "hdrcharset", encoding) == ARCHIVE_OK;
    libarchive()->read_free(archive);
    utf8_locale_end(locale);
    return is_known;
}

char *unpack_sample_name(const char *real_path, const char *encoding) {
    Reader reader;
    char *sample = NULL;
    int status = reader_open(&reader, real_path, encoding) ? ARCHIVE_OK : ARCHIVE_FATAL;
    while (status == ARCHIVE_OK &&
           (status = libarchive()->read_next_header(reader.archive, &reader.entry)) == ARCHIVE_OK) {
        const char *name = entry_name(&reader);
        if (!sample && name && !utf8_is_ascii(name, strlen(name))) sample = mem_string(name);
    }
    reader_close(&reader);
    if (status != ARCHIVE_EOF) mem_free(sample);
    return status == ARCHIVE_EOF ? sample : NULL;
}

// ---- Unpacking ----

typedef enum Outcome { GO_ON, FINISHED, NAMES_ARE_LEGACY, GAVE_UP } Outcome;

typedef struct Job {
    const char *real_path;
    const char *encoding; // NULL while names are taken to be Unicode
    const Limits *limits;
    Reader reader;
    CacheWriter *writer;
    CacheIndex index;
    int64_t written;
    int count;
    double next_report;
    Error *error;
} Job;

static bool print_progress(void *user, const char *real_path, double fraction) {
    (void)user, (void)real_path;
    if (os_is_terminal(OS_STDERR)) fprintf(stderr, "Unpacking: %3.0f%%\r", 100 * fraction);
    return true;
}

static bool report_progress(Job *job) {
    if (os_monotonic_seconds() < job->next_report) return true;
    double fraction = fmin(1, (double)job->reader.position / (double)job->reader.size);
    bool goes_on = (unpack_options.on_progress ? unpack_options.on_progress : print_progress)(
        unpack_options.user, job->real_path, fraction);
    job->next_report = os_monotonic_seconds() + PROGRESS_INTERVAL;
    return goes_on || error_set(job->error, "unpacking %s was cancelled", job->real_path);
}

static bool passes_limit(Job *job, int64_t size) {
    int64_t *total = &job->index.list.total_size;
    *total += size < 0 ? 0 : size < INT64_MAX / 4 ? size : INT64_MAX / 4;
    return job->index.is_over_limit = *total > job->limits->most[LIMIT_UNPACKED];
}

// Sizes in headers can lie, so what really comes out counts too. A RAR that is cut short just stops, with no
// error.
static Outcome copy_contents(Job *job, PackedEntry *entry, int64_t stated_size) {
    char bytes[COPY_SIZE];
    la_ssize_t count;
    libarchive()->clear_error(job->reader.archive);
    while ((count = libarchive()->read_data(job->reader.archive, bytes, sizeof bytes)) > 0) {
        if (!unpack_cache_write(job->writer, bytes, (size_t)count, job->error) || !report_progress(job))
            return GAVE_UP;
        job->written += count;
        entry->size += count;
        if (entry->size > stated_size && passes_limit(job, count)) return FINISHED;
    }
    if (count < 0 || entry->size < stated_size) entry->problem = explain_failure(&job->reader);
    if (count == ARCHIVE_FATAL) job->index.problem = mem_string(entry->problem);
    return count == ARCHIVE_FATAL ? FINISHED : GO_ON;
}

// Links, devices and names that lead outside are left out.
static Outcome add_entry(Job *job, const char *name) {
    struct archive_entry *header = job->reader.entry;
    bool is_folder = libarchive()->entry_filetype(header) == AE_IFDIR;
    bool is_file = libarchive()->entry_filetype(header) == AE_IFREG && !libarchive()->entry_hardlink(header);
    char *path = is_file || is_folder ? entry_path_of(name, is_folder) : NULL;
    if (!path) return GO_ON;
    EntryList *list = &job->index.list;
    if (job->encoding && !list->legacy_name && !utf8_is_ascii(path, strlen(path)))
        list->legacy_name = mem_string(path);
    // A byte of padding gives even empty entries offsets in the archive's order.
    if (!unpack_cache_write(job->writer, "", 1, job->error)) {
        mem_free(path);
        return GAVE_UP;
    }
    arrput(list->entries, ((PackedEntry){.path = path, .offset = ++job->written}));
    if (!is_file) return GO_ON;
    PackedEntry *entry = &arrlast(list->entries);
    if (!libarchive()->entry_is_encrypted(header))
        return copy_contents(job, entry, libarchive()->entry_size(header));
    entry->problem = mem_string(NEEDS_PASSWORD);
    return GO_ON;
}

static Outcome unpack_entry(Job *job) {
    int status = libarchive()->read_next_header(job->reader.archive, &job->reader.entry);
    const char *name = status == ARCHIVE_OK || status == ARCHIVE_WARN ? entry_name(&job->reader) : NULL;
    if (status == ARCHIVE_EOF) return FINISHED;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        job->index.problem = explain_failure(&job->reader);
    else if (++job->count > MOST_ARCHIVE_ENTRIES)
        job->index.problem = mem_format("it holds more than %d files; unpack it first", MOST_ARCHIVE_ENTRIES);
    if (job->index.problem || passes_limit(job, libarchive()->entry_size(job->reader.entry))) return FINISHED;
    if (!name && !job->encoding) return NAMES_ARE_LEGACY;
    if (!report_progress(job)) return GAVE_UP;
    // A name that is invalid in the chosen encoding is left out, and the player can still choose another.
    if (!name && !job->index.list.legacy_name) job->index.list.legacy_name = mem_string("?");
    return name ? add_entry(job, name) : GO_ON;
}

static Outcome run_job(Job *job, const char *chosen_encoding) {
    if (reader_open(&job->reader, job->real_path, job->encoding))
        job->writer = unpack_cache_begin(job->real_path, chosen_encoding, job->error);
    else
        error_set(job->error,
                  "%s is not a zip, 7z, rar or tar archive, or is damaged: its download may be incomplete",
                  job->real_path);
    Outcome outcome = job->writer ? GO_ON : GAVE_UP;
    while (outcome == GO_ON) outcome = unpack_entry(job);
    reader_close(&job->reader);
    bool is_kept =
        job->writer && unpack_cache_end(job->writer, outcome == FINISHED ? &job->index : NULL, job->error);
    cache_index_free(&job->index);
    return outcome == FINISHED && !is_kept ? GAVE_UP : outcome;
}

static bool unpack(const char *real_path, const char *encoding, const Limits *limits, Error *error) {
    Job start = {real_path, .limits = limits, .next_report = os_monotonic_seconds() + PROGRESS_DELAY,
                 .error = error};
    Job job = start;
    Outcome outcome = run_job(&job, encoding);
    if (outcome != NAMES_ARE_LEGACY) return outcome == FINISHED;
    start.encoding = encoding;
    return run_job(&start, encoding) == FINISHED;
}

static const char *encoding_for(const char *real_path) {
    const char *encoding = unpack_options.encoding;
    if (!encoding && unpack_options.encoding_of)
        encoding = unpack_options.encoding_of(unpack_options.user, real_path);
    return encoding && unpack_knows_encoding(encoding) ? encoding : DEFAULT_ENCODING;
}

OsFile *unpack_open(const char *real_path, const Limits *limits, EntryList *list, Error *error) {
    const char *encoding = encoding_for(real_path);
    CacheIndex index = {0};
    OsFile *file = unpack_cache_open(real_path, encoding, &index);
    if (!file || (index.is_over_limit && index.list.total_size <= limits->most[LIMIT_UNPACKED])) {
        os_close(file);
        cache_index_free(&index);
        if (!unpack(real_path, encoding, limits, error)) return NULL;
        file = unpack_cache_open(real_path, encoding, &index);
        if (!file) error_set(error, "%s changed while it was being unpacked", real_path);
    }
    *list = index.list;
    if (!index.problem) return file;
    error_set(error, "%s cannot be read: %s", real_path, index.problem);
    mem_free(index.problem);
    os_close(file);
    return NULL;
}
