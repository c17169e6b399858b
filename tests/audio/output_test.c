// Mixes through OpenAL's loopback device, a frame at a time, and looks at the samples.
#include "audio/fixture.h"
#include "audio/output.h"
#include "platform/os.h"

#include <math.h>

enum { FRAME_SAMPLES = RATE / FRAMES_PER_SECOND, LEFT = 0, RIGHT = 1, RAMP_SECONDS = 20 };

typedef struct Playback {
    Fixture mod;
    Output *output;
    float levels[FRAME_SAMPLES][2]; // of the last frame
} Playback;

// Its level tells the time: from 0 at the start to 1 after RAMP_SECONDS.
static float ramp(int sample, int channel) {
    (void)channel;
    return (float)sample / (RAMP_SECONDS * RATE);
}

static float quarter(int sample, int channel) {
    (void)sample, (void)channel;
    return 0.25F;
}

static Playback *playback_around(Fixture mod) {
    Playback *playback = NEW(Playback);
    playback->mod = mod;
    playback->output = output_create_loopback(RATE);
    assert_non_null(playback->output);
    output_attach(playback->output, playback->mod.audio);
    return playback;
}

static Playback *playback_open(void) {
    write_sound("Audio/tones.wav", WAV, 2, 0.0625, tones); // whole cycles, but no whole number of frames
    write_sound("Sounds/flat.wav", WAV, 1, 0.2, quarter);
    return playback_around(fixture_open());
}

static Playback *playback_with_ramp(void) {
    write_sound("Audio/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "ramp", true);
    return playback;
}

static void playback_close(Playback *playback) {
    fixture_close(&playback->mod);
    output_destroy(playback->output);
    free(playback);
}

static void run_with_steps(Playback *playback, int frames, int steps_each) {
    for (int i = 0; i < frames; i++) {
        output_sync(playback->output);
        output_render(playback->output, playback->levels[0], FRAME_SAMPLES);
        fixture_step(&playback->mod, steps_each);
    }
}

static void run(Playback *playback, int frames) {
    run_with_steps(playback, frames, 1);
}

static float last_level(const Playback *playback) {
    return playback->levels[FRAME_SAMPLES - 1][LEFT];
}

static float peak(const Playback *playback) {
    float most = 0;
    for (int i = 0; i < FRAME_SAMPLES; i++) most = fmaxf(most, fabsf(playback->levels[i][LEFT]));
    return most;
}

static void expect_hertz(const Playback *playback, int side, int hertz) {
    int crossings = 0;
    for (int i = 1; i < FRAME_SAMPLES; i++)
        crossings += (playback->levels[i][side] < 0) != (playback->levels[i - 1][side] < 0);
    int wanted = 2 * hertz / FRAMES_PER_SECOND;
    assert_in_range(crossings, wanted - 1, wanted + 1);
}

static void expect_ramp_at(const Playback *playback, double seconds) {
    assert_float_equal(last_level(playback) * RAMP_SECONDS, seconds, 0.005);
    assert_float_equal(channel_time(playback->mod.music), seconds, 0.005);
}

TEST(a_loop_is_heard_sample_for_sample_without_a_gap) {
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "tones", true);
    run(playback, 1);
    for (int frame = 1; frame < 90; frame++) {
        run(playback, 1);
        for (int i = 0; i < FRAME_SAMPLES; i++) {
            assert_near(playback->levels[i][LEFT], tones(frame * FRAME_SAMPLES + i, LEFT));
            assert_near(playback->levels[i][RIGHT], tones(frame * FRAME_SAMPLES + i, RIGHT));
        }
    }
    playback_close(playback);
}

TEST(a_clip_that_does_not_loop_is_heard_once) {
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "tones", false);
    run(playback, 3);
    assert_near(peak(playback), 0.5);
    run(playback, 2); // newer releases of OpenAL Soft fade the last sample out
    for (int frame = 0; frame < 40; frame++) {
        run(playback, 1);
        assert_near(peak(playback), 0);
    }
    channel_play(playback->mod.music);
    run(playback, 2);
    assert_near(peak(playback), 0.5);
    playback_close(playback);
}

