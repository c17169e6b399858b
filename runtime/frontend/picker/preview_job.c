#include "frontend/picker/preview_job.h"

#include "base/digest.h"
#include "base/json.h"
#include "files/unpack.h"
#include "platform/os.h"
#include "render/mod_draw.h"

#include <inttypes.h>

#define TIMEOUT 30.0 // seconds

enum { CACHE_VERSION = 1, MARK_WHOLE = '=', MARK_PARTIAL = '~' };

// Named by the encounter alone, so that a new version replaces the old.
static char *stem_of(const SessionSetup *setup) {
    Digest digest = {0};
    digest_string(&digest, setup->mod);
    digest_string(&digest, setup->start.encounter);
    char *folder = os_cache_folder();
    char *stem = folder ? mem_format("%s/previews/%016" PRIx64, folder, digest.hash) : NULL;
    mem_free(folder);
    return stem;
}

static char *key_of(const SessionSetup *setup, uint64_t stamp, const char *encoding) {
    cJSON *json = cJSON_CreateObject();
    char *version = mem_format("%d %016" PRIx64, CACHE_VERSION, stamp);
    cJSON_AddStringToObject(json, "version", version);
    cJSON_AddStringToObject(json, "mod", setup->mod);
    cJSON_AddStringToObject(json, "encounter", setup->start.encounter);
    if (setup->user_defaults) cJSON_AddStringToObject(json, "defaults", setup->user_defaults);
    if (!setup->detects_profile) cJSON_AddStringToObject(json, "profile", profile_name(setup->start.profile));
    if (encoding) cJSON_AddStringToObject(json, "encoding", encoding);
    char *printed = cJSON_PrintUnformatted(json), *key = mem_string(printed);
    cJSON_free(printed);
    cJSON_Delete(json);
    mem_free(version);
    return key;
}

static SessionSetup setup_of(const cJSON *key) {
    SessionSetup setup = {.mod = field_text(key, "mod"),
                          .user_defaults = cJSON_GetStringValue(field(key, "defaults")),
                          .start = start_state_from_seed(0)};
    start_state_set_encounter(&setup.start, field_text(key, "encounter"));
    setup.detects_profile = !profile_from_name(field_text(key, "profile"), &setup.start.profile, NULL);
    return setup;
}

// ---- The cache: a picture, and a text that is the key, a mark, and what is missing ----

static void save(const char *stem, const char *key, const PreviewResult *result) {
    char *picture = mem_format("%s.png", stem), *notes = mem_format("%s.txt", stem);
    char *text = mem_format("%s%c%s", key, result->is_whole ? MARK_WHOLE : MARK_PARTIAL, result->missing);
    bool ok =
        os_make_folder_for(stem, NULL) &&
        (result->thumbnail ? png_save(picture, result->thumbnail, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, NULL)
                           : os_remove(picture, NULL));
    if (ok) os_write_file(notes, text, strlen(text), NULL);
    mem_free(text);
    mem_free(notes);
    mem_free(picture);
}

static uint8_t *load_thumbnail(const char *stem) {
    char *path = mem_format("%s.png", stem);
    int width = 0, height = 0;
    uint8_t *pixels = png_load(path, &width, &height, NULL);
    mem_free(path);
    if (width == THUMBNAIL_WIDTH && height == THUMBNAIL_HEIGHT) return pixels;
    mem_free(pixels);
    return NULL;
}

// A picture that is being shown stays where it is.
static void load(PreviewJob *job) {
    char *path = mem_format("%s.txt", job->stem);
    Buffer text = {0};
    size_t length = strlen(job->key);
    bool is_current =
        os_read_file(path, &text, NULL) && text.length > length && memcmp(text.data, job->key, length) == 0;
    if (is_current) {
        PreviewResult *result = &job->result;
        mem_free(result->missing);
        *result = (PreviewResult){result->thumbnail ? result->thumbnail : load_thumbnail(job->stem),
                                  mem_string(text.data + length + 1), text.data[length] == MARK_WHOLE};
    }
    buffer_free(&text);
    mem_free(path);
}

// ---- The child ----

typedef struct ChildOutput {
    Process *parent;
    const char *stem, *key;
} ChildOutput;

static void report(void *self, const PreviewResult *result) {
    const ChildOutput *output = self;
    save(output->stem, output->key, result);
    if (!process_send(output->parent, "", 1)) _Exit(EXIT_FAILURE);
}

// It is a copy of a process with a window and a sound device. So it draws no progress, and ends without
// running their libraries' exit handlers.
static void run_child(void *user, Process *parent) {
    (void)user;
    Buffer text = {0};
    while (!(text.length && text.data[text.length - 1] == '\0') && process_receive(parent, &text)) continue;
    cJSON *key = cJSON_Parse(buffer_text(&text));
    if (!key) _Exit(EXIT_FAILURE);
    unpack_options.on_progress = NULL;
    mod_shaders_allow(false); // OpenGL does not survive a fork, and nobody has chosen to play this mod yet
    if (field(key, "encoding")) unpack_options.encoding = field_text(key, "encoding");
    SessionSetup setup = setup_of(key);
    preview_run(&setup, report, &(ChildOutput){parent, stem_of(&setup), text.data});
    _Exit(EXIT_SUCCESS);
}

void preview_job_resume_child(void) {
    process_resume_child(run_child, NULL);
}

void preview_job_start(PreviewJob *job, const SessionSetup *setup, uint64_t stamp, const char *encoding) {
    preview_job_cancel(job);
    job->key = key_of(setup, stamp, encoding);
    job->stem = stem_of(setup);
    if (job->stem) load(job);
    if (!job->stem || job->result.is_whole) return;
    job->child = process_start(run_child, NULL, NULL);
    job->deadline = os_monotonic_seconds() + TIMEOUT;
    if (job->child) process_send(job->child, job->key, strlen(job->key) + 1);
}

static void stop_child(PreviewJob *job) {
    if (!job->child) return;
    process_kill(job->child);
    process_finish(job->child, NULL);
    job->child = NULL;
}

// The child sends a byte whenever it has written to the cache.
bool preview_job_poll(PreviewJob *job) {
    Buffer news = {0};
    bool has_news = job->child && process_wait(&job->child, 1, 0) >= 0;
    if (has_news) load(job);
    if ((has_news && !process_receive(job->child, &news)) || os_monotonic_seconds() > job->deadline)
        stop_child(job);
    buffer_free(&news);
    return !job->child;
}

void preview_job_cancel(PreviewJob *job) {
    stop_child(job);
    preview_result_free(&job->result);
    mem_free(job->key);
    mem_free(job->stem);
    *job = (PreviewJob){0};
}
