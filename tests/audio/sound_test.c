#include "assets/sound.h"
#include "assets/sound_damage.h"
#include "audio/fixture.h"

#include <math.h>

// Reads from `start` in a second's worth of tones, and compares each side with its tone.
static void expect_tones(int format, int start, double tolerance) {
    write_sound("Sounds/a.wav", format, 2, 1, tones);
    Fixture fixture = fixture_open();
    const File *file = files_find(fixture.files, "Sounds/a.wav");
    Sound *sound = sound_open(fixture.files, file, NULL);
    assert_non_null(sound);
    assert_true(sound_is_whole(fixture.files, file, NULL));
    assert_int_equal(sound_rate(sound), RATE);
    assert_int_equal(sound_length(sound), RATE);
    StereoSample samples[5000];
    sound_read(sound, 40000, samples, COUNT_OF(samples));
    sound_read(sound, start, samples, COUNT_OF(samples));
    for (int i = 0; i < (int)COUNT_OF(samples); i++) {
        assert_float_equal(samples[i].left / 32768.0, tones(start + i, 0), tolerance);
        assert_float_equal(samples[i].right / 32768.0, tones(start + i, 1), tolerance);
    }
    sound_close(sound);
    fixture_close(&fixture);
}

TEST(a_format_is_told_by_content_and_can_be_sought_in) {
    expect_tones(WAV, 12345, 0.001);
    expect_tones(SF_FORMAT_WAV | SF_FORMAT_FLOAT, 12345, 0.001);
    expect_tones(SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 12345, 0.001);
    expect_tones(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 12345, 0.05);
    expect_tones(SF_FORMAT_OGG | SF_FORMAT_OPUS, 12345, 0.05);
}

static StereoSample read_sample(int channels, Signal *signal, int index) {
    write_sound("Sounds/a.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, channels, 0.01, signal);
    Fixture fixture = fixture_open();
    Sound *sound = sound_open(fixture.files, files_find(fixture.files, "Sounds/a.wav"), NULL);
    StereoSample sample = {1, 1};
    sound_read(sound, index, &sample, 1);
    sound_close(sound);
    fixture_close(&fixture);
    return sample;
}

static float out_of_range(int sample, int channel) {
    return sample > 0 ? NAN : channel == 0 ? 3 : -3;
}

TEST(levels_beyond_full_scale_are_clamped) {
    assert_int_equal(read_sample(2, out_of_range, 0).left, INT16_MAX);
    assert_int_equal(read_sample(2, out_of_range, 0).right, INT16_MIN);
    assert_int_equal(read_sample(2, out_of_range, 1).left, 0);
}

static float fourth_channel(int sample, int channel) {
    (void)sample;
    return channel == 3 ? 0.5F : 0;
}

TEST(any_number_of_channels_becomes_stereo) {
    assert_int_equal(read_sample(1, tones, 25).right, 16384);
    assert_int_equal(read_sample(4, fourth_channel, 0).left, 8192);
    assert_int_equal(read_sample(4, fourth_channel, 0).right, 8192);
}

TEST(beyond_the_end_is_silence) {
    assert_int_equal(read_sample(1, tones, 525).left, 0);
}

TEST(a_file_cut_anywhere_opens_or_is_refused_by_name) {
    write_sound("Sounds/whole.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2, 3, tones);
    Fixture fixture = fixture_open();
    Buffer whole = {0};
    assert_true(files_read(fixture.files, files_find(fixture.files, "Sounds/whole.ogg"), &whole, NULL));
    fixture_close(&fixture);
    int opened = 0;
    for (size_t length = 0; length < whole.length; length += whole.length / 20) {
        test_write_bytes("Mod/Sounds/cut.ogg", whole.data, length);
        fixture = fixture_open();
        Error error = {0};
        Sound *sound = sound_open(fixture.files, files_find(fixture.files, "Sounds/cut.ogg"), &error);
        if (sound)
            assert_in_range(sound_length(sound), 0, 3 * RATE);
        else
            assert_string_equal(error.file, "Sounds/cut.ogg");
        opened += sound != NULL;
        sound_close(sound);
        fixture_close(&fixture);
    }
    assert_in_range(opened, 1, 19);
    buffer_free(&whole);
}