TEST(volumes_multiply) {
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "tones", true);
    channel_set_volume(playback->mod.music, 0.5F);
    run(playback, 2);
    assert_near(peak(playback), 0.25);
    output_set_volume(playback->output, 0.4F);
    run(playback, 2);
    assert_near(peak(playback), 0.1);
    output_set_volume(playback->output, 0);
    run(playback, 2);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(music_and_effects_have_volumes_of_their_own) {
    Playback *playback = playback_open();
    output_set_balance(playback->output, 0.5F, 0);
    fixture_play(&playback->mod, "tones", true);
    audio_play_sound(playback->mod.audio, "flat", 1, NULL);
    run(playback, 2);
    assert_near(peak(playback), 0.25);
    output_set_balance(playback->output, 0, 0.4F);
    run(playback, 2);
    assert_near(peak(playback), 0.1);
    playback_close(playback);
}

TEST(pitch_and_the_speed_of_the_game_multiply) {
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "tones", true);
    channel_set_pitch(playback->mod.music, 1.5F);
    run(playback, 2);
    expect_hertz(playback, LEFT, 720);
    expect_hertz(playback, RIGHT, 1440);
    output_set_speed(playback->output, 4);
    run_with_steps(playback, 30, 4);
    expect_hertz(playback, LEFT, 2880);
    playback_close(playback);
}

TEST(one_shots_overlap_and_end) {
    Playback *playback = playback_open();
    audio_play_sound(playback->mod.audio, "flat", 1, NULL);
    run(playback, 6);
    assert_near(last_level(playback), 0.25);
    audio_play_sound(playback->mod.audio, "flat", 0.5F, NULL);
    audio_play_sound(playback->mod.audio, "absent", 1, NULL);
    run(playback, 2);
    assert_near(last_level(playback), 0.375);
    run(playback, 6);
    assert_near(last_level(playback), 0.125);
    run(playback, 6);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(pausing_and_stopping_everything_reaches_one_shots) {
    Playback *playback = playback_open();
    audio_play_sound(playback->mod.audio, "flat", 1, NULL);
    run(playback, 2);
    audio_pause_all(playback->mod.audio);
    run(playback, 30);
    assert_near(peak(playback), 0);
    audio_unpause_all(playback->mod.audio);
    run(playback, 2);
    assert_near(last_level(playback), 0.25);
    audio_stop_all(playback->mod.audio);
    run(playback, 2);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(a_flood_of_one_shots_leaves_room_for_a_channel) {
    Playback *playback = playback_open();
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 2000; i++) audio_play_sound(playback->mod.audio, "flat", 0, NULL);
        output_sync(playback->output);
    }
    fixture_play(&playback->mod, "tones", true);
    run(playback, 2);
    assert_near(peak(playback), 0.5);
    playback_close(playback);
}

enum { CROWD = 12 };

// Each is a file of its own, and together they are as loud as one.
static void play_crowd(Playback *playback) {
    for (int i = 0; i < CROWD; i++)
        assert_true(audio_play_sound(playback->mod.audio, (char[]){(char)('a' + i), 0}, 1.0F / CROWD, NULL));
}

static Playback *playback_with_crowd(double seconds, Signal *signal) {
    for (int i = 0; i < CROWD; i++) {
        char *path = mem_format("Sounds/%c.wav", 'a' + i);
        write_sound(path, WAV, 1, seconds, signal);
        free(path);
    }
    Playback *playback = playback_open();
    play_crowd(playback);
    return playback;
}

TEST(new_one_shots_join_in_four_at_a_time_but_known_ones_at_once) {
    Playback *playback = playback_with_crowd(0.2, quarter);
    for (int heard = 4; heard <= CROWD; heard += 4) {
        run(playback, 1);
        assert_near(last_level(playback), 0.25 * heard / CROWD);
    }
    run(playback, 15);
    assert_near(peak(playback), 0);
    play_crowd(playback);
    run(playback, 1);
    assert_near(last_level(playback), 0.25);
    playback_close(playback);
}

