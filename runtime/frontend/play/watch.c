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

static bool is_script(const File *file) {
    return path_has_extension(file->path, ".lua") && !path_after(file->short_path, "Tests");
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
        if (are_valid && is_script(*file)) are_valid = check_script(watch, files, *file, limits, error);
    arrfree(all);
    return are_valid;
}

void watch_begin(Watch *watch, Session *session) {
    watch->loaded = watch->latest = files_stamp(session->files);
    sh_new_arena(watch->scripts);
    check_scripts(watch, session->files, NULL, NULL);
}

void watch_end(Watch *watch) {
    shfree(watch->scripts);
}

bool watch_poll(Watch *watch, const Session *session) {
    double start = os_monotonic_seconds();
    if (start < watch->next_poll) return false;
    uint64_t stamp = files_stamp(session->files);
    bool is_settled = stamp == watch->latest, has_changed = is_settled && stamp != watch->loaded;
    double end = os_monotonic_seconds();
    watch->next_poll =
        end + (is_settled ? fmax(POLL_INTERVAL, (end - start) * IDLE_PER_POLL_TIME) : SETTLE_TIME);
    watch->latest = stamp;
    if (has_changed) watch->loaded = stamp;
    return has_changed;
}

// The session's own Files knows only of the files that were there when it was opened.
bool watch_check_syntax(Watch *watch, const SessionSetup *setup, ErrorView *error_view) {
    Error error = {0};
    const Limits *limits = &setup->start.limits;
    Files *files = files_open(&(FilesOptions){.mod = setup->mod, .limits = limits}, &error);
    bool is_valid = files && check_scripts(watch, files, limits, &error);
    if (!is_valid) error_view_set(error_view, &error, files);
    files_close(files);
    return is_valid;
}
