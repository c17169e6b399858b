// Golden screenshots, which are kept in Tests/golden.
#include "assets/codec.h"
#include "base/containers.h"
#include "base/words.h"
#include "files/files.h"
#include "files/path.h"
#include "platform/os.h"
#include "testing/artefacts.h"
#include "testing/test_api.h"

enum { PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT, COLOR_CHANNELS = 3, DIMMING = 4 };
enum { LONGEST_NAME = 100, MOST_SCREENSHOTS = 200 };

// Makes `golden` the difference image: a dim copy, with magenta wherever the two differ.
static int mark_differences(uint8_t *golden, const uint8_t *got) {
    static const uint8_t magenta[BYTES_PER_PIXEL] = {255, 0, 255, 255};
    int count = 0;
    for (int i = 0; i < PIXELS; i++, golden += BYTES_PER_PIXEL, got += BYTES_PER_PIXEL) {
        bool differs = memcmp(golden, got, COLOR_CHANNELS) != 0;
        count += differs;
        for (int channel = 0; channel < COLOR_CHANNELS; channel++) golden[channel] /= DIMMING;
        if (differs) memcpy(golden, magenta, sizeof magenta);
    }
    return count;
}

static uint8_t *read_golden(Files *files, const char *path, Error *error) {
    const File *file = files_find(files, path);
    Buffer bytes = {0};
    int width = 0, height = 0;
    uint8_t *pixels = NULL;
    if (file && files_read(files, file, &bytes, NULL) && codec_measure(&bytes, &width, &height, NULL) &&
        width == SCREEN_WIDTH && height == SCREEN_HEIGHT)
        pixels = codec_decode(&bytes, &width, &height, NULL);
    buffer_free(&bytes);
    if (!pixels)
        error_set(error,
                  file ? "%s is not a 640 by 480 picture; replace it with --update"
                       : "there is no %s yet; make it with --update",
                  path);
    return pixels;
}

static bool compare(TestRun *run, const char *path, const uint8_t *got, int allowed, Error *error) {
    uint8_t *golden = read_golden(run->mod->files, path, error);
    if (!golden) return false;
    int count = mark_differences(golden, got);
    if (count > allowed) {
        error_set(error, "the screen differs from %s in %d pixel%s; if that is right, run with --update",
                  path, count, plural(count));
        if (!run->plan->update) artefacts_save_difference(golden, run->stem, run->result);
    }
    mem_free(golden);
    return count <= allowed;
}

static void update(TestRun *run, const char *path, const uint8_t *got, Error *error) {
    char *real_path = path_join(run->mod->path, path);
    char *folder = path_folder(real_path);
    Buffer png = {0};
    png_encode(got, SCREEN_WIDTH, SCREEN_HEIGHT, &png);
    if (run->mod->is_in_zip)
        error_set(error, "--update cannot write %s into a zip; unpack the mod first", path);
    else if (os_is_link(folder) || os_is_link(real_path)) // a downloaded mod's may lead anywhere
        error_set(error, "--update will not write %s through a link", path);
    else if (os_write_with_folders(real_path, &png, error))
        arrput(run->result->updated, mem_string(real_path));
    buffer_free(&png);
    mem_free(folder);
    mem_free(real_path);
}

static bool check_name(const char *name, Error *error) {
    bool is_plain =
        name[0] && name[0] != '.' && strlen(name) <= LONGEST_NAME && !strpbrk(name, "/\\:*?\"<>|");
    for (const char *c = name; *c; c++) is_plain &= (uint8_t)*c >= ' ';
    return is_plain ||
           error_set(error, "\"%s\" will not do for a screenshot: it must be a plain file name", name);
}

static Value expect_screenshot(ApiCall *call) {
    TestRun *run = call->self;
    const char *name = arg_string(call, 0), *test_file = run->file->short_path;
    if (!check_name(name, call->error)) return value_none();
    if (++run->screenshots > MOST_SCREENSHOTS)
        return api_fail(call, "a test may take at most %d screenshots", MOST_SCREENSHOTS);
    char *path = mem_format("%.*sgolden/%s%s", (int)(path_name(test_file) - test_file), test_file, name,
                            path_has_extension(name, ".png") ? "" : ".png");
    uint8_t *got = session_screenshot(run->session);
    Error mismatch = {0};
    if (test_run_check_mod(run, call->error) &&
        !compare(run, path, got, test_api_count(call->args[1]), &mismatch)) {
        if (run->plan->update)
            update(run, path, got, call->error);
        else
            *call->error = mismatch;
    }
    mem_free(got);
    mem_free(path);
    return value_none();
}

const ApiMember golden_methods[] = {
    API_METHOD(
        "expect_screenshot", "(name: string, pixels: integer = 0)", expect_screenshot,
        "Fails if the screen differs from Tests/golden/NAME.png in more than that many pixels, or in any."),
    {0},
};
