// ffmpeg has one standard input, and the pictures take that. So the sound waits in a file, and a second run
// joins it to the encoded pictures.
#include "video/ffmpeg.h"

#include "base/containers.h"
#include "platform/os.h"
#include "platform/process.h"
#include "video/encoder.h"

#include <string.h>

// ffmpeg's options for each kind of file.
typedef struct Codecs {
    const char *container, *picture, *sound;
} Codecs;

static const Codecs mp4_codecs = {"mp4", "-c:v libx264 -preset veryfast -tune animation -crf 18",
                                  "-c:a aac -b:a 192k -movflags +faststart"};
static const Codecs webm_codecs = {"webm",
                                   "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 24 -b:v 0",
                                   "-c:a libopus -b:a 128k"};

// What every player can show. Unless the colours are labelled, players guess, and each guesses differently.
#define COLOURS "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
#define SHARP_SCALING "flags=neighbor+full_chroma_inp+accurate_rnd:out_color_matrix=bt709"

typedef struct Ffmpeg {
    EncoderSetup setup;
    const Codecs *codecs;
    char *program, *picture_path, *sound_path;
    OsFile *sound_file;
    Process *process;
    Buffer messages; // from the process
} Ffmpeg;

static const char *way_to_install(void) {
    if (strcmp(os_name(), "Windows") == 0) return "run `winget install ffmpeg`, then open a new terminal";
    if (strcmp(os_name(), "Mac") == 0) return "run `brew install ffmpeg`";
    return "install your system's package, as with `sudo apt install ffmpeg`";
}

char *ffmpeg_find(Error *error) {
    char *path = os_find_program("ffmpeg");
    if (!path)
        error_set(error,
                  "MP4 and WebM need the program ffmpeg, and it is not on the PATH. To get it, %s; or see "
                  "https://ffmpeg.org/download.html. A .gif needs nothing more.",
                  way_to_install());
    return path;
}

// Frees `options`, in which spaces separate the words.
static void add_options(char ***words, char *options) {
    for (const char *at = options; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        arrput(*words, mem_substring(at, length));
        at += length;
    }
    mem_free(options);
}

// Without the prefix, a name with a colon would be taken for an address, and one with a dash for an option.
static void add_file(char ***words, const char *path) {
    arrput(*words, mem_format("file:%s", path));
}

static char **begin_command(const Ffmpeg *ffmpeg) {
    char **words = NULL;
    arrput(words, mem_string(ffmpeg->program));
    add_options(&words, mem_string("-nostdin -loglevel error -xerror -y"));
    return words;
}

static bool start(Ffmpeg *ffmpeg, char **words, Error *error) {
    ffmpeg->process = process_start_program(words, error);
    strings_free(words);
    return ffmpeg->process != NULL;
}

static bool start_encoding_pictures(Ffmpeg *ffmpeg, Error *error) {
    const EncoderSetup *setup = &ffmpeg->setup;
    char **words = begin_command(ffmpeg);
    add_options(&words, mem_format("-f rawvideo -pixel_format rgb0 -video_size %dx%d -framerate %d -i pipe:0",
                                   setup->width, setup->height, FRAMES_PER_SECOND));
    add_options(&words, mem_format("-vf scale=%d:%d:" SHARP_SCALING " " COLOURS " %s -f %s",
                                   setup->width * setup->scale, setup->height * setup->scale,
                                   ffmpeg->codecs->picture, ffmpeg->codecs->container));
    add_file(&words, ffmpeg->picture_path);
    return start(ffmpeg, words, error);
}

static bool start_adding_sound(Ffmpeg *ffmpeg, Error *error) {
    char **words = begin_command(ffmpeg);
    add_options(&words, mem_string("-i"));
    add_file(&words, ffmpeg->picture_path);
    add_options(&words, mem_format("-f f32le -ar %d -ac 2 -i", SOUND_RATE));
    add_file(&words, ffmpeg->sound_path);
    add_options(&words, mem_format("-c:v copy %s -f %s", ffmpeg->codecs->sound, ffmpeg->codecs->container));
    add_file(&words, ffmpeg->setup.path);
    return start(ffmpeg, words, error);
}

