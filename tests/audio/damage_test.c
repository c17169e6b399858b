// Sounds that are cut or damaged are warned about, and odd but whole ones are not.
#include "assets/prefetcher.h"
#include "audio/fixture.h"
#include "base/containers.h"

#include <ogg/ogg.h>

enum { OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS, SECONDS = 3 };

// Noise hardly compresses, so the file has many pages.
static float noise(int sample, int channel) {
    Random random = {(uint64_t)(2 * sample + channel)};
    return (float)random_below(&random, 1000) / 2000;
}

static Buffer encode(int format, double seconds) {
    write_sound("Audio/song.ogg", format, 2, seconds, noise);
    Fixture fixture = fixture_open();
    Buffer bytes = {0};
    assert_true(files_read(fixture.files, files_find(fixture.files, "Audio/song.ogg"), &bytes, NULL));
    fixture_close(&fixture);
    return bytes;
}

// Without asking for its length. Under --strict the same words must be an error.
static void expect_warning(Buffer bytes, const char *part) {
    test_write_bytes("Mod/Audio/song.ogg", bytes.data, bytes.length);
    Fixture fixture = fixture_open();
    fixture_play(&fixture, "song", true);
    assert_int_equal(arrlen(fixture.context->log.lines), 1);
    assert_contains(fixture.context->log.lines[0].text, "Audio/song.ogg: ");
    assert_contains(fixture.context->log.lines[0].text, part);
    fixture.context->log.strict = true;
    Error error = {0};
    assert_false(audio_load(fixture.audio, fixture.music, CLIP_MUSIC, "SONG", true, &error));
    assert_contains(error.message, part);
    fixture_close(&fixture);
    buffer_free(&bytes);
}

static void expect_whole(Buffer bytes) {
    test_write_bytes("Mod/Audio/song.ogg", bytes.data, bytes.length);
    Fixture fixture = fixture_open();
    fixture.context->log.strict = true;
    fixture_play(&fixture, "song", true);
    assert_near(channel_length(fixture.music), SECONDS);
    fixture_close(&fixture);
    buffer_free(&bytes);
}

TEST(a_cut_sound_of_any_format_is_warned_about_as_it_is_loaded) {
    static const int formats[] = {OGG, SF_FORMAT_OGG | SF_FORMAT_OPUS, WAV, SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
                                  SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Buffer bytes = encode(formats[i], SECONDS);
        buffer_truncate(&bytes, bytes.length * 3 / 4);
        expect_warning(bytes, "cut short");
    }
}

TEST(a_garbled_or_joined_ogg_is_warned_about) {
    Buffer garbled = encode(OGG, SECONDS), joined = {0};
    for (int i = 0; i < 2; i++) buffer_append(&joined, garbled.data, garbled.length);
    garbled.data[garbled.length / 2] ^= 1;
    expect_warning(garbled, "missing or garbled");
    expect_warning(joined, "only the first is played");
}

TEST(a_length_that_is_stated_wrongly_is_warned_about) {
    enum { COUNT_OF_SEGMENTS = 26, THIRD_BYTE_OF_SAMPLES = 8, WAV_SAMPLES_SIZE = 40 };
    Buffer ogg = encode(OGG, SECONDS), wav = encode(WAV, SECONDS);
    uint8_t *end = (uint8_t *)ogg.data + ogg.length, *last = end - 4;
    while (memcmp(last, "OggS", 4) != 0) last--;
    long header_length = COUNT_OF_SEGMENTS + 1 + last[COUNT_OF_SEGMENTS];
    last[THIRD_BYTE_OF_SAMPLES] += 100;
    ogg_page_checksum_set(&(ogg_page){last, header_length, last + header_length, end - last - header_length});
    expect_warning(ogg, "the length that it states is wrong");
    memset(wav.data + WAV_SAMPLES_SIZE, 0, 4);
    expect_warning(wav, "a length of 0");
}

TEST(a_file_that_is_no_sound_is_named_for_what_it_is) {
    static const char *const cases[][2] = {{"", "empty file"},
                                           {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
                                           {"1234ftypM4A ", "M4A"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer bytes = {0};
        buffer_add(&bytes, cases[i][0]);
        expect_warning(bytes, cases[i][1]);
    }
}

// A converter keeps a song's cover as a video of one frame, whose pages lie among the sound's.
static void add_picture_page(Buffer *out, ogg_stream_state *picture, bool is_last) {
    uint8_t bytes[200] = "\x80theora";
    ogg_stream_packetin(picture, &(ogg_packet){.packet = bytes, .bytes = sizeof bytes, .e_o_s = is_last});
    ogg_page page;
    assert_true(ogg_stream_flush(picture, &page));
    buffer_append(out, page.header, (size_t)page.header_len);
    buffer_append(out, page.body, (size_t)page.body_len);
}

TEST(an_ogg_with_a_cover_picture_or_tags_is_whole) {
    enum { FIRST_PAGE_SIZE = 58 };
    Buffer plain = encode(OGG, SECONDS), covered = {0}, tagged = {0};
    ogg_stream_state picture;
    ogg_stream_init(&picture, 7);
    add_picture_page(&covered, &picture, false);
    buffer_append(&covered, plain.data, FIRST_PAGE_SIZE);
    add_picture_page(&covered, &picture, true);
    buffer_append(&covered, plain.data + FIRST_PAGE_SIZE, plain.length - FIRST_PAGE_SIZE);
    ogg_stream_clear(&picture);
    buffer_append(&tagged, "ID3\3\0\0\0\0\0\4none", 14);
    buffer_append(&tagged, plain.data, plain.length);
    buffer_add(&tagged, "TAG and a title");
    expect_whole(plain);
    expect_whole(covered);
    expect_whole(tagged);
}

TEST(a_wav_that_was_written_to_a_pipe_is_whole) {
    Buffer wav = encode(WAV, SECONDS);
    memset(wav.data + 40, 0xFF, 4);
    expect_whole(wav);
}

TEST(in_the_window_a_zipped_song_is_checked_once_it_is_unpacked) {
    Buffer wav = encode(WAV, 8);
    test_write_bytes("Mod/Audio/song.ogg", wav.data, wav.length - 1000);
    Fixture fixture = fixture_open_zipped();
    Prefetcher *prefetcher = prefetcher_create(&fixture.context->limits);
    audio_use_prefetcher(fixture.audio, prefetcher);
    fixture_play(&fixture, "song", true);
    assert_null(fixture.context->log.lines);
    while (!files_prepare(files_find(fixture.files, "Audio/song.ogg"))) continue;
    fixture_step(&fixture, 1);
    assert_contains(fixture.context->log.lines[0].text, "cut short");
    fixture_close(&fixture);
    prefetcher_destroy(prefetcher);
    buffer_free(&wav);
}
