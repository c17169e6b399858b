#include "audio/fixture.h"

#include "base/geometry.h"
#include "support/fixtures.h"

#include <math.h>

float tones(int sample, int channel) {
    return (float)(0.5 * sin(2 * PI * 480 * (channel + 1) * sample / RATE));
}

void write_sound(const char *path, int format, int channels, double seconds, Signal *signal) {
    char *relative = mem_format("Mod/%s", path);
    test_write(relative, "");
    SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(test_path(relative), SFM_WRITE, &info);
    assert_non_null(file);
    int count = (int)lround(seconds * RATE) * channels;
    float *levels = mem_zeroed(count + 1, sizeof *levels);
    for (int i = 0; i < count; i++) levels[i] = signal(i / channels, i % channels);
    assert_int_equal(sf_write_float(file, levels, count), count);
    sf_close(file);
    free(levels);
    free(relative);
}

static Fixture open_mod(const char *mod) {
    Fixture fixture = {.context = context_create(0)};
    fixture.files = files_open(&(FilesOptions){.mod = test_path(mod)}, NULL);
    assert_non_null(fixture.files);
    fixture.audio = audio_create(fixture.context, fixture.files);
    fixture.music = audio_music(fixture.audio);
    return fixture;
}

Fixture fixture_open(void) {
    test_write("Mod/Lua/Encounters/e.lua", "");
    return open_mod("Mod");
}

Fixture fixture_open_zipped(void) {
    test_write("Mod/Lua/Encounters/e.lua", "");
    zip_mod("Mod", "Mod.zip");
    return open_mod("Mod.zip");
}

void fixture_close(Fixture *fixture) {
    audio_destroy(fixture->audio);
    files_close(fixture->files);
    context_destroy(fixture->context);
}

void fixture_step(Fixture *fixture, int frames) {
    for (int i = 0; i < frames; i++) {
        context_tick(fixture->context);
        audio_step(fixture->audio);
    }
}

void fixture_play(Fixture *fixture, const char *name, bool loop) {
    assert_true(audio_load(fixture->audio, fixture->music, CLIP_MUSIC, name, loop, NULL));
    channel_set_volume(fixture->music, 1);
    channel_play(fixture->music);
}
