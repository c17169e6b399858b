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

char *capture_path(const Launch *launch, const Session *session, const char *folder, const char *extension,
                   Error *error) {
    char *data = launch->data_folder ? mem_string(launch->data_folder) : os_data_folder(), *path = NULL;
    Buffer stem = {0};
    if (data) buffer_format(&stem, "%s/%s", data, folder);
    if (data ? os_make_folder(stem.data, error) : error_set(error, "there is no data folder")) {
        buffer_add_char(&stem, '/');
        add_name(&stem, session);
        path = unused_path(stem.data, extension);
    }
    buffer_free(&stem);
    mem_free(data);
    return path;
}

static char *path_if(bool is_saved, char *path) {
    if (!is_saved) mem_free(path);
    return is_saved ? path : NULL;
}

char *capture_screenshot(const Launch *launch, const Session *session, const DrawList *picture,
                         Error *error) {
    char *path = capture_path(launch, session, "screenshots", ".png", error);
    return path_if(path && software_save_png(picture, path, error), path);
}

char *capture_replay(const Launch *launch, Session *session, Error *error) {
    char *path = capture_path(launch, session, "replays", ".replay", error);
    return path_if(path && session_save_replay(session, path, error), path);
}
