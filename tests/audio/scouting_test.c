// The lengths of sounds in a zip, which the scout learns ahead.
#include "assets/scout.h"
#include "audio/fixture.h"

static Fixture open_scouted(Scout *scout) {
    Fixture mod = fixture_open_zipped();
    audio_use_scout(mod.audio, scout);
    scout_set_out(scout, test_path("Mod.zip"), &mod.context->limits);
    return mod;
}

static Scout *new_scout(void) {
    Limits limits = limits_default();
    return scout_create(&limits);
}

static float length_of(Fixture *mod, const char *name) {
    fixture_play(mod, name, true);
    return channel_length(mod->music);
}

TEST(a_zipped_songs_length_is_known_without_unpacking_it) {
    write_sound("Audio/song.wav", WAV, 2, 7.3, tones);
    Fixture plain = fixture_open();
    Scout *scout = new_scout();
    Fixture mod = open_scouted(scout);
    scout_wait(scout);
    fixture_play(&mod, "song", true);
    test_write("Mod.zip", ""); // so that only the scout can answer
    assert_true(channel_length(mod.music) == length_of(&plain, "song"));
    assert_near(channel_length(mod.music), 7.3);
    fixture_close(&mod);
    fixture_close(&plain);
    scout_destroy(scout);
}

TEST(a_song_that_was_replaced_has_its_new_length_at_once) {
    Scout *scout = new_scout();
    for (int seconds = 2; seconds <= 4; seconds++) {
        write_sound("Audio/song.wav", WAV, 2, seconds, tones);
        Fixture mod = open_scouted(scout);
        assert_near(length_of(&mod, "song"), seconds);
        scout_wait(scout);
        fixture_close(&mod);
    }
    scout_destroy(scout);
}

TEST(a_damaged_song_is_the_battles_to_report) {
    enum { SIZE = 300000 };
    char *zeroes = mem_zeroed(SIZE, 1);
    test_write_bytes("Mod/Audio/song.ogg", zeroes, SIZE);
    Scout *scout = new_scout();
    Fixture mod = open_scouted(scout);
    scout_wait(scout);
    mod.context->log.strict = true;
    Error error = {0};
    assert_false(audio_load(mod.audio, mod.music, CLIP_MUSIC, "song", true, &error));
    assert_contains(error.message, "the file is damaged, or is not a sound");
    fixture_close(&mod);
    scout_destroy(scout);
    free(zeroes);
}
