#include "audio/fixture.h"
#include "base/containers.h"

#include <math.h>

static Fixture play_second(bool loop) {
    write_sound("Audio/song.wav", WAV, 1, 1, tones);
    write_sound("Sounds/ding.wav", WAV, 1, 0.1, tones);
    Fixture fixture = fixture_open();
    fixture_play(&fixture, "song", loop);
    return fixture;
}

TEST(a_clip_ends_on_the_step_that_reaches_its_length) {
    Fixture fixture = play_second(false);
    fixture_step(&fixture, 59);
    assert_true(channel_is_playing(fixture.music));
    assert_near(channel_time(fixture.music), 59 / 60.0);
    fixture_step(&fixture, 1);
    assert_false(channel_is_playing(fixture.music));
    assert_near(channel_time(fixture.music), 0);
    fixture_close(&fixture);
}

TEST(a_loop_wraps_in_both_directions) {
    Fixture fixture = play_second(true);
    fixture_step(&fixture, 135);
    assert_near(channel_time(fixture.music), 0.25);
    channel_set_pitch(fixture.music, -3);
    fixture_step(&fixture, 50);
    assert_near(channel_time(fixture.music), 0.75);
    assert_true(channel_is_playing(fixture.music));
    fixture_close(&fixture);
}

TEST(a_clip_that_ended_unobserved_stays_ended) {
    Fixture fixture = play_second(false);
    fixture_step(&fixture, 70);
    channel_set_pitch(fixture.music, -1);
    fixture_step(&fixture, 30);
    assert_false(channel_is_playing(fixture.music));

    channel_set_pitch(fixture.music, 1);
    channel_play(fixture.music);
    fixture_step(&fixture, 70);
    channel_seek(fixture.music, 0.5F);
    assert_false(channel_is_playing(fixture.music));

    channel_play(fixture.music);
    assert_near(channel_time(fixture.music), 0.5);
    fixture_step(&fixture, 70);
    channel_pause(fixture.music);
    channel_play(fixture.music);
    assert_true(channel_is_playing(fixture.music));
    fixture_close(&fixture);
}

TEST(wild_numbers_leave_the_time_inside_the_clip) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-40F};
    Fixture fixture = play_second(true);
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        channel_seek(fixture.music, wild[i]);
        channel_set_pitch(fixture.music, wild[i]);
        channel_set_volume(fixture.music, wild[i]);
        fixture_step(&fixture, 100);
        assert_true(channel_time(fixture.music) >= 0 && channel_time(fixture.music) < 1);
        assert_true(channel_volume(fixture.music) >= 0 && channel_volume(fixture.music) <= 1);
    }
    fixture_close(&fixture);
}

static uint64_t digest_after(int steps, bool observe) {
    Fixture fixture = play_second(false);
    for (int i = 0; i < steps; i++) {
        fixture_step(&fixture, 1);
        if (observe) channel_time(fixture.music);
    }
    Digest digest = {0};
    audio_digest(fixture.audio, &digest);
    fixture_close(&fixture);
    return digest.hash;
}

TEST(looking_at_a_channel_does_not_change_it) {
    assert_true(digest_after(90, true) == digest_after(90, false));
    assert_true(digest_after(30, false) != digest_after(31, false));
}

TEST(bad_files_warn_once_and_play_as_silence) {
    test_write("Mod/Audio/empty.ogg", "");
    test_write("Mod/Audio/words.ogg", "This is a text file of more than forty-four letters.");
    test_write("Mod/Audio/fake.ogg", "OggS is how it starts, but the rest of it is no sound.");
    static const char *const names[] = {"absent", "empty", "words", "fake"};
    Fixture fixture = fixture_open();
    for (int i = 0; i < 8; i++) {
        fixture_play(&fixture, names[i % 4], false);
        fixture_step(&fixture, 90);
        assert_near(channel_time(fixture.music), 1.5);
    }
    assert_int_equal(arrlen(fixture.context->log.lines), 4);
    for (int i = 0; i < 4; i++) assert_contains(fixture.context->log.lines[i].text, names[i]);
    fixture_close(&fixture);
}

TEST(strictness_refuses_a_bad_file_but_in_retro_mode) {
    test_write("Mod/Sounds/fake.ogg", "OggS is how it starts, but the rest of it is no sound.");
    Fixture fixture = fixture_open();
    fixture.context->log.strict = true;
    Error error = {0};
    assert_false(audio_play_sound(fixture.audio, "fake", 1, &error));
    assert_contains(error.message, "Sounds/fake.ogg: the file is damaged");
    assert_false(fixture.context->log.failed);
    assert_false(audio_play_sound(fixture.audio, "fake", 1, NULL));
    assert_true(fixture.context->log.failed);
    fixture.context->profile = PROFILE_UNITALE;
    assert_true(audio_play_sound(fixture.audio, "fake", 1, NULL));
    fixture_close(&fixture);
}

TEST(a_file_with_no_samples_ends_at_once) {
    write_sound("Audio/nothing.wav", WAV, 1, 0, tones);
    Fixture fixture = fixture_open();
    fixture_play(&fixture, "nothing", false);
    assert_false(channel_is_playing(fixture.music));
    fixture_play(&fixture, "nothing", true);
    fixture_step(&fixture, 1);
    assert_true(channel_time(fixture.music) == 0);
    fixture_close(&fixture);
}

TEST(limits_hold_for_files_channels_and_names) {
    Fixture fixture = play_second(true);
    fixture.context->limits.most[LIMIT_SOUND_BYTES] = 1000;
    fixture.context->limits.most[LIMIT_OBJECTS] = 2;
    Error error = {0};
    assert_false(audio_play_sound(fixture.audio, "ding", 1, &error));
    assert_contains(error.message, "Sounds/ding.wav passed the sound-bytes limit");
    assert_true(error.is_limit);
    assert_non_null(audio_add_channel(fixture.audio, "second", &error));
    assert_null(audio_add_channel(fixture.audio, "third", &error));
    assert_contains(error.message, "audio channels passed the objects limit");
    assert_true(audio_play_voice(fixture.audio, "a", &error) && audio_play_voice(fixture.audio, "b", &error));
    assert_false(audio_play_voice(fixture.audio, "c", &error));
    fixture_close(&fixture);
}

TEST(cues_tell_what_was_played_and_when) {
    Fixture fixture = play_second(true);
    fixture_step(&fixture, 7);
    audio_replace_sound(fixture.audio, "Hurt", "ding", NULL);
    audio_play_sound(fixture.audio, "hurt", 2, NULL);
    int64_t cursor = 0;
    assert_int_equal(clip_kind(audio_next_cue(fixture.audio, &cursor)->clip), CLIP_MUSIC);
    const Cue *cue = audio_next_cue(fixture.audio, &cursor);
    assert_string_equal(clip_name(cue->clip), "ding");
    assert_int_equal(cue->frame, 7);
    assert_near(cue->volume, 1);
    assert_null(audio_next_cue(fixture.audio, &cursor));

    for (int i = 0; i < 3 * CUES_KEPT; i++) audio_play_sound(fixture.audio, "ding", 1, NULL);
    int remembered = 0;
    while (audio_next_cue(fixture.audio, &cursor)) remembered++;
    assert_int_equal(remembered, CUES_KEPT);
    fixture_close(&fixture);
}
