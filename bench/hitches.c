// The slowest frames of a battle, above all those that first use an image or a sound.
#include "base/containers.h"
#include "benchmarks.h"
#include "files/files.h"
#include "files/zip_writer.h"
#include "frames.h"
#include "measure.h"
#include "platform/os.h"

#include <math.h>
#include <sndfile.h>

#define BENCH_ZIP SCRATCH "/mod.zip"

// --- Whole battles

static void add_battle(const char *work, Launch launch, int frames) {
    double *times = time_frames(launch, frames, UNPACED, NULL);
    if (arrlen(times) < frames) give_up("%s: the battle ended", work);
    char *usual = mem_format("%s: 99th percentile", work), *worst = mem_format("%s: worst", work);
    table_add(usual, result_of(percentile(times, 0.99), FRAME_SECONDS), at_most(1));
    table_add(worst, result_of(percentile(times, 1), FRAME_SECONDS), at_most(1));
    free(usual);
    free(worst);
    arrfree(times);
}

static void bench_battles(void) {
    table_begin("One frame, drawn", "1/60 s", SECONDS);
    add_battle("The example", fixture_endless_example(), 60 * FRAMES_PER_SECOND);
    add_battle("2,000 bullets", fixture_launch_wave(BENCH_MOD, "swarm", "count = 2000"),
               20 * FRAMES_PER_SECOND);
}

// --- Loading

typedef struct Loading {
    const char *mod, *wave, *prologue;
    int frames;
} Loading;

static double time_worst_frame(void *state) {
    const Loading *loading = state;
    Launch launch = fixture_launch_wave(loading->mod, loading->wave, loading->prologue);
    double *times = time_frames(launch, loading->frames, REAL_TIME, NULL);
    if (arrlen(times) < loading->frames) give_up("%s: the battle ended", loading->prologue);
    double worst = percentile(times, 1);
    arrfree(times);
    return worst;
}

static void add_loading(const char *work, Loading loading) {
    double frame = FRAME_SECONDS;
    table_add(work, race((Runner){time_worst_frame, &loading}, fixed_time(&frame), 3), at_most(1));
}

static void zip_the_mod(void) {
    Error error = {0};
    Files *files = files_open(&(FilesOptions){.mod = BENCH_MOD}, &error);
    insist(files, &error);
    ZipWriter zip = {0};
    const File **all = files_list_all(files, FILES_MOD);
    FOR_EACH (file, all) {
        Buffer bytes = {0};
        insist(files_read(files, *file, &bytes, &error), &error);
        zip_writer_add(&zip, (*file)->short_path, bytes.data, bytes.length);
        buffer_free(&bytes);
    }
    insist(zip_writer_save(&zip, BENCH_ZIP, &error), &error);
    arrfree(all);
    files_close(files);
}

// Encoding them all would take too long. The copies differ after their ends, so each is decoded anew.
static void copy_first_backdrop(int count) {
    Buffer png = {0};
    Error error = {0};
    insist(os_read_file(BENCH_MOD "/Sprites/backdrop1.png", &png, &error), &error);
    for (int number = 2; number <= count; number++) {
        char *path = mem_format(BENCH_MOD "/Sprites/backdrop%d.png", number);
        buffer_add_char(&png, ' ');
        insist(os_write_file(path, png.data, png.length, &error), &error);
        free(path);
    }
    buffer_free(&png);
}

static void remove_backdrops(int count) {
    for (int number = 1; number <= count; number++) {
        char *path = mem_format(BENCH_MOD "/Sprites/backdrop%d.png", number);
        os_remove(path, NULL);
        free(path);
    }
}

static Loading slides(const char *mod, const char *prologue, int count) {
    enum { FRAMES_EACH = 6 };
    return (Loading){mod, "slides", prologue, (count + 1) * FRAMES_EACH};
}

