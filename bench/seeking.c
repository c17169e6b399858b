// Going back, late in each encounter that MODS lists, against replaying it from frame 0.
#include "base/containers.h"
#include "benchmarks.h"
#include "files/saves.h"
#include "frames.h"
#include "measure.h"
#include "mod_list.h"
#include "render/presenter.h"
#include "scene/scene.h"
#include "session/timeline.h"

#include <math.h>

enum { EARLY = 3600, LATE = 36000, STRETCH = KEYFRAME_GAP, PLACES = 6 };

// The same battle twice. Only the timeline takes snapshots.
typedef struct Pair {
    Launch launch;
    Timeline timeline;
    Fixture plain;
    Presenter *presenter;
    DrawList list;
    double plain_seconds, timeline_seconds, drawing_seconds, worst_snapshot_frame;
} Pair;

typedef struct SeekTimes {
    double second, turn, reload;
} SeekTimes;

static int present(const Pair *pair) {
    return session_frame(pair->timeline.session);
}

static void finish_seek(Timeline *timeline, bool has_begun, Error *error) {
    insist(has_begun, error);
    while (timeline->is_seeking) insist(timeline_seek(timeline, INFINITY, error), error);
}

static double time_picture(Pair *pair) {
    double began = cpu_seconds();
    scene_draw(pair->timeline.session->battle->scene, &pair->list);
    presenter_show(pair->presenter, &pair->list, NULL);
    return cpu_seconds() - began;
}

static double time_step(Pair *pair) {
    double began = cpu_seconds();
    timeline_step(&pair->timeline, (FrameInput){0});
    return cpu_seconds() - began;
}

// One picture stands for the whole stretch, since drawing between all the steps would slow only the timeline.
// The picture before it loads the images, whose time must not be multiplied.
static void step_timeline(Pair *pair) {
    double worst_step = 0;
    for (int i = 0; i < STRETCH; i++) {
        if (i == STRETCH - 1) time_picture(pair);
        double step = time_step(pair);
        pair->timeline_seconds += step;
        const Keyframe *last = keyframes_find(&pair->timeline.keyframes, present(pair));
        if (last && snapshot_frame(last->snapshot) == present(pair)) worst_step = fmax(worst_step, step);
    }
    double picture = time_picture(pair);
    pair->drawing_seconds += picture * STRETCH;
    pair->worst_snapshot_frame = fmax(pair->worst_snapshot_frame, worst_step + picture);
}

// Unlike fixture_step, this lets the mod fail.
static void step_plain(Pair *pair) {
    double began = cpu_seconds();
    for (int i = 0; i < STRETCH; i++) launch_step(&pair->plain.launch, pair->plain.session, (FrameInput){0});
    pair->plain_seconds += cpu_seconds() - began;
}

// False if the battle ends first.
static bool play_to(Pair *pair, int frame) {
    while (present(pair) < frame && !session_is_over(pair->timeline.session)) {
        step_plain(pair);
        step_timeline(pair);
    }
    return !session_is_over(pair->timeline.session);
}

static double time_rewind(Timeline *timeline, int frame) {
    Error error = {0};
    double began = cpu_seconds();
    finish_seek(timeline, timeline_rewind(timeline, frame, &error), &error);
    return cpu_seconds() - began;
}

static double time_reload(Timeline *timeline, int first_use) {
    Error error = {0};
    double began = cpu_seconds();
    timeline_note_change(timeline, first_use, false);
    finish_seek(timeline, timeline_reload(timeline, &error), &error);
    return cpu_seconds() - began;
}

// A mod with no turns is taken to have one every ten seconds.
static int start_of_turn(const Timeline *timeline, int frame) {
    int start = arrlen(timeline->turn_frames) > 0 ? 0 : frame - 10 * FRAMES_PER_SECOND;
    FOR_EACH (began, timeline->turn_frames)
        if (*began <= frame) start = *began;
    return start;
}

// A mean over places that lie evenly between two keyframes.
static SeekTimes time_seeks(Timeline *timeline) {
    SeekTimes times = {0};
    int end = session_frame(timeline->session);
    for (int i = 0; i < PLACES; i++) {
        int frame = end - i * KEYFRAME_GAP / PLACES;
        time_rewind(timeline, frame);
        times.second += time_rewind(timeline, frame - FRAMES_PER_SECOND) / PLACES;
        time_rewind(timeline, frame);
        times.turn += time_rewind(timeline, start_of_turn(timeline, frame)) / PLACES;
    }
    time_rewind(timeline, end);
    times.reload = time_reload(timeline, start_of_turn(timeline, end));
    timeline_take_over(timeline);
    return times;
}

static void print_rows(const Pair *pair, SeekTimes early, SeekTimes late) {
    const char *name = pair->launch.setup.start.encounter;
    table_begin(name, "From frame 0", SECONDS);
    table_add("One second back", result_of(late.second, pair->plain_seconds), times_faster(100));
    table_add("The start of this turn", result_of(late.turn, pair->plain_seconds), times_faster(100));
    table_add("Reloading this turn's wave", result_of(late.reload, pair->plain_seconds), times_faster(30));
    table_begin(name, "At frame 3,600", SECONDS);
    table_add("One second back", result_of(late.second, early.second), at_most(2));
    table_add("The start of this turn", result_of(late.turn, early.turn), at_most(2));
    double overhead = fmax(0, pair->timeline_seconds - pair->plain_seconds);
    table_begin(name, "All the work; one core; 1/60 s", SECONDS);
    table_add("Taking snapshots", result_of(overhead, pair->timeline_seconds + pair->drawing_seconds),
              at_most(0.05));
    table_add("The same", result_of(overhead, LATE * FRAME_SECONDS), at_most(0.05));
    table_add("The worst frame that took one", result_of(pair->worst_snapshot_frame, FRAME_SECONDS),
              at_most(1));
}

static bool measure(const ListedEncounter *listed, BotKind bot) {
    Error error = {0};
    Pair pair = {.launch = fixture_launch(listed->mod, listed->encounter, bot),
                 .presenter = presenter_open(&(WindowOptions){0}, BACKEND_AUTO, &error)};
    insist(pair.presenter, &error);
    pair.plain = fixture_open(pair.launch);
    pair.launch.watches = true;
    pair.timeline.launch = &pair.launch;
    finish_seek(&pair.timeline, timeline_begin(&pair.timeline, &error), &error);
    SeekTimes early = play_to(&pair, EARLY) ? time_seeks(&pair.timeline) : (SeekTimes){0};
    bool lasts = play_to(&pair, LATE);
    if (lasts) print_rows(&pair, early, time_seeks(&pair.timeline));
    timeline_end(&pair.timeline);
    launch_free(&pair.launch);
    fixture_close(&pair.plain);
    draw_list_free(&pair.list);
    presenter_close(pair.presenter);
    return lasts;
}

void bench_seeking(void) {
    ListedEncounter *listed = mod_list_read();
    FOR_EACH (each, listed)
        if (!measure(each, BOT_FIGHT) && !measure(each, BOT_RANDOM) && !measure(each, BOT_NONE))
            printf("Left out, since it ends within ten minutes: %s, %s\n", each->mod, each->encounter);
    mod_list_free(listed);
}
