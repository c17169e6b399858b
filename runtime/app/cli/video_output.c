#include "app/cli/video_output.h"

#include "frontend/settings/records.h"
#include "platform/interrupt.h"
#include "platform/os.h"
#include "render/mod_draw.h"

#define ERASE_REST_OF_LINE "\033[K"

// In frames of the video.
enum { TERMINAL_INTERVAL = FRAMES_PER_SECOND / 4, LOG_INTERVAL = 10 * FRAMES_PER_SECOND };

const Option video_options[] = {
    {"--video", "FILE", "save the battle as a .gif, .mp4 or .webm"},
    {"--video-from", "N", "begin the video at frame N"},
    {"--video-scale", "N", "make its pixels 1 to 4 times as large"},
    {"--no-shaders", NULL, "draw without the mod's own shaders"},
    {0},
};

static bool read_scale(const Arguments *arguments, int *scale, Error *error) {
    return (arguments_int(arguments, "--video-scale", 1, scale, NULL) && *scale <= LARGEST_VIDEO_SCALE) ||
           error_set(error, "--video-scale needs a whole number from 1 to %d, not \"%s\"",
                     LARGEST_VIDEO_SCALE, arguments_text(arguments, "--video-scale"));
}

bool video_output_read(VideoOutput *output, const Arguments *arguments, const Launch *launch, Error *error) {
    *output = (VideoOutput){.options.path = arguments_text(arguments, "--video"), .launch = launch};
    VideoOptions *options = &output->options;
    if (arguments_have(arguments, "--no-shaders")) mod_shaders_allow(false);
    if (!options->path)
        return !(arguments_have(arguments, "--video-from") || arguments_have(arguments, "--video-scale")) ||
               error_set(error, "--video-from and --video-scale need --video");
    if (!arguments_int(arguments, "--video-from", 0, &options->first_frame, error)) return false;
    options->first_frame = max_int(options->first_frame, 1);
    if (launch->frames < options->first_frame)
        return error_set(error,
                         "the video would begin at frame %d, but the battle stops at %d; raise --frames",
                         options->first_frame, launch->frames);
    return read_scale(arguments, &options->scale, error) && video_check_name(options->path, error);
}

bool video_output_begin(VideoOutput *output, Session *session, Error *error) {
    if (!output->options.path) return true;
    output->is_on_terminal = os_is_terminal(OS_STDERR) && !output->launch->json;
    interrupt_defer();
    output->video = video_begin(&output->options, session, error);
    if (!output->video) interrupt_resume();
    return output->video != NULL;
}

// Frees the text. On a terminal the cursor stays at the line's start, so that what comes next replaces it.
static void show_status(const VideoOutput *output, char *text) {
    if (output->is_on_terminal)
        fprintf(stderr, "%s" ERASE_REST_OF_LINE "\r", text);
    else if (!output->launch->json && text[0])
        fprintf(stderr, "%s\n", text);
    fflush(stderr);
    mem_free(text);
}

static void show_progress(const VideoOutput *output) {
    int length = video_length(output->video);
    if (length == 0 || length % (output->is_on_terminal ? TERMINAL_INTERVAL : LOG_INTERVAL) != 0) return;
    Buffer text = {0};
    int most = output->launch->frames - output->options.first_frame + 1;
    buffer_format(&text, "video: %s", time_text(length, false).text);
    if (!output->launch->until.kind)
        buffer_format(&text, " of %s (%.0f%%)", time_text(most, false).text, 100.0 * length / most);
    show_status(output, buffer_take(&text));
}

bool video_output_add_frame(VideoOutput *output) {
    if (!output->video) return true;
    if (interrupt_is_pending() || !video_add_frame(output->video, &output->error)) return false;
    show_progress(output);
    return true;
}

static void explain_battle_failure(VideoOutput *output, const Session *session) {
    int last_good_frame = session_frame(session) - 1;
    error_set(&output->error, "the battle failed");
    if (last_good_frame >= output->options.first_frame)
        error_append(&output->error, "; --frames %d stops just before that", last_good_frame);
}

static bool finish(VideoOutput *output, const Session *session) {
    if (interrupt_is_pending()) return error_set(&output->error, "it was interrupted");
    if (session_has_failed(session)) explain_battle_failure(output, session);
    if (error_is_set(&output->error)) return false;
    show_status(output, mem_string("video: finishing"));
    return video_finish(output->video, &output->error);
}

bool video_output_end(VideoOutput *output, Session *session) {
    if (!output->video) return true;
    bool is_saved = finish(output, session);
    TimeText length = time_text(video_length(output->video), true);
    video_close(output->video);
    show_status(output, mem_string(""));
    if (!is_saved)
        print_line(stderr, "understudy: no video was saved: %s", output->error.message);
    else if (!output->launch->json)
        print_line(stderr, "video: saved %s, %s long", output->options.path, length.text);
    interrupt_resume();
    return is_saved;
}
