#include "app/play/performance.h"

#include "app/play/shortcuts.h"
#include "app/play/view.h"
#include "dialect/dialect.h"
#include "platform/os.h"
#include "platform/pacer.h"

#include <math.h>

// In seconds: the longest that the window goes unheard, and how often a screen that waits for a key looks up.
#define PATIENCE 0.25
#define IDLE_WAIT 0.1
// A script that has held up the window for this many seconds is stuck, and Escape is no longer the battle's.
#define STUCK_TIME 1.0

// With --frames an error stays only as long as the battle would have, so that a script never waits for a key.
static double error_deadline(const Launch *launch, int frame) {
    if (launch->frames == ENDLESS) return INFINITY;
    return os_monotonic_seconds() + (double)(launch->frames - frame) / FRAMES_PER_SECOND;
}

static void listen_to_window(Show *show) {
    window_wait(show->stage->window, 0);
    show->heard_window_at = os_monotonic_seconds();
}

// Keeps the window answering while one frame's scripts take seconds.
static bool keep_going(void *supervisor, Error *error) {
    Show *show = supervisor;
    Window *window = show->stage->window;
    if (os_monotonic_seconds() - show->heard_window_at >= PATIENCE) {
        listen_to_window(show);
        if (window_should_close(window))
            return error_set(error, "the script was stopped because the window was closed");
        if (show->heard_window_at - show->took_events_at >= STUCK_TIME)
            show->stops_scripts |= window_withdraw_key(window, KEY_ESCAPE);
    }
    return !show->stops_scripts || error_set(error, "the script was stopped by Escape");
}

static void take_events(Show *show) {
    show->took_events_at = show->heard_window_at;
    show->stops_scripts = false;
    WindowEvent event;
    while (!show->is_leaving && stage_next_event(show->stage, &event)) shortcuts_take(show, &event);
}

// A mod that cannot keep up with fast-forward goes as fast as it can.
static void run_steps(Show *show, int due) {
    show->steps_owed += ldexpf((float)due, show->speed);
    double deadline = os_monotonic_seconds() + PATIENCE;
    while (show->steps_owed >= 1 && show_can_step(show) && !show_is_paused(show) &&
           os_monotonic_seconds() < deadline) {
        show_step(show);
        show->steps_owed--;
    }
    show->steps_owed = fmodf(show->steps_owed, 1);
}

static bool is_finished(const Show *show) {
    if (show->is_leaving || stage_is_interrupted(show->stage)) return true;
    if (show->timeline.is_travelling || show->mishap.is_set || show_can_step(show)) return false;
    return !show->launch->watches || show->launch->frames != ENDLESS;
}

static void run_show(Show *show) {
    const Launch *launch = show->launch;
    Pacer pacer = pacer_start(os_monotonic_seconds());
    for (double deadline = INFINITY; !is_finished(show) && os_monotonic_seconds() < deadline;) {
        bool travels = show->timeline.is_travelling && !show->mishap.is_set;
        // No event can show before the next step, so none need cut this short.
        if (!travels) os_sleep(pacer_time_left(&pacer, os_monotonic_seconds()));
        listen_to_window(show);
        take_events(show);
        if (launch->watches && watch_poll(&show->watch, show_session(show))) show_reload(show);
        if (show->timeline.is_travelling && !show->mishap.is_set) {
            show_travel(show);
            pacer = pacer_start(os_monotonic_seconds());
        }
        int due = pacer_take_steps(&pacer, os_monotonic_seconds());
        if (due == 0) continue;
        run_steps(show, due);
        view_present(show);
        bool gives_up = show->mishap.is_set && !launch->watches;
        deadline =
            gives_up ? fmin(deadline, error_deadline(launch, session_frame(show_session(show)))) : INFINITY;
    }
}

static ExitStatus show_unopened(Stage *stage, const Launch *launch, const Error *error) {
    ExitStatus status = launch_fail(launch, error, EXIT_MOD_FAILED);
    canvas_begin(&stage->canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    error_screen_draw(&stage->canvas, &(Mishap){.error = *error}, FOR_PLAYER,
                      (Offer[]){{"Escape", "leave"}, {0}});
    for (double deadline = error_deadline(launch, 0);
         !stage_is_interrupted(stage) && os_monotonic_seconds() < deadline;) {
        presenter_show(stage->presenter, &stage->canvas.list, NULL);
        window_wait(stage->window, IDLE_WAIT);
        for (WindowEvent event; stage_next_event(stage, &event);)
            if (event.kind == WINDOW_KEY && is_leaving_key(event.key)) return status;
    }
    return status;
}

static void raise_curtain(Show *show) {
    char *title = mem_format("%s - Understudy", files_mod_name(show_session(show)->files));
    window_set_title(show->stage->window, title);
    free(title);
    if (show->launch->watches) watch_begin(&show->watch, show_session(show));
    if (show->launch->watches) show_announce(show, "watching for changes; F1 lists the keys");
    show->is_paused = show->launch->start_at > 0;
    show->journey = show->is_paused ? JOURNEY_SKIP : JOURNEY_QUIET;
}

static ExitStatus lower_curtain(Show *show) {
    Stage *stage = show->stage;
    Session *session = show_session(show);
    output_attach(stage->output, NULL);
    output_set_paused(stage->output, false);
    output_set_speed(stage->output, 1);
    window_set_cursor_visible(stage->window, true);
    timeline_settle_saves(&show->timeline);
    // A battle that was edited is not expected to match its replay.
    if (session->replay != show->launch->setup.replay) session->first_difference = -1;
    ExitStatus status = launch_finish(show->launch, session);
    return show->mishap.is_set ? EXIT_MOD_FAILED : status;
}

static void free_show(Show *show) {
    timeline_end(&show->timeline);
    watch_end(&show->watch);
    mishap_clear(&show->mishap);
    draw_list_free(&show->picture);
    buffer_free(&show->still.pixels);
    free(show->news);
    console_free(&show->console);
    inspector_clear(&show->inspector);
    frame_times_free(&show->frame_times);
}

static ExitStatus put_on_show(Stage *stage, Launch *launch) {
    Show show = {.stage = stage, .launch = launch, .desktop = launch->setup.origin.desktop};
    show.timeline = (Timeline){.launch = launch, .keep_going = keep_going, .supervisor = &show};
    show.set_out_at = show.heard_window_at = show.took_events_at = os_monotonic_seconds();
    Error error = {0};
    if (!timeline_begin(&show.timeline, &error)) return show_unopened(stage, launch, &error);
    raise_curtain(&show);
    run_show(&show);
    ExitStatus status = lower_curtain(&show);
    free_show(&show);
    return status;
}

ExitStatus perform(Stage *stage, Launch *launch) {
    Origin *origin = &launch->setup.origin;
    stage_describe(stage, origin);
    if (!launch->has_seed) origin->seed = (uint64_t)(origin->epoch * 1000);
    // The window first appears with its first picture, and a mod may take seconds to get that far.
    canvas_begin(&stage->canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    presenter_show(stage->presenter, &stage->canvas.list, NULL);
    launch->times_scripts = true;
    launch->setup.host.cache = dialect_cache_create();
    launch->setup.scout = scout_create(&origin->limits);
    ExitStatus status = put_on_show(stage, launch);
    scout_destroy(launch->setup.scout);
    launch->setup.scout = NULL;
    dialect_cache_destroy(launch->setup.host.cache);
    launch->setup.host.cache = NULL;
    return status;
}
