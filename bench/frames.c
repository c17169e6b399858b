// NOLINTNEXTLINE(bugprone-reserved-identifier): for RUSAGE_THREAD
#define _GNU_SOURCE

#include "frames.h"

#include "audio/output.h"
#include "base/containers.h"
#include "measure.h"
#include "platform/os.h"
#include "platform/pacer.h"
#include "render/software.h"
#include "scene/scene.h"

#include <sys/resource.h>

enum { MIXING_RATE = 44100, SAMPLES_IN_A_FRAME = MIXING_RATE / FRAMES_PER_SECOND };

// All that the window has, except the window.
typedef struct Booth {
    Output *output;
    SoftwareRenderer *renderer;
    DrawList list;
} Booth;

// Being made to give way to another program does not count.
static long count_waits(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) != 0) give_up("the system does not say when a thread waits");
    return usage.ru_nvcsw;
}

static double time_frame(Rig *rig, Booth *booth) {
    long waits = count_waits();
    double began = cpu_seconds(), began_on_clock = os_monotonic_seconds();
    rig_step(rig, 1);
    output_sync(booth->output);
    scene_draw(rig->session->battle->scene, &booth->list);
    software_draw(booth->renderer, &booth->list, NULL);
    return count_waits() == waits ? cpu_seconds() - began : os_monotonic_seconds() - began_on_clock;
}

static void wait_for_step(Pacer *pacer) {
    do os_sleep(pacer_time_left(pacer, os_monotonic_seconds()));
    while (pacer_take_steps(pacer, os_monotonic_seconds()) == 0);
}

// Mixing is left out of the times, because OpenAL has a thread for it.
static double *play(Rig *rig, Booth *booth, int frames, Pace pace) {
    double *times = NULL;
    Pacer pacer = pacer_start(os_monotonic_seconds());
    for (int frame = 0; frame < frames && !session_is_over(rig->session); frame++) {
        if (pace == REAL_TIME) wait_for_step(&pacer);
        arrput(times, time_frame(rig, booth));
        float levels[2 * SAMPLES_IN_A_FRAME];
        output_render(booth->output, levels, SAMPLES_IN_A_FRAME);
    }
    return times;
}

// The battle is opened last, as in the window, so that the scout has no more of a start than it has there.
double *time_frames(Launch launch, int frames, Pace pace, int *flushes) {
    Booth booth = {.output = output_create_loopback(MIXING_RATE), .renderer = software_create()};
    if (!booth.output) give_up("OpenAL cannot mix into memory");
    launch.setup.scout = scout_create(&launch.setup.origin.limits);
    Rig rig = rig_open(launch);
    if (flushes) rig_count_flushes(&rig, flushes);
    output_attach(booth.output, rig.session->battle->audio);
    double *times = play(&rig, &booth, frames, pace);
    draw_list_free(&booth.list);
    software_destroy(booth.renderer);
    output_destroy(booth.output);
    rig_close(&rig);
    scout_destroy(launch.setup.scout);
    return times;
}