static bool wait_for_end(Ffmpeg *ffmpeg, bool took_all_input, Error *error) {
    Buffer how = {0}, *messages = &ffmpeg->messages;
    process_end_input(ffmpeg->process);
    while (process_receive(ffmpeg->process, messages)) continue;
    bool ok = process_finish(ffmpeg->process, &how) && took_all_input;
    ffmpeg->process = NULL;
    if (!ok) error_set(error, "%s failed (%s)", ffmpeg->program, how.data);
    int first_line = (int)strcspn(buffer_text(messages), "\r\n");
    if (!ok && first_line) error_append(error, ": %.*s", first_line, messages->data);
    buffer_free(messages);
    buffer_free(&how);
    return ok;
}

static void ffmpeg_close(void *encoder) {
    Ffmpeg *ffmpeg = encoder;
    if (ffmpeg->process) {
        process_kill(ffmpeg->process);
        process_finish(ffmpeg->process, NULL);
    }
    os_close(ffmpeg->sound_file);
    os_remove(ffmpeg->picture_path, NULL);
    os_remove(ffmpeg->sound_path, NULL);
    buffer_free(&ffmpeg->messages);
    mem_free(ffmpeg->program);
    mem_free(ffmpeg->picture_path);
    mem_free(ffmpeg->sound_path);
    mem_free(ffmpeg);
}

static Ffmpeg *ffmpeg_open(const Codecs *codecs, const EncoderSetup *setup, Error *error) {
    Ffmpeg *ffmpeg = NEW(Ffmpeg);
    *ffmpeg = (Ffmpeg){.setup = *setup,
                       .codecs = codecs,
                       .program = ffmpeg_find(error),
                       .picture_path = mem_format("%s-picture", setup->path),
                       .sound_path = mem_format("%s-sound", setup->path)};
    if (ffmpeg->program) ffmpeg->sound_file = os_create(ffmpeg->sound_path, error);
    if (ffmpeg->sound_file && start_encoding_pictures(ffmpeg, error)) return ffmpeg;
    ffmpeg_close(ffmpeg);
    return NULL;
}

static bool ffmpeg_add(void *encoder, const Frame *frame, const FrameSound *sound, Error *error) {
    Ffmpeg *ffmpeg = encoder;
    // It would stop reading if its messages were left to pile up.
    bool is_running = process_poll(ffmpeg->process, &ffmpeg->messages);
    size_t size = (size_t)frame->width * frame->height * sizeof(Pixel);
    if (!is_running || !process_send(ffmpeg->process, frame->pixels, size))
        return wait_for_end(ffmpeg, false, error);
    return os_append(ffmpeg->sound_file, ffmpeg->sound_path, sound, sizeof *sound, error);
}

static bool ffmpeg_finish(void *encoder, Error *error) {
    Ffmpeg *ffmpeg = encoder;
    os_close(ffmpeg->sound_file);
    ffmpeg->sound_file = NULL;
    return wait_for_end(ffmpeg, true, error) && start_adding_sound(ffmpeg, error) &&
           wait_for_end(ffmpeg, true, error);
}

static void *mp4_open(const EncoderSetup *setup, Error *error) {
    return ffmpeg_open(&mp4_codecs, setup, error);
}

static void *webm_open(const EncoderSetup *setup, Error *error) {
    return ffmpeg_open(&webm_codecs, setup, error);
}

// These formats keep one colour for every two pixels each way, so only at an even scale is colour sharp.
#define FFMPEG_FORMAT                                                                                        \
    .has_sound = true, .needs_ffmpeg = true, .usual_scale = 2, .add = ffmpeg_add, .finish = ffmpeg_finish,   \
    .close = ffmpeg_close

const VideoFormat mp4_format = {.extension = ".mp4", .open = mp4_open, FFMPEG_FORMAT};
const VideoFormat webm_format = {.extension = ".webm", .open = webm_open, FFMPEG_FORMAT};