// The 24 have more pixels than the prefetcher has room for, so it must guess which come next.
static void bench_images(void) {
    enum { SMALL_ONES = 5, LARGE_ONES = 24 };
    table_begin("The worst frame with new images", "1/60 s", SECONDS);
    for (int i = 1; i <= SMALL_ONES; i++) write_backdrop(i, SCREEN_WIDTH, SCREEN_HEIGHT);
    add_loading("Five of 640×480", slides(BENCH_MOD, "count = 5", SMALL_ONES));
    write_backdrop(1, 1920, 1080);
    zip_the_mod();
    add_loading("One of 1920×1080", slides(BENCH_MOD, "count = 1", 1));
    add_loading("The same, zipped", slides(BENCH_ZIP, "count = 1", 1));
    add_loading("The same, unzipped, in the first frame", slides(BENCH_MOD, "count, first_frame = 1, 1", 1));
    copy_first_backdrop(LARGE_ONES);
    add_loading("24 of 1920×1080, in order", slides(BENCH_MOD, "count = 24", LARGE_ONES));
    add_loading("The same, backwards, which is not foreseen",
                slides(BENCH_MOD, "count, backwards = 24, true", LARGE_ONES));
    remove_backdrops(LARGE_ONES);
}

// A chord under some hiss, which packs about as poorly as music does.
static void write_sound(const char *name, int format, int seconds) {
    enum { RATE = 44100, CHANNELS = 2, SAMPLES_AT_ONCE = RATE / 20, HISS = 1000, LOUDNESS = 6000 };
    char *path = mem_format(BENCH_MOD "/%s", name);
    Error error = {0};
    insist(os_make_folder_for(path, &error), &error);
    SF_INFO info = {.samplerate = RATE, .channels = CHANNELS, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) give_up("%s cannot be written", path);
    Random random = {0};
    short levels[SAMPLES_AT_ONCE * CHANNELS];
    for (int start = 0; start < seconds * RATE; start += SAMPLES_AT_ONCE) {
        for (int i = 0; i < SAMPLES_AT_ONCE * CHANNELS; i++) {
            int sample = start + i / CHANNELS;
            double chord = sin(sample * 0.031) + sin(sample * (i % CHANNELS ? 0.047 : 0.039));
            levels[i] = (short)(LOUDNESS * chord + (double)random_below(&random, HISS));
        }
        sf_writef_short(file, levels, SAMPLES_AT_ONCE);
    }
    sf_set_string(file, SF_STR_COMMENT, name); // a WAV's goes at its end, as sound editors put it
    sf_close(file);
    free(path);
}

static void write_sounds(void) {
    enum { SONG_SECONDS = 120, EFFECTS = 8, OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS };
    write_sound("Audio/ogg.ogg", OGG, SONG_SECONDS);
    write_sound("Audio/wav.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, SONG_SECONDS);
    for (int number = 1; number <= EFFECTS; number++) {
        char *name = mem_format("Sounds/effect%d.ogg", number);
        write_sound(name, OGG, 2);
        free(name);
    }
}

// Long enough after the cue for a zipped song to be unpacked and join in.
static Loading cue(const char *mod, const char *prologue) {
    return (Loading){mod, "cue", prologue, FRAMES_PER_SECOND};
}

static void bench_sounds(void) {
    write_sounds();
    zip_the_mod();
    table_begin("The worst frame with new sounds", "1/60 s", SECONDS);
    add_loading("Eight short Oggs at once", cue(BENCH_MOD, "cue = 'effects'"));
    add_loading("An Ogg song and its `totaltime`", cue(BENCH_MOD, "cue, song = 'music', 'ogg'"));
    add_loading("The same, zipped", cue(BENCH_ZIP, "cue, song = 'music', 'ogg'"));
    add_loading("The same, zipped, in the first frame",
                cue(BENCH_ZIP, "cue, song, first_frame = 'music', 'ogg', 1"));
    add_loading("A WAV song and its `totaltime`", cue(BENCH_MOD, "cue, song = 'music', 'wav'"));
    add_loading("The same, zipped", cue(BENCH_ZIP, "cue, song = 'music', 'wav'"));
    add_loading("The same, zipped, in the first frame",
                cue(BENCH_ZIP, "cue, song, first_frame = 'music', 'wav', 1"));
    add_loading("The zipped Ogg from its middle, by `NewAudio`",
                cue(BENCH_ZIP, "cue, song = 'channel', 'ogg'"));
    add_loading("The zipped WAV by `Audio.PlaySound`", cue(BENCH_ZIP, "cue, song = 'sound', 'wav'"));
}

void bench_hitches(void) {
    bench_battles();
    bench_images();
    bench_sounds();
}
