#include "frontend/play/watch.h"

#include "base/containers.h"
#include "base/digest.h"
#include "dialect/syntax.h"
#include "files/path.h"
#include "platform/os.h"

#include <math.h>

// In seconds. An editor may empty or move a file before it writes the new one, so a change must settle.
#define POLL_INTERVAL 0.1
#define SETTLE_TIME 0.04
// Looking at thousands of files takes a while, and must not slow the game.
#define IDLE_PER_POLL_TIME 25

// Its key in Watch.files. A mod has no such path.
#define OTHER_FILE "/"

static bool is_script(const char *path) {
    return path_has_extension(path, ".lua") && !path_after(path, "Tests");
}

static bool parses(const File *file, const Buffer *source, const Limits *limits, Error *error) {
    SyntaxTree tree = {0};
    bool parsed =
        syntax_parse_file(&tree, buffer_text(source), source->length, file->short_path, limits, error);
    syntax_free(&tree);
    return parsed;
}

// Without `limits`, nothing is parsed: many mods ship a broken file that they never load.
static bool check_script(Watch *watch, Files *files, const File *file, const Limits *limits, Error *error) {
    Buffer source = {0};
    Digest digest = {0};
    files_read(files, file, &source, NULL);
    digest_bytes(&digest, source.data, source.length);
    bool is_valid = !limits || shget(watch->scripts, file->short_path) == digest.hash ||
                    parses(file, &source, limits, error);
    if (is_valid) shput(watch->scripts, file->short_path, digest.hash);
    buffer_free(&source);
    return is_valid;
}

static bool check_scripts(Watch *watch, Files *files, const Limits *limits, Error *error) {
    const File **all = files_list_all(files, FILES_MOD);
    bool are_valid = true;
    FOR_EACH (file, all)
        if (are_valid && is_script((*file)->short_path))
            are_valid = check_script(watch, files, *file, limits, error);
    arrfree(all);
    return are_valid;
}

static uint64_t stamp_files(const Watch *watch, const Session *session, FileStamp **each) {
    uint64_t mod = each ? files_stamp_each(session->files, each) : files_stamp(session->files);
    uint64_t other = watch->other_file ? (uint64_t)os_path_info(watch->other_file).modified : 0;
    if (each) shput(*each, OTHER_FILE, other);
    return mod ^ other;
}

void watch_begin(Watch *watch, Session *session, const char *other_file) {
    watch->other_file = other_file;
    watch->loaded = watch->latest = stamp_files(watch, session, &watch->files);
    sh_new_arena(watch->scripts);
    check_scripts(watch, session->files, NULL, NULL);
}

void watch_end(Watch *watch) {
    shfree(watch->scripts);
    shfree(watch->files);
}

// Adds the files of `stamps` that are otherwise, or missing, in `others`.
static void add_differences(Files *files, FileStamp *stamps, FileStamp *others, FileChanges *changes) {
    for (const FileStamp *file = stamps; file < stamps + shlen(stamps); file++) {
        const FileStamp *other = shgetp_null(others, file->key);
        if (other && other->value == file->value) continue;
        int first_use = strcmp(file->key, OTHER_FILE) == 0 ? 0 : files_first_use(files, file->key, !other);
        changes->first_use = min_int(changes->first_use, first_use);
        changes->files_came_or_went |= !other;
        changes->has_script |= is_script(file->key);
    }
}

static FileChanges take_changes(Watch *watch, const Session *session) {
    FileChanges changes = {.first_use = NEVER};
    FileStamp *now = NULL;
    watch->loaded = stamp_files(watch, session, &now);
    add_differences(session->files, now, watch->files, &changes);
    add_differences(session->files, watch->files, now, &changes);
    shfree(watch->files);
    watch->files = now;
    return changes;
}

bool watch_poll(Watch *watch, const Session *session, FileChanges *changes) {
    double start = os_monotonic_seconds();
    if (start < watch->next_poll) return false;
    uint64_t stamp = stamp_files(watch, session, NULL);
    bool is_settled = stamp == watch->latest, has_changed = is_settled && stamp != watch->loaded;
    double end = os_monotonic_seconds();
    watch->next_poll =
        end + (is_settled ? fmax(POLL_INTERVAL, (end - start) * IDLE_PER_POLL_TIME) : SETTLE_TIME);
    watch->latest = stamp;
    if (has_changed) *changes = take_changes(watch, session);
    return has_changed;
}

// In a view of its own, since the session's may not know of new files yet.
bool watch_check_syntax(Watch *watch, const SessionSetup *setup, ErrorView *error_view) {
    Error error = {0};
    Files *files = setup_open_mod(setup, &error);
    bool is_valid = files && check_scripts(watch, files, &setup->start.limits, &error);
    if (!is_valid) error_view_set(error_view, &error, files);
    files_close(files);
    return is_valid;
}
