#include "frontend/play/clip_saver.h"

#include "base/containers.h"
#include "files/unpack.h"
#include "frontend/play/captures.h"
#include "platform/os.h"
#include "render/mod_draw.h"
#include "video/video.h"

#include <string.h>

static const char *name_encoding(const char *mod) {
    if (unpack_options.encoding || !unpack_options.encoding_of) return unpack_options.encoding;
    char *path = os_absolute_path(mod);
    const char *encoding = path ? unpack_options.encoding_of(unpack_options.user, path) : NULL;
    mem_free(path);
    return encoding;
}

// Only the theater has a prologue, and its stage may be no encounter of the mod's.
static char **make_command(const ClipSaver *saver, const Launch *launch, int last_frame) {
    const SessionSetup *setup = &launch->setup;
    const char *encoding = name_encoding(setup->mod);
    char *program = os_executable_path(), **words = NULL;
    arrput(words, program ? program : mem_string("understudy"));
    arrput(words, mem_string(launch->prologue ? "theater" : "run"));
    arrput(words, mem_format("--replay=%s", saver->replay_path));
    arrput(words, mem_format("--video=%s", saver->path));
    arrput(words,
           mem_format("--video-from=%d", max_int(last_frame - CLIP_SECONDS * FRAMES_PER_SECOND + 1, 1)));
    arrput(words, mem_format("--frames=%d", last_frame));
    if (setup->user_defaults) arrput(words, mem_format("--defaults=%s", setup->user_defaults));
    if (encoding) arrput(words, mem_format("--name-encoding=%s", encoding));
    if (!mod_shaders_are_allowed()) arrput(words, mem_string("--no-shaders"));
    arrput(words, mem_string("--"));
    arrput(words, mem_string(setup->mod));
    return words;
}

static void start(void *self) {
    ClipSaver *saver = self;
    if (!replay_save(&saver->replay, saver->replay_path, &saver->error)) return;
    saver->process = process_start_program(saver->command, &saver->error);
    if (saver->process) process_lower_priority(saver->process);
}

// The replay goes without the hashes of the mod's files, which would take a while to read.
bool clip_saver_begin(ClipSaver *saver, const char *data_folder, const Launch *launch, const Session *session,
                      Error *error) {
    int last_frame = session_frame(session) - session_has_failed(session);
    if (saver->path) return error_set(error, "the last one is still being saved");
    if (last_frame < 1) return error_set(error, "nothing has happened yet");
    const char *extension = video_check_name(".mp4", NULL) ? ".mp4" : ".gif";
    saver->path = capture_path(data_folder, session, "clips", extension, error);
    if (!saver->path) return false;
    saver->replay_path = mem_format("%s.replay", saver->path);
    saver->replay = replay_copy(&session->recording);
    saver->command = make_command(saver, launch, last_frame);
    saver->starter = thread_start(start, saver);
    return true;
}

// A failure is described by the process's own message, among whatever the mod has printed.
static void finish_process(ClipSaver *saver) {
    static const char mark[] = "understudy: ";
    Buffer how_it_ended = {0};
    if (!process_finish(saver->process, &how_it_ended)) {
        const char *message = strstr(buffer_text(&saver->messages), mark);
        const char *reason = message ? message + strlen(mark) : how_it_ended.data;
        error_set(&saver->error, "%.*s", (int)strcspn(reason, "\n"), reason);
        os_remove(saver->path, NULL); // it may show a battle that went another way
    }
    buffer_free(&how_it_ended);
}

static void clear(ClipSaver *saver) {
    os_remove(saver->replay_path, NULL);
    mem_free(saver->path);
    mem_free(saver->replay_path);
    replay_free(&saver->replay);
    strings_free(saver->command);
    buffer_free(&saver->messages);
    *saver = (ClipSaver){0};
}

char *clip_saver_poll(ClipSaver *saver) {
    if (!saver->path || (saver->starter && !thread_is_done(saver->starter))) return NULL;
    if (saver->starter) thread_join(saver->starter);
    saver->starter = NULL;
    if (saver->process && process_poll(saver->process, &saver->messages)) return NULL;
    if (saver->process) finish_process(saver);
    char *line = error_is_set(&saver->error)
                     ? mem_format("the clip could not be saved: %s", saver->error.message)
                     : mem_format("saved a clip as %s", saver->path);
    clear(saver);
    return line;
}
