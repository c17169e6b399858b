// Mixes through OpenAL's loopback device, a frame at a time, and looks at the samples.
#include "audio/fixture.h"
#include "audio/output.h"
#include "platform/os.h"

#include <math.h>

enum { FRAME_SAMPLES = RATE / FRAMES_PER_SECOND, LEFT = 0, RIGHT = 1, RAMP_SECONDS = 20 };

typedef struct Rig {
    Fixture mod;
    Output *output;
    float levels[FRAME_SAMPLES][2]; // of the last frame
} Rig;

// Its level tells the time: from 0 at the start to 1 after RAMP_SECONDS.
static float ramp(int sample, int channel) {
    (void)channel;
    return (float)sample / (RAMP_SECONDS * RATE);
}

static float quarter(int sample, int channel) {
    (void)sample, (void)channel;
    return 0.25F;
}

static Rig *rig_around(Fixture mod) {
    Rig *rig = NEW(Rig);
    rig->mod = mod;
    rig->output = output_create_loopback(RATE);
    assert_non_null(rig->output);
    output_attach(rig->output, rig->mod.audio);
    return rig;
}

static Rig *rig_open(void) {
    write_sound("Audio/tones.wav", WAV, 2, 0.0625, tones); // whole cycles, but no whole number of frames
    write_sound("Sounds/flat.wav", WAV, 1, 0.2, quarter);
    return rig_around(fixture_open());
}

static Rig *rig_with_ramp(void) {
    write_sound("Audio/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "ramp", true);
    return rig;
}

static void rig_close(Rig *rig) {
    fixture_close(&rig->mod);
    output_destroy(rig->output);
    free(rig);
}

static void run_with_steps(Rig *rig, int frames, int steps_each) {
    for (int i = 0; i < frames; i++) {
        output_sync(rig->output);
        output_render(rig->output, rig->levels[0], FRAME_SAMPLES);
        fixture_step(&rig->mod, steps_each);
    }
}

static void run(Rig *rig, int frames) {
    run_with_steps(rig, frames, 1);
}

static float last_level(const Rig *rig) {
    return rig->levels[FRAME_SAMPLES - 1][LEFT];
}

static float peak(const Rig *rig) {
    float most = 0;
    for (int i = 0; i < FRAME_SAMPLES; i++) most = fmaxf(most, fabsf(rig->levels[i][LEFT]));
    return most;
}

static void expect_hertz(const Rig *rig, int side, int hertz) {
    int crossings = 0;
    for (int i = 1; i < FRAME_SAMPLES; i++)
        crossings += (rig->levels[i][side] < 0) != (rig->levels[i - 1][side] < 0);
    int wanted = 2 * hertz / FRAMES_PER_SECOND;
    assert_in_range(crossings, wanted - 1, wanted + 1);
}

static void expect_ramp_at(const Rig *rig, double seconds) {
    assert_float_equal(last_level(rig) * RAMP_SECONDS, seconds, 0.005);
    assert_float_equal(channel_time(rig->mod.music), seconds, 0.005);
}

TEST(a_loop_is_heard_sample_for_sample_without_a_gap) {
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "tones", true);
    run(rig, 1);
    for (int frame = 1; frame < 90; frame++) {
        run(rig, 1);
        for (int i = 0; i < FRAME_SAMPLES; i++) {
            assert_near(rig->levels[i][LEFT], tones(frame * FRAME_SAMPLES + i, LEFT));
            assert_near(rig->levels[i][RIGHT], tones(frame * FRAME_SAMPLES + i, RIGHT));
        }
    }
    rig_close(rig);
}

TEST(a_clip_that_does_not_loop_is_heard_once) {
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "tones", false);
    run(rig, 3);
    assert_near(peak(rig), 0.5);
    run(rig, 1);
    for (int frame = 0; frame < 40; frame++) {
        run(rig, 1);
        assert_near(peak(rig), 0);
    }
    channel_play(rig->mod.music);
    run(rig, 2);
    assert_near(peak(rig), 0.5);
    rig_close(rig);
}

