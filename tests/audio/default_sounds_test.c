// Checks the sounds that the build has rendered, and the program that renders them.
#include "assets/sound.h"
#include "audio/fixture.h"
#include "platform/os.h"

#include <math.h>
#include <stdio.h>

#define DEFAULTS "build/share/understudy/Default"
#define SYNTH "build/release/tools/synth"

// A row of tests/defaults/sounds.tsv: the name, length and levels that mods are used to.
typedef struct Expected {
    char path[64];
    double seconds, rms_db, peak_db;
} Expected;

static double decibels(double level) {
    return 20 * log10(level / INT16_MAX);
}

// The average level is what is heard as loudness. A peak may be lower than CYF's, but must not clip.
static void check_levels(const Expected *expected, const StereoSample *samples, int count) {
    double sum = 0, squares = 0, peak = 0;
    for (int i = 0; i < count; i++) {
        double left = samples[i].left, right = samples[i].right;
        sum += left;
        squares += (left * left + right * right) / 2;
        peak = fmax(peak, fmax(fabs(left), fabs(right)));
    }
    double rms_db = decibels(sqrt(squares / count)), peak_db = decibels(peak);
    if (fabs(rms_db - expected->rms_db) > 0.5) fail_msg("%s averages %.1f dB", expected->path, rms_db);
    if (peak >= INT16_MAX || peak_db > expected->peak_db + 0.5 || peak_db < expected->peak_db - 6)
        fail_msg("%s peaks at %.1f dB", expected->path, peak_db);
    if (fabs(sum / count) > 0.005 * INT16_MAX)
        fail_msg("%s is off centre by %g", expected->path, sum / count);
}

// A loop's end must meet its start, and a sound must start and end near silence.
static void check_ends(const char *path, StereoSample first, StereoSample last) {
    int step = strstr(path, ".ogg") ? abs(first.left - last.left) : abs(first.left) + abs(last.left);
    if (step > 0.02 * INT16_MAX) fail_msg("%s clicks by %d", path, step);
}

static void check_sound(Files *files, const Expected *expected) {
    char *absolute = mem_format("/Default/%s", expected->path);
    const File *file = files_find(files, absolute);
    assert_non_null(file);
    assert_string_equal(file->path, absolute);
    Sound *sound = sound_open(files, file, NULL);
    int count = (int)sound_length(sound);
    assert_near((double)count / sound_rate(sound), expected->seconds);
    StereoSample *samples = mem_zeroed(count, sizeof *samples);
    sound_read(sound, 0, samples, count);
    check_levels(expected, samples, count);
    check_ends(expected->path, samples[0], samples[count - 1]);
    free(samples);
    sound_close(sound);
    free(absolute);
}

TEST(every_default_sound_has_its_length_and_loudness_and_neither_clips_nor_clicks) {
    test_write("Mod/Lua/Encounters/e.lua", "");
    Files *files = files_open(&(FilesOptions){.mod = test_path("Mod"), .defaults = DEFAULTS}, NULL);
    FILE *table = fopen("tests/defaults/sounds.tsv", "r");
    assert_non_null(table);
    int count = 0;
    for (char line[128]; fgets(line, sizeof line, table);) {
        Expected row;
        if (sscanf(line, "%63[^\t] %lf %lf %lf", row.path, &row.seconds, &row.rms_db, &row.peak_db) != 4)
            continue;
        check_sound(files, &row);
        count++;
    }
    assert_int_equal(count, 51);
    fclose(table);
    files_close(files);
}

// Returns the file `result`, for the caller to free. What the program says goes to the file "said".
static Buffer run_synth(const char *score, const char *result) {
    test_write("index.txt", score);
    char *command = mem_format(SYNTH " '%s' '%s' 2>'%s'", test_path("."), test_path("."), test_path("said"));
    assert_int_equal(system(command) != 0, strcmp(result, "said") == 0);
    free(command);
    Buffer contents = {0};
    assert_true(os_read_file(test_path(result), &contents, NULL));
    return contents;
}

TEST(the_same_score_gives_the_same_bytes) {
    static const char score[] = "sound a/b.ogg 0.5 loop 4\nplay noise 1 0 C4:4\n";
    Buffer first = run_synth(score, "a/b.ogg"), second = run_synth(score, "a/b.ogg");
    assert_int_equal(first.length, second.length);
    assert_memory_equal(first.data, second.data, first.length);
    buffer_free(&first);
    buffer_free(&second);
}

TEST(a_mistake_in_a_score_is_named_with_its_line) {
    static const char *const mistakes[][2] = {
        {"sound a.wav 1\nplay sine 1 0 H4", "index.txt:2: \"H4\" is not a note"},
        {"sound a.wav 1 bar 4\nplay sine 1 0 C4:3 |", "index.txt:2: a bar line falls after 0.75 bars"},
        {"sound a.ogg 1 loop 4\nplay sine 1 0 C4:3", "index.txt:2: this lasts 3 steps, in a loop of 4"},
        {"phrase p $p\nsound a.wav 1\nplay sine 1 0 $p", "index.txt:3: the phrase \"$p\" contains itself"},
        {"patch p saw bend 1", "index.txt:1: bend needs 2 number(s)"},
        {"patch p kazoo", "index.txt:1: \"kazoo\" is neither a wave nor a patch"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Buffer said = run_synth(mistakes[i][0], "said");
        assert_contains(buffer_text(&said), mistakes[i][1]);
        buffer_free(&said);
    }
}
