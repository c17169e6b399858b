#include "assets/sound.h"

#include "assets/file_kind.h"
#include "assets/ogg_pages.h"
#include "base/containers.h"
#include "base/geometry.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>

// libsndfile 1.2.0 loses 6 KB when it refuses an Ogg whose headers are cut short,
// and gives us nothing to free.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define PAUSE_LEAK_CHECK() __lsan_disable()
#define RESUME_LEAK_CHECK() __lsan_enable()
#else
#define PAUSE_LEAK_CHECK() (void)0
#define RESUME_LEAK_CHECK() (void)0
#endif

enum {
    PAGE_BYTES = 64 << 10,
    FLOATS_AT_ONCE = 4096, // more than libsndfile's most channels
    HIGHEST_RATE = 768000,
};

struct Sound {
    Files *files;
    const File *file;
    FileSpan *spans;      // the parts of the file that libsndfile is shown, one after another
    int64_t size, offset; // in bytes, as libsndfile sees the file
    Buffer page;          // the part of the file that is in memory
    int64_t page_start;

    SNDFILE *decoder;
    SF_INFO info;
    int64_t position; // the sample that the decoder gives next
};

static sf_count_t source_size(void *self) {
    return ((Sound *)self)->size;
}

static sf_count_t source_tell(void *self) {
    return ((Sound *)self)->offset;
}

static sf_count_t source_seek(sf_count_t distance, int whence, void *self) {
    Sound *sound = self;
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? sound->offset : sound->size;
    if (distance < -base || distance > INT64_MAX - base) return -1;
    return sound->offset = base + distance;
}

// A file that cannot be read counts as empty from then on.
static void load_page(Sound *sound) {
    buffer_truncate(&sound->page, 0);
    const FileSpan *span = sound->spans;
    int64_t within = sound->offset;
    for (; within >= span->length; span++) within -= span->length;
    sound->page_start = sound->offset - within % PAGE_BYTES;
    within -= within % PAGE_BYTES;
    size_t length = span->length - within < PAGE_BYTES ? (size_t)(span->length - within) : PAGE_BYTES;
    if (!files_read_part(sound->files, sound->file, span->offset + within, length, &sound->page, NULL))
        sound->size = 0;
}

static int64_t bytes_in_page(const Sound *sound) {
    int64_t left = sound->page_start + (int64_t)sound->page.length - sound->offset;
    return sound->offset >= sound->page_start && left > 0 ? left : 0;
}

static sf_count_t source_read(void *out, sf_count_t wanted, void *self) {
    Sound *sound = self;
    sf_count_t done = 0;
    while (done < wanted && sound->offset < sound->size) {
        if (bytes_in_page(sound) == 0) load_page(sound);
        int64_t count = bytes_in_page(sound);
        if (count == 0) break;
        if (count > wanted - done) count = wanted - done;
        memcpy((char *)out + done, sound->page.data + (sound->offset - sound->page_start), count);
        sound->offset += count;
        done += count;
    }
    return done;
}

int64_t sound_count_samples(Sound *sound) {
    float floats[FLOATS_AT_ONCE];
    sf_count_t count;
    while ((count = sf_readf_float(sound->decoder, floats, FLOATS_AT_ONCE / sound->info.channels)) > 0)
        sound->position += count;
    return sound->position;
}

// Two threads may do this at once. All that libsndfile shares between them is the reason for the last
// failure, which nothing here reads.
static SNDFILE *open_decoder(Sound *sound) {
    sound->size = sound->offset = 0;
    sound->info = (SF_INFO){0};
    buffer_truncate(&sound->page, 0);
    FOR_EACH (span, sound->spans) sound->size += span->length;
    if (sound->size <= 0) return NULL;
    SF_VIRTUAL_IO source = {
        .get_filelen = source_size, .seek = source_seek, .read = source_read, .tell = source_tell};
    PAUSE_LEAK_CHECK();
    SNDFILE *decoder = sf_open_virtual(&source, SFM_READ, &sound->info, sound);
    RESUME_LEAK_CHECK();
    return decoder;
}

