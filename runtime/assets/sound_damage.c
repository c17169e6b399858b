#include "assets/sound_damage.h"

#include "assets/ogg_pages.h"
#include "assets/sound.h"
#include "base/containers.h"

enum { TAG_SIZE = 4, CHUNK_HEADER_SIZE = 8, FIRST_CHUNK = 12, MOST_CHUNKS = 100 };

// WAV and AIFF are both a list of chunks, each a tag, a size and its contents.
typedef struct ChunkFormat {
    const char *file_tag, *samples_tag;
    bool is_big_endian;
} ChunkFormat;

static const ChunkFormat chunk_formats[] = {{"RIFF", "data", false}, {"FORM", "SSND", true}};

typedef struct Chunk {
    char tag[TAG_SIZE + 1];
    int64_t size;
} Chunk;

// Its tag is empty beyond the end of the file.
static Chunk read_chunk(Files *files, const File *file, int64_t offset, bool is_big_endian) {
    Chunk chunk = {0};
    Buffer header = {0};
    if (files_read_part(files, file, offset, CHUNK_HEADER_SIZE, &header, NULL) &&
        header.length == CHUNK_HEADER_SIZE) {
        memcpy(chunk.tag, header.data, TAG_SIZE);
        for (int i = 0; i < TAG_SIZE; i++)
            chunk.size = chunk.size << 8 | (uint8_t)header.data[TAG_SIZE + (is_big_endian ? i : 3 - i)];
    }
    buffer_free(&header);
    return chunk;
}

// Some programs count the file's header into the size, and those that write to a pipe put a huge one.
static const char *judge_samples_size(int64_t stated, int64_t present) {
    enum { SLACK = 64, SMALLEST_UNKNOWN_SIZE = 0x7F000000, LARGEST_TAGS = 1024 };
    if (stated > present + SLACK && stated < SMALLEST_UNKNOWN_SIZE) return "the sound is cut short";
    return stated == 0 && present > LARGEST_TAGS ? "the sound is damaged: it states a length of 0" : NULL;
}

static const char *find_chunk_damage(Files *files, const File *file, const ChunkFormat *format) {
    int64_t offset = FIRST_CHUNK;
    for (int i = 0; i < MOST_CHUNKS; i++) {
        Chunk chunk = read_chunk(files, file, offset, format->is_big_endian);
        offset += CHUNK_HEADER_SIZE;
        if (!chunk.tag[0]) break;
        if (strcmp(chunk.tag, format->samples_tag) == 0)
            return judge_samples_size(chunk.size, files_size(files, file) - offset);
        offset += chunk.size + chunk.size % 2;
    }
    return NULL;
}

static const ChunkFormat *find_chunk_format(const char *tag) {
    for (size_t i = 0; i < COUNT_OF(chunk_formats); i++)
        if (strcmp(tag, chunk_formats[i].file_tag) == 0) return &chunk_formats[i];
    return NULL;
}

static bool opens(Files *files, const File *file, Error *error) {
    float seconds;
    return sound_seconds(files, file, &seconds, error);
}

// An MP3 may only estimate its length.
static bool decodes_to_its_end(Files *files, const File *file, Error *error) {
    static const double slack_seconds = 0.1;
    Sound *sound = sound_open(files, file, error);
    if (!sound) return false;
    double stated = (double)sound_length(sound) / sound_rate(sound);
    double decoded = (double)sound_count_samples(sound) / sound_rate(sound);
    sound_close(sound);
    return decoded >= stated - slack_seconds ||
           error_at(error, file->short_path, 0,
                    "the sound is damaged or cut short: it should last %.1f seconds, but ends after %.1f",
                    stated, decoded);
}

// That a file cannot be opened at all matters more than its damage.
static bool report_damage(Files *files, const File *file, const char *damage, Error *error) {
    return opens(files, file, error) && (!damage || error_at(error, file->short_path, 0, "%s", damage));
}

static bool check_sound(Files *files, const File *file, bool decodes_all, Error *error) {
    Chunk first = read_chunk(files, file, 0, false);
    const ChunkFormat *format = find_chunk_format(first.tag);
    if (format) {
        if (!report_damage(files, file, find_chunk_damage(files, file, format), error)) return false;
    } else {
        OggPages pages = ogg_find_pages(files, file);
        bool is_ogg = pages.sound != NULL;
        arrfree(pages.sound);
        if (is_ogg && pages.damage) return report_damage(files, file, pages.damage, error);
        decodes_all |= !is_ogg; // the rarer formats show their damage in no other way
    }
    return !decodes_all || decodes_to_its_end(files, file, error);
}

bool sound_seems_whole(Files *files, const File *file, Error *error) {
    return check_sound(files, file, false, error);
}

bool sound_is_whole(Files *files, const File *file, Error *error) {
    return check_sound(files, file, true, error);
}
