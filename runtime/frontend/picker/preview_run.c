#include "frontend/picker/preview_run.h"

#include "base/containers.h"
#include "base/words.h"
#include "battle/observe.h"
#include "check/check.h"
#include "files/path.h"
#include "frontend/display/resample.h"
#include "platform/os.h"
#include "scene/shader.h"
#include "session/bot.h"
#include "shaders/library.h"

#define LONGEST_RUN 5.0 // seconds

enum {
    MOST_FRAMES = 40 * FRAMES_PER_SECOND,
    FRAMES_PER_LOOK = 45,
    MOST_MENU_FRAMES = 4 * FRAMES_PER_SECOND, // for the first menu's text to be typed
    EDGE_CONTRAST = 24,
};

// ---- The picture ----

static int count_edges(const uint8_t *pixels) {
    int edges = 0;
    for (int i = 1; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++, pixels += BYTES_PER_PIXEL) {
        const uint8_t *next = pixels + BYTES_PER_PIXEL;
        edges +=
            abs(pixels[0] - next[0]) + abs(pixels[1] - next[1]) + abs(pixels[2] - next[2]) > EDGE_CONTRAST;
    }
    return edges;
}

static bool is_in_menu(const Session *session) {
    return strcmp(battle_state_name(session->battle), "ACTIONSELECT") == 0;
}

// The frame with the most detail is the best. The menu is preferred, as the monsters are in view then, and
// more so once its text has been typed.
static void consider_frame(const Session *session, int frames_in_menu, uint8_t **best, int *best_score) {
    uint8_t *pixels = session_screenshot(session);
    int score = count_edges(pixels) * (1 + min_int(frames_in_menu, MOST_MENU_FRAMES) / FRAMES_PER_SECOND);
    bool is_better = score > *best_score;
    mem_free(is_better ? *best : pixels);
    if (is_better) *best = pixels, *best_score = score;
}

// A bot clicks through whatever comes before the first menu. The run ends once that has been seen.
static uint8_t *find_picture(Session *session) {
    Bot bot = bot_start(BOT_FIGHT, 0);
    uint8_t *best = NULL;
    int best_score = 0, frames_in_menu = 0;
    double deadline = os_monotonic_seconds() + LONGEST_RUN;
    for (bool is_last = session_is_over(session); !is_last;) {
        FrameInput input = {0};
        frames_in_menu = is_in_menu(session) ? frames_in_menu + 1 : 0;
        if (!frames_in_menu) bot_play(&bot, session->battle, &input);
        session_step(session, &input);
        is_last = session_is_over(session) || session_frame(session) >= MOST_FRAMES ||
                  (frames_in_menu >= MOST_MENU_FRAMES && best) || os_monotonic_seconds() > deadline;
        if (is_last || session_frame(session) % FRAMES_PER_LOOK == 0)
            consider_frame(session, frames_in_menu, &best, &best_score);
    }
    uint8_t *thumbnail =
        best ? resample(best, (Size){SCREEN_WIDTH, SCREEN_HEIGHT}, (Size){THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT})
             : NULL;
    mem_free(best);
    return thumbnail;
}

// ---- What is missing ----

typedef struct Missing {
    bool music, sounds, shaders;
} Missing;

// Decoding every picture can take half a minute.
static bool is_song(void *user, const File *file) {
    (void)user;
    return path_after(file->short_path, "Audio") != NULL;
}

// The run finds names that scripts compute, and the check finds those from later in the fight.
static void find_missing_audio_in_log(const Log *log, Missing *missing) {
    FOR_EACH (line, log->lines) {
        missing->music |= line->kind == LOG_WARNING && strstr(line->text, "Audio/");
        missing->sounds |= line->kind == LOG_WARNING && strstr(line->text, "Sounds/");
    }
}

static void find_missing_audio_in_scripts(Session *session, Missing *missing) {
    Context *context = session->context;
    CheckReport report = check_mod(session->files, &(CheckOptions){.profile = context->profile,
                                                                   .limits = &context->limits,
                                                                   .hooks.should_decode = is_song});
    FOR_EACH (finding, report.findings) {
        if (strcmp(finding->kind, "missing-audio") != 0 && strcmp(finding->kind, "bad-audio") != 0) continue;
        bool is_music = strstr(finding->message, "no music") || starts_with(finding->file, "Audio/");
        *(is_music ? &missing->music : &missing->sounds) = true;
    }
    check_report_free(&report);
}

static bool has_glsl(Files *files, const char *folder) {
    bool found = false;
    const File **all = files_list_all(files, FILES_MOD);
    FOR_EACH (file, all)
        found |= starts_with((*file)->short_path, folder) && path_has_extension((*file)->short_path, ".glsl");
    arrfree(all);
    return found;
}

// A bundle that is only for Windows is missed, unless we have its shaders or the mod has them as GLSL.
static bool lacks_shaders(Files *files) {
    bool lacks = false;
    const File **all = files_list_all(files, FILES_MOD);
    FOR_EACH (file, all) {
        const char *path = (*file)->short_path;
        if (!path_after(path, "Shaders") || !path_has_extension(path, "/windows")) continue;
        char *folder = path_folder(path);
        lacks |= !shader_bundle_is_built_in(path_name(folder)) && !has_glsl(files, folder) &&
                 !shader_bundle_for_opengl(files, path_name(folder));
        mem_free(folder);
    }
    arrfree(all);
    return lacks;
}

static char *describe_missing(Missing missing) {
    Buffer text = {0};
    if (missing.music) buffer_add(&text, "music");
    if (missing.sounds) buffer_format(&text, "%ssome sounds", text.length ? ", " : "");
    if (missing.shaders) buffer_format(&text, "%sshaders", text.length ? ", " : "");
    return buffer_take(&text);
}

void preview_run(const SessionSetup *setup, void (*report)(void *user, const PreviewResult *result),
                 void *user) {
    SessionSetup harmless = *setup;
    harmless.start.invincible = true;
    Session *session = session_open(&harmless, NULL);
    if (!session) return;
    session_start(session);
    PreviewResult result = {.thumbnail = find_picture(session)};
    Missing missing = {.shaders = lacks_shaders(session->files)};
    find_missing_audio_in_log(&session->context->log, &missing);
    result.missing = describe_missing(missing);
    report(user, &result);
    find_missing_audio_in_scripts(session, &missing);
    mem_free(result.missing);
    result = (PreviewResult){result.thumbnail, describe_missing(missing), true};
    report(user, &result);
    preview_result_free(&result);
    session_close(session);
}

void preview_result_free(PreviewResult *result) {
    mem_free(result->thumbnail);
    mem_free(result->missing);
    *result = (PreviewResult){0};
}
