#include "frontend/play/watch.h"

#include "base/containers.h"
#include "base/digest.h"
#include "dialect/syntax.h"
#include "files/path.h"
#include "platform/os.h"

#include <math.h>

// In seconds. An editor may empty or move a file before it writes the new one, so a change must settle.
#define BETWEEN_LOOKS 0.1
#define SETTLING 0.04
// Looking at thousands of files takes a while, and must not slow the game.
#define REST_PER_LOOKING_TIME 25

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
static bool review_script(Watch *watch, Files *files, const File *file, const Limits *limits, Error *error) {
    Buffer source = {0};
    Digest digest = {0};
    files_read(files, file, &source, NULL);
    digest_bytes(&digest, source.data, source.length);
    bool is_sound = !limits || shget(watch->scripts, file->short_path) == digest.hash ||
                    parses(file, &source, limits, error);
    if (is_sound) shput(watch->scripts, file->short_path, digest.hash);
    buffer_free(&source);
    return is_sound;
}

static bool review_scripts(Watch *watch, Files *files, const Limits *limits, Error *error) {
    const File **all = files_list_all(files, FILES_MOD);
    bool are_sound = true;
    FOR_EACH (file, all)
        if (are_sound && is_script(*file)) are_sound = review_script(watch, files, *file, limits, error);
    arrfree(all);
    return are_sound;
}

void watch_begin(Watch *watch, Session *session) {
    watch->loaded = watch->latest = files_stamp(session->files);
    sh_new_arena(watch->scripts);
    review_scripts(watch, session->files, NULL, NULL);
}

void watch_end(Watch *watch) {
    shfree(watch->scripts);
}

bool watch_poll(Watch *watch, const Session *session) {
    double start = os_monotonic_seconds();
    if (start < watch->next_look) return false;
    uint64_t stamp = files_stamp(session->files);
    bool is_at_rest = stamp == watch->latest, has_changed = is_at_rest && stamp != watch->loaded;
    double end = os_monotonic_seconds();
    watch->next_look =
        end + (is_at_rest ? fmax(BETWEEN_LOOKS, (end - start) * REST_PER_LOOKING_TIME) : SETTLING);
    watch->latest = stamp;
    if (has_changed) watch->loaded = stamp;
    return has_changed;
}

// The session's own Files knows only of the files that were there when it was opened.
bool watch_check_syntax(Watch *watch, const SessionSetup *setup, ErrorView *error_view) {
    Error error = {0};
    const Limits *limits = &setup->start.limits;
    Files *files = files_open(&(FilesOptions){.mod = setup->mod, .limits = limits}, &error);
    bool is_sound = files && review_scripts(watch, files, limits, &error);
    if (!is_sound) error_view_set(error_view, &error, files);
    files_close(files);
    return is_sound;
}
