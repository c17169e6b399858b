#include "frontend/play/captures.h"

#include "files/files.h"
#include "platform/os.h"
#include "render/software.h"

#include <ctype.h>
#include <time.h>

enum { LONGEST_NAME = 48 };

static void add_name(Buffer *path, const Session *session) {
    size_t start = path->length;
    for (const char *c = files_mod_name(session->files); *c && path->length - start < LONGEST_NAME; c++)
        if (isalnum((unsigned char)*c)) buffer_add_char(path, *c);
    char date[sizeof "-2025-01-01-120000"] = "";
    const struct tm *now = localtime(&(time_t){(time_t)os_unix_seconds()});
    if (now) strftime(date, sizeof date, "-%Y-%m-%d-%H%M%S", now);
    buffer_format(path, "%s%s", path->length > start ? "" : "mod", date);
}

static char *unused_path(const char *stem, const char *extension) {
    char *path = mem_format("%s%s", stem, extension);
    for (int number = 2; os_path_info(path).kind != PATH_MISSING; number++) {
        mem_free(path);
        path = mem_format("%s-%d%s", stem, number, extension);
    }
    return path;
}

char *capture_path(const char *data_folder, const Session *session, const char *folder, const char *extension,
                   Error *error) {
    if (!data_folder) {
        error_set(error, "there is no data folder");
        return NULL;
    }
    Buffer stem = {0};
    buffer_format(&stem, "%s/%s/", data_folder, folder);
    add_name(&stem, session);
    char *path = os_make_folder_for(stem.data, error) ? unused_path(stem.data, extension) : NULL;
    buffer_free(&stem);
    return path;
}

static char *path_if(bool is_saved, char *path) {
    if (!is_saved) mem_free(path);
    return is_saved ? path : NULL;
}

char *capture_screenshot(const char *data_folder, const Session *session, const DrawList *picture,
                         Error *error) {
    char *path = capture_path(data_folder, session, "screenshots", ".png", error);
    return path_if(path && software_save_png(picture, path, error), path);
}

char *capture_replay(const char *data_folder, Session *session, Error *error) {
    char *path = capture_path(data_folder, session, "replays", ".replay", error);
    return path_if(path && session_save_replay(session, path, error), path);
}
