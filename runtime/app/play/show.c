#include "app/play/show.h"

#include "app/cli/output.h"
#include "app/play/keepsakes.h"
#include "app/play/shortcuts.h"
#include "app/play/view.h"
#include "platform/os.h"

// In seconds.
#define NEWS_TIME 4.0
#define TRAVEL_SLICE 0.03

bool show_can_step(const Show *show) {
    return !show->timeline.is_travelling && !show->mishap.is_set &&
           launch_continues(show->launch, show_session(show));
}

bool show_is_paused(const Show *show) {
    return show->is_paused || show->timeline.ends_at != NEVER;
}

void show_announce(Show *show, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    print_line(stderr, "understudy: %s", text.data);
    free(show->news);
    show->news = buffer_take(&text);
    show->news_until = os_monotonic_seconds() + NEWS_TIME;
}

// An author who is watching has the battle in front of them, and whoever plays a replay has that.
static void keep_replay_of_failure(Show *show) {
    const Launch *launch = show->launch;
    if (launch->watches || launch->setup.replay || show->mishap.error.is_notice) return;
    Error error = {0};
    char *path = keep_replay(launch, show_session(show), &error);
    if (path) print_line(stderr, "understudy: a replay for the mod's author is in %s", path);
    show->mishap.replay_note =
        path ? mem_format("Its author can see what happened from this replay:\n%s", path)
             : mem_format("A replay for its author could not be saved: %s", error.message);
    free(path);
}

static void notice_failure(Show *show) {
    Session *session = show_session(show);
    const Log *log = &session->context->log;
    if (!log->failed || show->mishap.is_set) return;
    mishap_set(&show->mishap, &log->failure, session->files);
    if (log->traceback) show->mishap.traceback = mem_string(log->traceback);
    print_failure(log);
    show->launch->has_told_failure = true;
    keep_replay_of_failure(show);
}

// While typing, only the mouse's place reaches the battle.
static InputSnapshot take_input(const Show *show) {
    InputSnapshot input = window_take_input(show->stage->window);
    if (show->console.is_open) input.down = (KeySet){0};
    shortcuts_hide(&input);
    return input;
}

// A watched battle stays after its end, for the next edit, unless it was the author who left.
void show_step(Show *show) {
    InputSnapshot input = take_input(show);
    double start = os_monotonic_seconds();
    timeline_step(&show->timeline, input);
    frame_times_add(&show->frame_times, &show->launch->meter, os_monotonic_seconds() - start);
    notice_failure(show);
    if (!show_session(show)->battle->has_ended || !show->launch->watches) return;
    show->is_leaving = key_set_has(&input.down, KEY_ESCAPE);
    if (!show->is_leaving)
        show_announce(show, "the battle ended at frame %d", session_frame(show_session(show)));
}

// Whoever plays a replay wants to see the rest of it.
static void carry_on(Show *show) {
    if (!show->launch->setup.replay) timeline_take_over(&show->timeline);
    show->timeline.ends_at = NEVER;
    window_take_input(show->stage->window); // drops the keys that were tapped meanwhile
}

void show_set_paused(Show *show, bool paused) {
    show->is_paused = paused;
    if (paused) return;
    inspector_clear(&show->inspector);
    if (show_can_step(show)) carry_on(show);
}

static void announce_reload(Show *show) {
    const Timeline *timeline = &show->timeline;
    int frame = session_frame(timeline->session);
    double milliseconds = (os_monotonic_seconds() - show->set_out_at) * 1000;
    if (session_has_failed(timeline->session))
        print_line(stderr, "understudy: reload failed at frame %d", frame);
    else if (timeline->ends_at != NEVER)
        show_announce(show, "reloaded: the battle now ends at frame %d, so it is paused at frame %d",
                      timeline->ends_at, frame);
    else if (session_is_over(timeline->session))
        show_announce(show, "reloaded: the battle ends at frame %d", frame);
    else if (show->launch->wave)
        show_announce(show, "reloaded: the wave starts again");
    else
        show_announce(show, "reloaded: back at frame %d after %.0f ms", frame, milliseconds);
}

// On the terminal too, where an editor can follow the place.
static void tell_origin(const Show *show) {
    const Sprite *sprite =
        node_as_sprite(inspector_node(&show->inspector, show_session(show)->battle->scene));
    if (sprite && sprite->origin)
        print_line(stderr, "%s: made the sprite %s", sprite->origin, sprite->image_name);
}

static void announce_arrival(Show *show) {
    int frame = session_frame(show_session(show));
    switch (show->journey) {
    case JOURNEY_QUIET: break;
    case JOURNEY_INSPECT: tell_origin(show); break;
    case JOURNEY_SKIP: show_announce(show, "skipped to frame %d", frame); break;
    case JOURNEY_REWIND: show_announce(show, "rewound to frame %d", frame); break;
    case JOURNEY_RESTART:
        show_announce(show, "restarted as %s", profile_name(show_session(show)->context->profile));
        break;
    case JOURNEY_RELOAD: announce_reload(show); break;
    }
}