TEST(volumes_multiply) {
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "tones", true);
    channel_set_volume(rig->mod.music, 0.5F);
    run(rig, 2);
    assert_near(peak(rig), 0.25);
    output_set_volume(rig->output, 0.4F);
    run(rig, 2);
    assert_near(peak(rig), 0.1);
    output_set_volume(rig->output, 0);
    run(rig, 2);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(pitch_and_the_speed_of_the_game_multiply) {
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "tones", true);
    channel_set_pitch(rig->mod.music, 1.5F);
    run(rig, 2);
    expect_hertz(rig, LEFT, 720);
    expect_hertz(rig, RIGHT, 1440);
    output_set_speed(rig->output, 4);
    run_with_steps(rig, 30, 4);
    expect_hertz(rig, LEFT, 2880);
    rig_close(rig);
}

TEST(one_shots_overlap_and_end) {
    Rig *rig = rig_open();
    audio_play_sound(rig->mod.audio, "flat", 1, NULL);
    run(rig, 6);
    assert_near(last_level(rig), 0.25);
    audio_play_sound(rig->mod.audio, "flat", 0.5F, NULL);
    audio_play_sound(rig->mod.audio, "absent", 1, NULL);
    run(rig, 2);
    assert_near(last_level(rig), 0.375);
    run(rig, 6);
    assert_near(last_level(rig), 0.125);
    run(rig, 6);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(pausing_and_stopping_everything_reaches_one_shots) {
    Rig *rig = rig_open();
    audio_play_sound(rig->mod.audio, "flat", 1, NULL);
    run(rig, 2);
    audio_pause_all(rig->mod.audio);
    run(rig, 30);
    assert_near(peak(rig), 0);
    audio_unpause_all(rig->mod.audio);
    run(rig, 2);
    assert_near(last_level(rig), 0.25);
    audio_stop_all(rig->mod.audio);
    run(rig, 2);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(a_flood_of_one_shots_leaves_room_for_a_channel) {
    Rig *rig = rig_open();
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 2000; i++) audio_play_sound(rig->mod.audio, "flat", 0, NULL);
        output_sync(rig->output);
    }
    fixture_play(&rig->mod, "tones", true);
    run(rig, 2);
    assert_near(peak(rig), 0.5);
    rig_close(rig);
}

enum { CROWD = 12 };

// Each is a file of its own, and together they are as loud as one.
static void play_crowd(Rig *rig) {
    for (int i = 0; i < CROWD; i++)
        assert_true(audio_play_sound(rig->mod.audio, (char[]){(char)('a' + i), 0}, 1.0F / CROWD, NULL));
}

static Rig *rig_with_crowd(double seconds, Signal *signal) {
    for (int i = 0; i < CROWD; i++) {
        char *path = mem_format("Sounds/%c.wav", 'a' + i);
        write_sound(path, WAV, 1, seconds, signal);
        free(path);
    }
    Rig *rig = rig_open();
    play_crowd(rig);
    return rig;
}

TEST(new_one_shots_join_in_four_at_a_time_but_known_ones_at_once) {
    Rig *rig = rig_with_crowd(0.2, quarter);
    for (int heard = 4; heard <= CROWD; heard += 4) {
        run(rig, 1);
        assert_near(last_level(rig), 0.25 * heard / CROWD);
    }
    run(rig, 15);
    assert_near(peak(rig), 0);
    play_crowd(rig);
    run(rig, 1);
    assert_near(last_level(rig), 0.25);
    rig_close(rig);
}

