#include "testing/artefacts.h"

#include "assets/image.h"
#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"
#include "platform/os.h"

#include <ctype.h>

enum { LONGEST_NAME = 64, FIRST_ACCENTED_LETTER = 0xC0 };

static void add_name(Buffer *path, const char *name) {
    buffer_add_char(path, '/');
    size_t start = path->length;
    bool has_gap = false;
    for (const char *end = name + strlen(name); name < end && path->length - start < LONGEST_NAME;) {
        uint32_t c = utf8_next(&name, end);
        bool is_kept = c >= FIRST_ACCENTED_LETTER || c == '_' || (c <= 'z' && isalnum((int)c));
        if (is_kept && has_gap && path->length > start) buffer_add_char(path, '-');
        if (is_kept) utf8_add(path, c);
        has_gap = !is_kept;
    }
    if (path->length == start) buffer_add_char(path, '_');
}

char *artefact_stem(const TestPlan *plan, const TestedMod *mod, const char *group, const char *name) {
    Buffer path = {0};
    buffer_add(&path, plan->output);
    add_name(&path, mod->name);
    add_name(&path, group);
    add_name(&path, name);
    return buffer_take(&path);
}

void artefacts_clear(const char *stem) {
    static const char *const endings[] = {"png", "replay", "difference.png"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *path = mem_format("%s.%s", stem, endings[i]);
        os_remove(path, NULL);
        mem_free(path);
    }
}

static char *path_if_written(char *path, const Error *error, JobResult *result) {
    if (!error_is_set(error)) return path;
    arrput(result->notes, mem_string(error->message));
    mem_free(path);
    return NULL;
}

char *artefacts_save_replay(Session *session, const char *stem, JobResult *result) {
    Error error = {0};
    char *path = mem_format("%s.replay", stem);
    if (os_make_folder_for(path, &error)) session_save_replay(session, path, &error);
    return path_if_written(path, &error, result);
}

char *artefacts_save_picture(const uint8_t *pixels, const char *stem, JobResult *result) {
    Error error = {0};
    char *path = mem_format("%s.png", stem);
    if (os_make_folder_for(path, &error)) png_save(path, pixels, SCREEN_WIDTH, SCREEN_HEIGHT, &error);
    return path_if_written(path, &error, result);
}

void artefacts_save_battle(Session *session, const char *stem, JobResult *result) {
    result->replay = artefacts_save_replay(session, stem, result);
    if (!result->replay) return;
    uint8_t *pixels = session_screenshot(session);
    result->screenshot = artefacts_save_picture(pixels, stem, result);
    mem_free(pixels);
}

void artefacts_save_difference(const uint8_t *pixels, const char *stem, JobResult *result) {
    char *longer_stem = mem_format("%s.difference", stem);
    mem_free(result->difference); // a test may have caught an earlier mismatch
    result->difference = artefacts_save_picture(pixels, longer_stem, result);
    mem_free(longer_stem);
}
