// What a player or an author waits for.
#include "benchmarks.h"
#include "files/saves.h"
#include "fixture.h"
#include "measure.h"
#include "platform/os.h"
#include "programs.h"
#include "session/timeline.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

#define IDLE_SHARE 0.02 // of one core

void bench_launch(void) {
    const char *ours[] = {PROGRAM, "play", EXAMPLE_MOD, "--frames", "1", NULL};
    const char *headless[] = {PROGRAM, "run", EXAMPLE_MOD, "--frames", "1", NULL};
    const char *love[] = {"love", "bench/rivals/empty", NULL};
    Runner rival = {program_wall_time, love};
    table_begin("Launch, one frame and exit", "An empty LÖVE game", SECONDS);
    table_add("The example in the window", race((Runner){program_wall_time, ours}, rival, ROUNDS),
              at_most(1));
    table_add("The example, headless", race((Runner){program_wall_time, headless}, rival, ROUNDS),
              no_target());
}

static double cpu_seconds_of(pid_t process) {
    clockid_t clock;
    struct timespec now;
    if (clock_getcpuclockid(process, &clock) || clock_gettime(clock, &now)) give_up("the window has gone");
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static Result watch_idling(const char *const *words) {
    enum { SECONDS_TO_SETTLE = 2, SECONDS_WATCHED = 2 };
    pid_t process = program_start(words, "/dev/null");
    os_sleep(SECONDS_TO_SETTLE);
    double before = cpu_seconds_of(process);
    os_sleep(SECONDS_WATCHED);
    double used = cpu_seconds_of(process) - before;
    if (waitpid(process, NULL, WNOHANG) != 0) give_up("the window closed by itself");
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
    return result_of(used / SECONDS_WATCHED, 1);
}

void bench_idle(void) {
    table_begin("Processor time, left alone", "Real time", SECONDS);
    table_add("A battle's menu",
              watch_idling((const char *[]){PROGRAM, "play", (BENCH_MOD), "--encounter", "stage", NULL}),
              at_most(IDLE_SHARE));
    table_add("The list of mods", watch_idling((const char *[]){PROGRAM, "mods", NULL}), at_most(IDLE_SHARE));
}

static void arrive(Timeline *timeline, int frame) {
    Error error = {0};
    while (timeline->is_seeking) insist(timeline_seek(timeline, INFINITY, &error), &error);
    if (session_frame(timeline->session) != frame) give_up("the battle did not reach frame %d", frame);
}

// What --watch does once it has seen a change. Without a cache, every script counts as edited.
static double time_reload(void *state) {
    Timeline *timeline = state;
    Error error = {0};
    double began = cpu_seconds();
    timeline_note_change(timeline, 0, false);
    insist(timeline_reload(timeline, &error), &error);
    arrive(timeline, timeline->launch->start_at);
    return cpu_seconds() - began;
}

static Result race_reload(double seconds) {
    Launch launch = fixture_endless_example();
    launch.start_at = (int)seconds * FRAMES_PER_SECOND;
    launch.times_scripts = true;
    launch.setup.saves = saves_create(NULL);
    Timeline timeline = {.launch = &launch};
    Error error = {0};
    insist(timeline_begin(&timeline, &error), &error);
    arrive(&timeline, launch.start_at);
    Result result = race((Runner){time_reload, &timeline}, fixed_time(&seconds), ROUNDS);
    timeline_end(&timeline);
    saves_destroy(launch.setup.saves);
    launch_free(&launch);
    return result;
}

void bench_authoring(void) {
    const char *tests[] = {PROGRAM, "test", (SCRATCH "/tested"), "--output", (SCRATCH "/results"), NULL};
    double tested_seconds = 100 * 10;
    table_begin("An author's wait", "Real time", SECONDS);
    table_add("100 ten-second tests",
              race((Runner){program_wall_time, tests}, fixed_time(&tested_seconds), 5), times_faster(1000));
    table_add("A reload two minutes in", race_reload(2 * 60), times_faster(500));
}
