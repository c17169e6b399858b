#include "synth/encode.h"

#include "base/geometry.h"

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#define make_folder(path) _mkdir(path)
#else
#include <sys/stat.h>
#define make_folder(path) mkdir(path, 0777)
#endif

#define VORBIS_QUALITY 0.4
#define OGG_POLYNOMIAL 0x04C11DB7U

enum { SAMPLES_AT_ONCE = 4096 }; // libvorbis puts all that it is given on the stack

// Places in an Ogg page.
enum { SERIAL_AT = 14, CHECKSUM_AT = 22, SEGMENT_COUNT_AT = 26, HEADER_BYTES = 27 };
enum { LARGEST_PAGE = HEADER_BYTES + UINT8_MAX + UINT8_MAX * UINT8_MAX };

static void make_folders(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = mem_substring(path, slash - path);
        make_folder(folder);
        mem_free(folder);
    }
}

// Returns its size, or 0 at the end of the file.
static size_t read_page(FILE *file, uint8_t *page) {
    size_t size = fread(page, 1, HEADER_BYTES, file), body = 0;
    if (size < HEADER_BYTES) return 0;
    size += fread(page + size, 1, page[SEGMENT_COUNT_AT], file);
    for (size_t i = HEADER_BYTES; i < size; i++) body += page[i];
    return size + fread(page + size, 1, body, file);
}

static void set_checksum(uint8_t *page, size_t size) {
    uint32_t sum = 0;
    memset(page + CHECKSUM_AT, 0, sizeof sum);
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31 ? OGG_POLYNOMIAL : 0);
    }
    for (size_t i = 0; i < sizeof sum; i++) page[CHECKSUM_AT + i] = (uint8_t)(sum >> 8 * i);
}

// libsndfile draws an Ogg stream's serial number from the clock. A replay holds a hash of the default pack,
// so two builds must not differ by that.
static bool fix_serial_number(const char *path) {
    FILE *file = fopen(path, "r+b");
    if (!file) return false;
    uint8_t page[LARGEST_PAGE];
    bool is_good = true;
    for (size_t size; is_good && (size = read_page(file, page)) > 0;) {
        memset(page + SERIAL_AT, 1, sizeof(uint32_t));
        set_checksum(page, size);
        is_good =
            fseek(file, -(long)size, SEEK_CUR) == 0 && fwrite(page, size, 1, file) == 1 && fflush(file) == 0;
    }
    return fclose(file) == 0 && is_good;
}

static bool write_samples(SNDFILE *file, const Mix *mix) {
    for (int start = 0; start < mix->length; start += SAMPLES_AT_ONCE) {
        int count = clamp_int(mix->length - start, 0, SAMPLES_AT_ONCE);
        if (sf_writef_float(file, &mix->levels[start * mix->channels], count) != count) return false;
    }
    return true;
}

bool encode_mix(const Mix *mix, const char *path, Error *error) {
    const char *extension = strrchr(path, '.');
    bool is_ogg = extension && strcmp(extension, ".ogg") == 0;
    SF_INFO info = {.samplerate = SAMPLE_RATE, .channels = mix->channels};
    info.format = is_ogg ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    make_folders(path);
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) return error_at(error, path, 0, "%s", sf_strerror(NULL));
    if (is_ogg) sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &(double){VORBIS_QUALITY}, sizeof(double));
    bool is_good = write_samples(file, mix);
    is_good = sf_close(file) == 0 && is_good && (!is_ogg || fix_serial_number(path));
    return is_good || error_at(error, path, 0, "the file could not be written");
}