static void arrive(Show *show) {
    Session *session = show_session(show);
    announce_arrival(show);
    notice_failure(show);
    frame_times_skip(&show->launch->meter);
    if (show->mishap.is_set) return;
    buffer_free(&show->still.pixels);
    output_attach(show->stage->output, session->battle->audio);
    if (!show_is_paused(show) && !show->launch->setup.replay && show_can_step(show))
        timeline_take_over(&show->timeline);
}

static void stop_short(Show *show, const Error *error) {
    print_line(stderr, "understudy: reload failed: %s", error_text(error).text);
    if (!show->mishap.is_set) mishap_set(&show->mishap, error, NULL);
}

void show_travel(Show *show) {
    Error error = {0};
    if (!timeline_travel(&show->timeline, TRAVEL_SLICE, &error))
        stop_short(show, &error);
    else if (!show->timeline.is_travelling)
        arrive(show);
}

static void prepare_journey(Show *show, Journey journey) {
    show->journey = journey;
    show->set_out_at = os_monotonic_seconds();
    if (!show->timeline.is_travelling && !show->mishap.is_set) view_take_still(show);
    mishap_clear(&show->mishap);
    output_attach(show->stage->output, NULL);
    show->news_until = 0;
}

void show_reload(Show *show) {
    Error error = {0};
    prepare_journey(show, JOURNEY_RELOAD);
    if (!watch_check_syntax(&show->watch, &show->launch->setup, &show->mishap)) {
        stop_short(show, &show->mishap.error);
        return;
    }
    if (show->launch->wave) console_forget_after(&show->console, -1);
    free(show->inspector.origin); // its line may read differently now
    show->inspector.origin = NULL;
    bool has_set_out = show->launch->wave ? timeline_restart(&show->timeline, false, &error)
                                          : timeline_reload(&show->timeline, &error);
    if (!has_set_out) stop_short(show, &error);
}

// From an error or the end, the first rewind goes to just before it.
void show_rewind(Show *show, int frames) {
    Timeline *timeline = &show->timeline;
    int from = timeline->is_travelling ? timeline->goal : session_frame(timeline->session);
    if (session_is_over(timeline->session) && !timeline->is_travelling) frames = 1;
    if (from == 0) return;
    int goal = max_int(from - frames, 0);
    Error error = {0};
    prepare_journey(show, JOURNEY_REWIND);
    show->is_paused = true;
    console_forget_after(&show->console, goal);
    if (!timeline_rewind(timeline, goal, &error)) stop_short(show, &error);
}

// A player's progress must survive a stray key, whereas an author wants the same start each time.
void show_restart(Show *show) {
    Error error = {0};
    prepare_journey(show, JOURNEY_RESTART);
    show->is_paused = false;
    console_forget_after(&show->console, -1);
    inspector_clear(&show->inspector);
    if (!timeline_restart(&show->timeline, !show->launch->watches, &error)) stop_short(show, &error);
}

Profile show_other_profile(const Show *show) {
    Profile profile = show_session(show)->context->profile;
    return profile == PROFILE_UNITALE ? PROFILE_CYF : profile + 1;
}

void show_retry(Show *show) {
    Launch *launch = show->launch;
    launch->setup.origin.profile = show_other_profile(show);
    launch->setup.detects_profile = false;
    launch->chose_profile = true;
    show_restart(show);
}

void show_run_lua(Show *show, const char *line) {
    bool is_waiting =
        show->timeline.is_travelling || (show->mishap.is_set && !session_is_over(show_session(show)));
    if (is_waiting) {
        show_announce(show, "no Lua can run until the battle is back");
        return;
    }
    if (show_can_step(show)) {
        show->is_paused = show_is_paused(show);
        timeline_take_over(&show->timeline);
    }
    console_run(&show->console, show_session(show), line);
    notice_failure(show);
}

// Noting where each sprite is made slows a mod down. So nothing is noted until the first click, which runs
// the battle again to find out.
void show_inspect(Show *show) {
    InputSnapshot mouse = window_take_input(show->stage->window);
    view_draw_picture(show);
    Vec2 point = {(float)mouse.mouse_x + (float)(show->picture.width - SCREEN_WIDTH + 1) / 2,
                  (float)mouse.mouse_y + (float)(show->picture.height - SCREEN_HEIGHT + 1) / 2};
    inspector_pick(&show->inspector, show_session(show)->battle->scene, &show->picture, point);
    tell_origin(show);
    if (show->timeline.records_origins || !show->inspector.is_sprite) return;
    Error error = {0};
    show->timeline.records_origins = true;
    prepare_journey(show, JOURNEY_INSPECT);
    if (!timeline_rebuild(&show->timeline, &error)) stop_short(show, &error);
}

void show_save_screenshot(Show *show) {
    Error error = {0};
    char *path = keep_screenshot(show->launch, show_session(show), view_draw_picture(show), &error);
    if (path)
        show_announce(show, "saved a screenshot as %s", path);
    else
        show_announce(show, "the screenshot could not be saved: %s", error.message);
    free(path);
}
