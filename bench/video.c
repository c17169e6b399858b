// Making a video of the example. ffmpeg's share is left out, since it is the user's own program.
#include "video/video.h"
#include "benchmarks.h"
#include "fixture.h"
#include "measure.h"
#include "video/recorder.h"

enum { FRAMES = 30 * FRAMES_PER_SECOND };

static double time_recording(void *unused) {
    (void)unused;
    Error error = {0};
    double began = cpu_seconds();
    Fixture fixture = fixture_open(fixture_endless_example());
    Recorder *recorder = recorder_create(fixture.session, true, &error);
    insist(recorder != NULL, &error);
    for (int frame = 0; frame < FRAMES; frame++) {
        fixture_step(&fixture, 1);
        recorder_mix(recorder);
        recorder_draw(recorder);
    }
    recorder_destroy(recorder);
    fixture_close(&fixture);
    return cpu_seconds() - began;
}

static double time_gif(void *unused) {
    (void)unused;
    Error error = {0};
    double began = cpu_seconds();
    Fixture fixture = fixture_open(fixture_endless_example());
    Video *video = video_begin(&(VideoOptions){.path = SCRATCH "/video.gif"}, fixture.session, &error);
    insist(video != NULL, &error);
    for (int frame = 0; frame < FRAMES; frame++) {
        fixture_step(&fixture, 1);
        insist(video_add_frame(video, &error), &error);
    }
    insist(video_finish(video, &error), &error);
    video_close(video);
    fixture_close(&fixture);
    return cpu_seconds() - began;
}

void bench_video(void) {
    double length = (double)FRAMES / FRAMES_PER_SECOND;
    table_begin("Half a minute of the example as a video", "Real time", SECONDS);
    table_add("The battle, its pictures and its sound",
              race((Runner){time_recording, NULL}, fixed_time(&length), ROUNDS), times_faster(20));
    table_add("A whole GIF", race((Runner){time_gif, NULL}, fixed_time(&length), ROUNDS), no_target());
}