TEST(stopping_everything_reaches_one_shots_that_have_yet_to_join_in) {
    Rig *rig = rig_with_crowd(0.2, quarter);
    run(rig, 1);
    audio_stop_all(rig->mod.audio);
    run(rig, 2);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(a_late_one_shot_skips_what_it_missed_but_not_a_pause) {
    write_sound("Sounds/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Rig *rig = rig_with_crowd(0.1, quarter);
    audio_play_sound(rig->mod.audio, "ramp", 1, NULL); // behind the crowd, so it waits for three syncs
    run_with_steps(rig, 1, 60);
    audio_pause_all(rig->mod.audio);
    run_with_steps(rig, 1, 600);
    audio_unpause_all(rig->mod.audio);
    run_with_steps(rig, 1, 0);
    run(rig, 30);
    assert_float_equal(last_level(rig) * RAMP_SECONDS, 1.5, 0.005);
    rig_close(rig);
}

TEST(a_long_one_shot_in_a_zip_is_heard_once_it_is_unpacked) {
    write_sound("Sounds/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Rig *rig = rig_around(fixture_open_zipped());
    audio_play_sound(rig->mod.audio, "ramp", 1, NULL);
    output_sync(rig->output);
    while (!files_prepare(files_find(rig->mod.files, "Sounds/ramp.wav"))) os_sleep(0.001);
    run(rig, 60);
    assert_float_equal(last_level(rig) * RAMP_SECONDS, 1, 0.005);
    rig_close(rig);
}

TEST(a_long_clip_follows_seeks_pauses_and_reversal) {
    Rig *rig = rig_with_ramp();
    run(rig, 60);
    expect_ramp_at(rig, 1);
    channel_seek(rig->mod.music, 19.5F);
    run(rig, 60);
    expect_ramp_at(rig, 0.5);
    channel_pause(rig->mod.music);
    run(rig, 60);
    assert_near(peak(rig), 0);
    channel_unpause(rig->mod.music);
    run(rig, 30);
    expect_ramp_at(rig, 1);
    channel_set_pitch(rig->mod.music, -2);
    run(rig, 60);
    expect_ramp_at(rig, 19);
    channel_stop(rig->mod.music);
    run(rig, 2);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(a_paused_output_keeps_its_place) {
    Rig *rig = rig_with_ramp();
    run(rig, 60);
    output_set_paused(rig->output, true);
    run_with_steps(rig, 10, 0);
    assert_near(peak(rig), 0);
    output_set_paused(rig->output, false);
    run(rig, 30);
    expect_ramp_at(rig, 1.5);
    rig_close(rig);
}

TEST(the_music_jumps_to_a_simulation_that_has_left_it_behind) {
    Rig *rig = rig_with_ramp();
    run(rig, 30);
    fixture_step(&rig->mod, 300);
    run(rig, 30);
    expect_ramp_at(rig, 6);
    rig_close(rig);
}

TEST(attaching_midway_takes_up_channels_but_not_past_one_shots) {
    Rig *rig = rig_with_ramp();
    run(rig, 10);
    fixture_close(&rig->mod);
    rig->mod = fixture_open();
    fixture_play(&rig->mod, "ramp", true);
    fixture_step(&rig->mod, 600);
    audio_play_sound(rig->mod.audio, "flat", 1, NULL);
    output_attach(rig->output, rig->mod.audio);
    run(rig, 6);
    expect_ramp_at(rig, 10.1);
    rig_close(rig);
}

TEST(a_destroyed_channel_falls_silent) {
    Rig *rig = rig_open();
    Channel *channel = audio_add_channel(rig->mod.audio, "extra", NULL);
    audio_load(rig->mod.audio, channel, CLIP_SOUND, "flat", true, NULL);
    channel_play(channel);
    run(rig, 30);
    assert_near(last_level(rig), 0.25);
    audio_remove_channel(rig->mod.audio, "extra", NULL);
    run(rig, 2);
    assert_near(peak(rig), 0);
    rig_close(rig);
}

TEST(wild_numbers_do_not_break_the_output) {
    static const float wild[] = {3e38F, -3e38F, 1e-40F, 0};
    Rig *rig = rig_open();
    fixture_play(&rig->mod, "tones", true);
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        channel_seek(rig->mod.music, wild[i]);
        channel_set_pitch(rig->mod.music, wild[i]);
        run(rig, 3);
    }
    channel_set_pitch(rig->mod.music, 1);
    channel_play(rig->mod.music);
    run(rig, 2);
    expect_hertz(rig, LEFT, 480);
    rig_close(rig);
}

// OpenAL reads this once, so it is set before any test runs.
__attribute__((constructor)) static void offer_no_device(void) {
    setenv("ALSOFT_DRIVERS", "none", 1);
}

TEST(with_no_device_the_battle_goes_on) {
    write_sound("Audio/tones.wav", WAV, 2, 1, tones);
    Fixture mod = fixture_open();
    Output *output = output_create();
    output_attach(output, mod.audio);
    fixture_play(&mod, "tones", true);
    for (int frame = 0; frame < 30; frame++) {
        fixture_step(&mod, 1);
        output_sync(output);
        os_sleep(0.001);
    }
    assert_near(channel_time(mod.music), 0.5);
    output_destroy(output);
    fixture_close(&mod);
}