// libsndfile refuses an Ogg unless its sound comes first, before any cover picture or ID3 tag.
static SNDFILE *open_sound_pages(Sound *sound) {
    arrfree(sound->spans);
    sound->spans = ogg_find_pages(sound->files, sound->file).sound;
    return open_decoder(sound);
}

static bool explain_refusal(const Sound *sound, Error *error) {
    Buffer start = {0};
    if (files_read_part(sound->files, sound->file, 0, FILE_KIND_BYTES, &start, error))
        explain_unreadable(&start, FORMAT_SOUND, error);
    buffer_free(&start);
    return error_blame(error, sound->file->short_path);
}

static bool start_decoder(Sound *sound, Error *error) {
    const char *path = sound->file->short_path;
    sound->decoder = open_decoder(sound);
    if (!sound->decoder) sound->decoder = open_sound_pages(sound);
    if (!sound->decoder) return explain_refusal(sound, error);
    if (sound->info.samplerate < 1 || sound->info.samplerate > HIGHEST_RATE)
        return error_at(error, path, 0, "no sound has %d samples a second", sound->info.samplerate);
    // A file that was cut short may not say how long it is.
    if (sound->info.frames < 0 || sound->info.frames > INT32_MAX)
        sound->info.frames = sound_count_samples(sound);
    return true;
}

Sound *sound_open(Files *files, const File *file, Error *error) {
    Sound *sound = NEW(Sound);
    *sound = (Sound){.files = files, .file = file};
    arrput(sound->spans, ((FileSpan){0, files_size(files, file)}));
    if (start_decoder(sound, error)) return sound;
    sound_close(sound);
    return NULL;
}

void sound_close(Sound *sound) {
    if (!sound) return;
    sound->size = 0; // so that the decoder, as it closes, cannot reach `files`
    if (sound->decoder) sf_close(sound->decoder);
    buffer_free(&sound->page);
    arrfree(sound->spans);
    mem_free(sound);
}

bool sound_seconds(Files *files, const File *file, float *seconds, Error *error) {
    Sound *sound = sound_open(files, file, error);
    if (!sound) return false;
    *seconds = (float)((double)sound_length(sound) / sound_rate(sound));
    sound_close(sound);
    return true;
}

int sound_rate(const Sound *sound) {
    return sound->info.samplerate;
}

int64_t sound_length(const Sound *sound) {
    return sound->info.frames;
}

// libsndfile's own conversion wraps loud samples round, and reads a float WAV as silence.
static int16_t to_int16(float level) {
    return isnan(level) ? 0 : (int16_t)clamp_float(level * -INT16_MIN, INT16_MIN, INT16_MAX);
}

// Formats disagree on the order of surround channels, so beyond stereo both sides hear all of them.
static StereoSample to_stereo(const float *levels, int channels) {
    if (channels == 2) return (StereoSample){to_int16(levels[0]), to_int16(levels[1])};
    float sum = 0;
    for (int i = 0; i < channels; i++) sum += levels[i];
    int16_t level = to_int16(channels == 1 ? sum : sum / sqrtf((float)channels));
    return (StereoSample){level, level};
}

static int decode(Sound *sound, StereoSample *out, int wanted) {
    float floats[FLOATS_AT_ONCE];
    int channels = sound->info.channels;
    int count = (int)sf_readf_float(sound->decoder, floats, clamp_int(wanted, 0, FLOATS_AT_ONCE / channels));
    for (int i = 0; i < count; i++) out[i] = to_stereo(&floats[i * channels], channels);
    if (count > 0) sound->position += count;
    return count;
}

void sound_read(Sound *sound, int64_t start, StereoSample *out, int count) {
    memset(out, 0, count * sizeof *out);
    if (start != sound->position && sf_seek(sound->decoder, start, SEEK_SET) != start) return;
    sound->position = start;
    for (int done = 0, got = 1; done < count && got > 0; done += got)
        got = decode(sound, out + done, count - done);
}
