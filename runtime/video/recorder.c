#include "video/recorder.h"

#include "audio/output.h"
#include "render/software.h"
#include "scene/scene.h"

struct Recorder {
    Session *session;
    SoftwareRenderer *renderer;
    DrawList list;
    int width, height; // 0 until the first picture
    Output *output;
    FrameSound sound;
};

Recorder *recorder_create(Session *session, bool has_sound, Error *error) {
    Output *output = has_sound ? output_create_offline(SOUND_RATE) : NULL;
    if (has_sound && !output) {
        error_set(error, "this system's OpenAL cannot mix sound for a video; a .gif needs none");
        return NULL;
    }
    if (output) output_attach(output, session->battle->audio);
    Recorder *recorder = NEW(Recorder);
    *recorder = (Recorder){.session = session, .renderer = software_create(), .output = output};
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) return;
    output_destroy(recorder->output);
    software_destroy(recorder->renderer);
    draw_list_free(&recorder->list);
    mem_free(recorder);
}

// A mod that has shrunk its window will most likely let it grow again. Encoders need even numbers.
static int video_side(int window_side, int usual) {
    return clamp_int(window_side, usual, PLAN_LARGEST_SIDE) / 2 * 2;
}

const Frame *recorder_draw(Recorder *recorder) {
    Scene *scene = recorder->session->battle->scene;
    if (!recorder->width) {
        recorder->width = video_side(scene->camera.width, SCREEN_WIDTH);
        recorder->height = video_side(scene->camera.height, SCREEN_HEIGHT);
    }
    session_draw(recorder->session, recorder->width, recorder->height, &recorder->list);
    return software_draw(recorder->renderer, &recorder->list, NULL);
}

const FrameSound *recorder_mix(Recorder *recorder) {
    if (!recorder->output) return NULL;
    output_sync(recorder->output);
    output_render(recorder->output, (float *)recorder->sound.levels, SAMPLES_PER_FRAME);
    return &recorder->sound;
}
