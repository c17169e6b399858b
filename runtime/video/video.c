#include "video/video.h"

#include "files/path.h"
#include "platform/os.h"
#include "video/encoder.h"
#include "video/ffmpeg.h"

struct Video {
    VideoOptions options;
    const VideoFormat *format;
    Session *session;
    Recorder *recorder;
    char *target, *partial; // paths
    void *encoder;          // from the first picture on, which settles the size
    int length;
};

static const VideoFormat *format_of(const char *path) {
    static const VideoFormat *const formats[] = {&gif_format, &mp4_format, &webm_format};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i]->extension)) return formats[i];
    return NULL;
}

bool video_check_name(const char *path, Error *error) {
    const VideoFormat *format = format_of(path);
    if (!format)
        return error_set(error, "a video's name must end in .gif, .mp4 or .webm, unlike \"%s\"", path);
    if (!format->needs_ffmpeg) return true;
    char *program = ffmpeg_find(error);
    bool is_found = program != NULL;
    mem_free(program);
    return is_found;
}

// Now, rather than after minutes of work.
static bool check_writable(const Video *video, Error *error) {
    if (os_path_info(video->target).kind == PATH_FOLDER)
        return error_set(error, "cannot write %s: it is a folder", video->options.path);
    OsFile *file = os_create(video->partial, error);
    bool is_made = file != NULL;
    os_close(file);
    return is_made;
}

Video *video_begin(const VideoOptions *options, Session *session, Error *error) {
    Video *video = NEW(Video);
    *video = (Video){.options = *options, .format = format_of(options->path), .session = session};
    video->target = os_absolute_path(options->path); // so that a link stays a link
    if (!video->target) video->target = mem_string(options->path);
    video->partial = mem_format("%s.part", video->target);
    if (check_writable(video, error))
        video->recorder = recorder_create(session, video->format->has_sound, error);
    if (video->recorder) return video;
    video_close(video);
    return NULL;
}

static bool open_encoder(Video *video, const Frame *first, Error *error) {
    int scale = video->options.scale ? video->options.scale : video->format->usual_scale;
    video->encoder =
        video->format->open(&(EncoderSetup){video->partial, first->width, first->height, scale}, error);
    return video->encoder != NULL;
}

// Sound is mixed before the first frame too, since it may still be ringing then.
bool video_add_frame(Video *video, Error *error) {
    const FrameSound *sound = recorder_mix(video->recorder);
    if (session_frame(video->session) < video->options.first_frame) return true;
    const Frame *frame = recorder_draw(video->recorder);
    video->length++;
    return (video->encoder || open_encoder(video, frame, error)) &&
           video->format->add(video->encoder, frame, sound, error);
}

static void close_encoder(Video *video) {
    if (video->encoder) video->format->close(video->encoder);
    video->encoder = NULL;
}

bool video_finish(Video *video, Error *error) {
    if (!video->encoder)
        return error_set(error, "the battle stopped at frame %d, before the video's first frame, %d",
                         session_frame(video->session), video->options.first_frame);
    bool is_complete = video->format->finish(video->encoder, error);
    close_encoder(video);
    return is_complete && os_rename(video->partial, video->target, error);
}

void video_close(Video *video) {
    if (!video) return;
    close_encoder(video);
    os_remove(video->partial, NULL);
    recorder_destroy(video->recorder);
    mem_free(video->target);
    mem_free(video->partial);
    mem_free(video);
}

int video_length(const Video *video) {
    return video->length;
}