TEST(stopping_everything_reaches_one_shots_that_have_yet_to_join_in) {
    Playback *playback = playback_with_crowd(0.2, quarter);
    run(playback, 1);
    audio_stop_all(playback->mod.audio);
    run(playback, 2);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(a_late_one_shot_skips_what_it_missed_but_not_a_pause) {
    write_sound("Sounds/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Playback *playback = playback_with_crowd(0.1, quarter);
    audio_play_sound(playback->mod.audio, "ramp", 1,
                     NULL); // queued after the others, so it waits for three syncs
    run_with_steps(playback, 1, 60);
    audio_pause_all(playback->mod.audio);
    run_with_steps(playback, 1, 600);
    audio_unpause_all(playback->mod.audio);
    run_with_steps(playback, 1, 0);
    run(playback, 30);
    assert_float_equal(last_level(playback) * RAMP_SECONDS, 1.5, 0.005);
    playback_close(playback);
}

TEST(a_long_one_shot_in_a_zip_is_heard_once_it_is_unpacked) {
    write_sound("Sounds/ramp.wav", WAV, 1, RAMP_SECONDS, ramp);
    Playback *playback = playback_around(fixture_open_zipped());
    audio_play_sound(playback->mod.audio, "ramp", 1, NULL);
    output_sync(playback->output);
    while (!files_prepare(files_find(playback->mod.files, "Sounds/ramp.wav"))) os_sleep(0.001);
    run(playback, 60);
    assert_float_equal(last_level(playback) * RAMP_SECONDS, 1, 0.005);
    playback_close(playback);
}

TEST(a_long_clip_follows_seeks_pauses_and_reversal) {
    Playback *playback = playback_with_ramp();
    run(playback, 60);
    expect_ramp_at(playback, 1);
    channel_seek(playback->mod.music, 19.5F);
    run(playback, 60);
    expect_ramp_at(playback, 0.5);
    channel_pause(playback->mod.music);
    run(playback, 60);
    assert_near(peak(playback), 0);
    channel_unpause(playback->mod.music);
    run(playback, 30);
    expect_ramp_at(playback, 1);
    channel_set_pitch(playback->mod.music, -2);
    run(playback, 60);
    expect_ramp_at(playback, 19);
    channel_stop(playback->mod.music);
    run(playback, 2);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(a_paused_output_keeps_its_place) {
    Playback *playback = playback_with_ramp();
    run(playback, 60);
    output_set_paused(playback->output, true);
    run_with_steps(playback, 10, 0);
    assert_near(peak(playback), 0);
    output_set_paused(playback->output, false);
    run(playback, 30);
    expect_ramp_at(playback, 1.5);
    playback_close(playback);
}

TEST(the_music_jumps_to_a_simulation_that_has_left_it_behind) {
    Playback *playback = playback_with_ramp();
    run(playback, 30);
    fixture_step(&playback->mod, 300);
    run(playback, 30);
    expect_ramp_at(playback, 6);
    playback_close(playback);
}

TEST(attaching_midway_takes_up_channels_but_not_past_one_shots) {
    Playback *playback = playback_with_ramp();
    run(playback, 10);
    fixture_close(&playback->mod);
    playback->mod = fixture_open();
    fixture_play(&playback->mod, "ramp", true);
    fixture_step(&playback->mod, 600);
    audio_play_sound(playback->mod.audio, "flat", 1, NULL);
    output_attach(playback->output, playback->mod.audio);
    run(playback, 6);
    expect_ramp_at(playback, 10.1);
    playback_close(playback);
}

TEST(a_destroyed_channel_falls_silent) {
    Playback *playback = playback_open();
    Channel *channel = audio_add_channel(playback->mod.audio, "extra", NULL);
    audio_load(playback->mod.audio, channel, CLIP_SOUND, "flat", true, NULL);
    channel_play(channel);
    run(playback, 30);
    assert_near(last_level(playback), 0.25);
    audio_remove_channel(playback->mod.audio, "extra", NULL);
    run(playback, 2);
    assert_near(peak(playback), 0);
    playback_close(playback);
}

TEST(wild_numbers_do_not_break_the_output) {
    static const float wild[] = {3e38F, -3e38F, 1e-40F, 0};
    Playback *playback = playback_open();
    fixture_play(&playback->mod, "tones", true);
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        channel_seek(playback->mod.music, wild[i]);
        channel_set_pitch(playback->mod.music, wild[i]);
        run(playback, 3);
    }
    channel_set_pitch(playback->mod.music, 1);
    channel_play(playback->mod.music);
    run(playback, 2);
    expect_hertz(playback, LEFT, 480);
    playback_close(playback);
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

// OpenAL cannot hold this speed exactly, and alone would be 12 ms behind by the end.
TEST(offline_music_keeps_to_the_simulation) {
    Playback *playback = playback_with_ramp();
    output_destroy(playback->output);
    playback->output = output_create_offline(RATE);
    output_attach(playback->output, playback->mod.audio);
    channel_set_pitch(playback->mod.music, 0.3F);
    run(playback, 60 * FRAMES_PER_SECOND);
    expect_ramp_at(playback, 18);
    playback_close(playback);
}
