// The lengths of sounds in a zip, which the prefetcher learns ahead.
#include "assets/prefetcher.h"
#include "audio/fixture.h"

static Fixture open_prefetched(Prefetcher *prefetcher) {
    Fixture mod = fixture_open_zipped();
    audio_use_prefetcher(mod.audio, prefetcher);
    prefetcher_start(prefetcher, test_path("Mod.zip"), &mod.context->limits);
    return mod;
}

static Prefetcher *new_prefetcher(void) {
    Limits limits = limits_default();
    return prefetcher_create(&limits);
}

static float length_of(Fixture *mod, const char *name) {
    fixture_play(mod, name, true);
    return channel_length(mod->music);
}

TEST(a_zipped_songs_length_is_known_without_unpacking_it) {
    write_sound("Audio/song.wav", WAV, 2, 7.3, tones);
    Fixture plain = fixture_open();
    Prefetcher *prefetcher = new_prefetcher();
    Fixture mod = open_prefetched(prefetcher);
    prefetcher_wait(prefetcher);
    fixture_play(&mod, "song", true);
    test_write("Mod.zip", ""); // so that only the prefetcher can answer
    assert_true(channel_length(mod.music) == length_of(&plain, "song"));
    assert_near(channel_length(mod.music), 7.3);
    fixture_close(&mod);
    fixture_close(&plain);
    prefetcher_destroy(prefetcher);
}

TEST(a_song_that_was_replaced_has_its_new_length_at_once) {
    Prefetcher *prefetcher = new_prefetcher();
    for (int seconds = 2; seconds <= 4; seconds++) {
        write_sound("Audio/song.wav", WAV, 2, seconds, tones);
        Fixture mod = open_prefetched(prefetcher);
        assert_near(length_of(&mod, "song"), seconds);
        prefetcher_wait(prefetcher);
        fixture_close(&mod);
    }
    prefetcher_destroy(prefetcher);
}

TEST(a_damaged_song_is_the_battles_to_report) {
    enum { SIZE = 300000 };
    char *zeroes = mem_zeroed(SIZE, 1);
    test_write_bytes("Mod/Audio/song.ogg", zeroes, SIZE);
    Prefetcher *prefetcher = new_prefetcher();
    Fixture mod = open_prefetched(prefetcher);
    prefetcher_wait(prefetcher);
    mod.context->log.strict = true;
    Error error = {0};
    assert_false(audio_load(mod.audio, mod.music, CLIP_MUSIC, "song", true, &error));
    assert_contains(error.message, "the file is damaged, or is not a sound");
    fixture_close(&mod);
    prefetcher_destroy(prefetcher);
    free(zeroes);
}
