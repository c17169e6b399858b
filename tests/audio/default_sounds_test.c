// Checks the sounds that the build has rendered, and the program that renders them.
#include "assets/sound.h"
#include "audio/fixture.h"
#include "platform/os.h"

#include <math.h>

#define DEFAULTS "build/share/understudy/Default"
#define SYNTH "build/release/tools/synth"

// The names that mods use, and the lengths in seconds that they are used to.
static const struct {
    const char *path;
    double seconds;
} expected[] = {
    {"Audio/mus_battle1 fj7x.ogg", 53.638},
    {"Audio/mus_battle1.ogg", 55.084},
    {"Audio/mus_gameover.ogg", 46.357},
    {"Sounds/BeginBattle1.wav", 1.257},
    {"Sounds/BeginBattle2.wav", 0.073},
    {"Sounds/BeginBattle3.wav", 0.334},
    {"Sounds/dogsecret.wav", 0.639},
    {"Sounds/enemydust.wav", 1.714},
    {"Sounds/healsound.wav", 0.435},
    {"Sounds/heartbeatbreaker.wav", 0.710},
    {"Sounds/heartsplosion.wav", 0.710},
    {"Sounds/hitsound.wav", 0.451},
    {"Sounds/HotCat.wav", 0.595},
    {"Sounds/HotDog.wav", 0.639},
    {"Sounds/hurtsound.wav", 0.472},
    {"Sounds/LegHero.wav", 0.755},
    {"Sounds/levelup.wav", 0.984},
    {"Sounds/menuconfirm.wav", 0.187},
    {"Sounds/menumove.wav", 0.023},
    {"Sounds/runaway.wav", 1.257},
    {"Sounds/saved.wav", 0.566},
    {"Sounds/SeaTea.wav", 0.791},
    {"Sounds/slice.wav", 0.551},
    {"Sounds/success.wav", 1.045},
    {"Sounds/Voices/monsterfont.wav", 0.052},
    {"Sounds/Voices/tem1.wav", 0.044},
    {"Sounds/Voices/tem2.wav", 0.044},
    {"Sounds/Voices/tem3.wav", 0.044},
    {"Sounds/Voices/tem4.wav", 0.044},
    {"Sounds/Voices/tem5.wav", 0.044},
    {"Sounds/Voices/tem6.wav", 0.044},
    {"Sounds/Voices/uifont.wav", 0.104},
    {"Sounds/Voices/uifontold.wav", 1.714},
    {"Sounds/Voices/v_asriel.wav", 0.059},
    {"Sounds/Voices/v_flowey.wav", 0.058},
    {"Sounds/Voices/v_floweymad.wav", 0.102},
    {"Sounds/Voices/v_fluffybuns.wav", 0.094},
    {"Sounds/Voices/v_papyrus.wav", 0.098},
    {"Sounds/Voices/v_sans.wav", 0.141},
};

static void check_levels(const char *path, const StereoSample *samples, int count) {
    double sum = 0, peak = 0;
    for (int i = 0; i < count; i++) {
        sum += samples[i].left;
        peak = fmax(peak, fmax(abs(samples[i].left), abs(samples[i].right)));
    }
    if (peak < 0.25 * INT16_MAX || peak > 0.9 * INT16_MAX) fail_msg("%s peaks at %g", path, peak);
    if (fabs(sum / count) > 0.005 * INT16_MAX) fail_msg("%s is off centre by %g", path, sum / count);
}

// A loop's end must meet its start, and a sound must start and end near silence.
static void check_ends(const char *path, StereoSample first, StereoSample last) {
    int step = strstr(path, ".ogg") ? abs(first.left - last.left) : abs(first.left) + abs(last.left);
    if (step > 0.02 * INT16_MAX) fail_msg("%s clicks by %d", path, step);
}

static void check_sound(Files *files, const char *path, double seconds) {
    char *absolute = mem_format("/Default/%s", path);
    const File *file = files_find(files, absolute);
    assert_non_null(file);
    assert_string_equal(file->path, absolute);
    Sound *sound = sound_open(files, file, NULL);
    int count = (int)sound_length(sound);
    assert_near((double)count / sound_rate(sound), seconds);
    StereoSample *samples = mem_zeroed(count, sizeof *samples);
    sound_read(sound, 0, samples, count);
    check_levels(path, samples, count);
    check_ends(path, samples[0], samples[count - 1]);
    free(samples);
    sound_close(sound);
    free(absolute);
}

TEST(every_default_sound_has_its_length_and_neither_clips_nor_clicks) {
    test_write("Mod/Lua/Encounters/e.lua", "");
    Files *files = files_open(&(FilesOptions){.mod = test_path("Mod"), .defaults = DEFAULTS}, NULL);
    for (size_t i = 0; i < COUNT_OF(expected); i++) check_sound(files, expected[i].path, expected[i].seconds);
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
