#include "frontend/play/play_loop.h"

#include "dialect/dialect.h"
#include "frontend/display/widgets.h"
#include "frontend/play/debugged.h"
#include "frontend/play/pause_menu.h"
#include "frontend/play/saved_place.h"
#include "frontend/play/seeking.h"
#include "frontend/play/shortcuts.h"
#include "frontend/play/view.h"
#include "platform/interrupt.h"
#include "platform/os.h"
#include "platform/pacer.h"

#include <math.h>

// In seconds: the longest that the window's events go unread, and how often a screen that waits for a key
// wakes.
#define POLL_INTERVAL 0.25
#define IDLE_WAIT 0.1
// A script that has held up the window for this many seconds is stuck, and Escape or closing the window
// stops it. Until then it may finish its frame, so that leaving a slow battle is not an error.
#define STUCK_TIME 1.0

// With --frames an error stays only as long as the battle would have, so that a script never waits for a key.
static double error_deadline(const Launch *launch, int frame) {
    if (launch->frames == ENDLESS) return INFINITY;
    return os_monotonic_seconds() + (double)(launch->frames - frame) / FRAMES_PER_SECOND;
}

static void poll_window(PlayState *play) {
    window_wait(play->display->window, 0);
    play->polled_at = os_monotonic_seconds();
}

// Keeps the window responsive while one frame's scripts take seconds.
static bool keep_going(void *supervisor, Error *error) {
    PlayState *play = supervisor;
    Window *window = play->display->window;
    if (os_monotonic_seconds() - play->polled_at >= POLL_INTERVAL) {
        poll_window(play);
        bool is_stuck = play->polled_at - play->took_events_at >= STUCK_TIME;
        if (is_stuck && window_should_close(window))
            return error_set(error, "the script was stopped because the window was closed");
        if (is_stuck) play->stops_scripts |= window_withdraw_key(window, KEY_ESCAPE);
    }
    return !play->stops_scripts || error_set(error, "the script was stopped by Escape");
}

// Keys that follow the one that opens a menu are left for that menu.
static void take_events(PlayState *play) {
    if (play->error_view.is_set) play->wanted_menu = WANTS_NO_MENU;
    play->took_events_at = play->polled_at;
    play->stops_scripts = false;
    WindowEvent event;
    while (!play->is_leaving && play->wanted_menu == WANTS_NO_MENU &&
           display_next_event(play->display, &event))
        shortcuts_take(play, &event);
}

// A mod that cannot keep up with fast-forward goes as fast as it can.
static void run_steps(PlayState *play, int due) {
    if (attempt_is_holding(play)) return;
    int left = pacer_at_speed(due, play->speed, &play->steps_owed);
    double deadline = os_monotonic_seconds() + POLL_INTERVAL;
    while (left-- > 0 && play_can_step(play) && !play_is_paused(play) && os_monotonic_seconds() < deadline)
        play_step(play);
}

static bool is_finished(const PlayState *play) {
    if (play->is_leaving || display_is_interrupted(play->display)) return true;
    if (play->timeline.is_seeking || play->error_view.is_set || play_can_step(play) ||
        pause_menu_is_due(play))
        return false;
    return !play->launch->watches || play->launch->frames != ENDLESS;
}

// A battle that a script is waiting for goes on out of sight.
static void pause_if_minimized(PlayState *play) {
    if (!window_is_minimized(play->display->window) || play_is_paused(play)) return;
    if (play->has_menus)
        play->wanted_menu = WANTS_PAUSE_MENU;
    else if (play->launch->frames == ENDLESS && !play->launch->json && play_can_step(play))
        play_set_paused(play, true);
}

static void run_loop(PlayState *play) {
    const Launch *launch = play->launch;
    Pacer pacer = pacer_start(os_monotonic_seconds());
    for (double deadline = INFINITY; !is_finished(play) && os_monotonic_seconds() < deadline;) {
        bool is_seeking = play->timeline.is_seeking && !play->error_view.is_set;
        // An event has no visible effect before the next step, so this sleep need not wake for one.
        if (!is_seeking) os_sleep(pacer_time_left(&pacer, os_monotonic_seconds()));
        poll_window(play);
        pause_if_minimized(play);
        take_events(play);
        play_check_clip(play);
        if (pause_menu_is_due(play)) {
            pause_menu_run(play);
            pacer = pacer_start(os_monotonic_seconds());
            continue;
        }
        FileChanges changes;
        if (launch->watches && watch_poll(&play->watch, play_session(play), &changes))
            play_take_changes(play, changes);
        rewinding_continue(play);
        debugged_between_frames(play);
        if (play->timeline.is_seeking && !play->error_view.is_set) {
            play_seek(play);
            pacer = pacer_start(os_monotonic_seconds());
        }
        int due = pacer_take_steps(&pacer, os_monotonic_seconds());
        if (due == 0) continue;
        run_steps(play, due);
        view_present(play);
        bool gives_up = play->error_view.is_set && !launch->watches;
        deadline =
            gives_up ? fmin(deadline, error_deadline(launch, session_frame(play_session(play)))) : INFINITY;
    }
}

static ExitStatus show_open_error(Display *display, const Launch *launch, const Error *error) {
    ExitStatus status = launch_fail(launch, error, EXIT_MOD_FAILED);
    canvas_begin(&display->canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    error_screen_draw(&display->canvas, &(ErrorView){.error = *error}, FOR_PLAYER,
                      (KeyHint[]){{"Escape", "leave"}, {0}});
    for (double deadline = error_deadline(launch, 0);
         !display_is_interrupted(display) && os_monotonic_seconds() < deadline;) {
        presenter_show(display->presenter, &display->canvas.list, NULL);
        window_wait(display->window, IDLE_WAIT);
        for (WindowEvent event; display_next_event(display, &event);)
            if (event.kind == WINDOW_KEY && is_leaving_key(event.key)) return status;
    }
    return status;
}

static void begin(PlayState *play) {
    // A replay describes the window as it was then. Only what scripts change in that is done to this one.
    play->desktop = play_session(play)->recording.start.desktop;
    view_set_title(play);
    if (play->launch->watches) watch_begin(&play->watch, play_session(play), play->launch->waves.setup_file);
    if (play->launch->watches) play_announce(play, "watching for changes; F1 lists the keys");
    play->is_paused = play->launch->start_at > 0 || play->launch->until.kind;
    if (play->is_paused) play->seek = play->launch->until.kind ? SEEK_UNTIL : SEEK_SKIP;
}

static ExitStatus finish(PlayState *play) {
    Display *display = play->display;
    Session *session = play_session(play);
    output_attach(display->output, NULL);
    output_set_paused(display->output, false);
    output_set_speed(display->output, 1);
    window_set_cursor_visible(display->window, true);
    attempt_keep_place(play);
    timeline_settle_saves(&play->timeline);
    // A battle that was edited is not expected to match its replay.
    if (session->replay != play->launch->setup.replay) session->first_difference = -1;
    ExitStatus status = launch_finish(play->launch, session);
    return play->error_view.is_set ? EXIT_MOD_FAILED : status;
}

static void draw_clip_notice(Gui *gui, void *unused) {
    (void)unused;
    widget_title_bar(gui, "ONE MOMENT");
    ui_text_line(&gui->ui_text, (Style){FACE_LARGE, INK_PLAIN, ALIGN_CENTER},
                 (Rect){0, CONTENT_TOP, SCREEN_WIDTH, CONTENT_BOTTOM - CONTENT_TOP}, "Saving your clip...");
}

// Even if the window is closing, since the moment cannot be had again.
static void wait_for_clip(PlayState *play) {
    while (play->clip_saver.path) {
        gui_present(play->player.gui, draw_clip_notice, NULL);
        window_wait(play->display->window, IDLE_WAIT);
        play_check_clip(play);
    }
}

static void free_state(PlayState *play) {
    timeline_end(&play->timeline);
    watch_end(&play->watch);
    error_view_clear(&play->error_view);
    draw_list_free(&play->picture);
    buffer_free(&play->still.pixels);
    flashes_free(&play->flashes);
    mem_free(play->toast);
    console_free(&play->console);
    inspector_clear(&play->inspector);
    frame_times_free(&play->frame_times);
}

// A saved place that cannot be read costs a message, and the battle begins afresh.
static bool begin_timeline(PlayState *play, bool continues, Error *error) {
    if (continues && attempt_continue(play, error)) return true;
    widget_show_error(play->player.gui, "It cannot be continued", error);
    return timeline_begin(&play->timeline, error);
}

static ExitStatus play_battle(const PlayerData *player, Launch *launch, bool continues) {
    Display *display = player->gui->display;
    PlayState play = {.display = display,
                      .launch = launch,
                      .player = *player,
                      .has_menus = launch_is_for_player(launch),
                      .practice.prevents_death = launch->setup.start.invincible};
    play.timeline = (Timeline){.launch = launch, .keep_going = keep_going, .supervisor = &play};
    play.seek_began_at = play.polled_at = play.took_events_at = os_monotonic_seconds();
    launch->setup.keeps_digests |= play.has_menus;
    Error error = {0};
    debugged_attach(&play, true);
    if (!begin_timeline(&play, continues, &error)) {
        debugged_attach(&play, false);
        return show_open_error(display, launch, &error);
    }
    begin(&play);
    if (play.has_menus) interrupt_defer(); // so that the player's place is kept
    run_loop(&play);
    ExitStatus status = finish(&play);
    if (play.has_menus) interrupt_resume();
    wait_for_clip(&play);
    debugged_attach(&play, false);
    free_state(&play);
    return status;
}

// Options that describe a new battle, or ask for its report, leave nothing to ask.
static ContinueChoice offer_to_continue(const PlayerData *player, const Launch *launch) {
    bool may_continue = launch_is_for_player(launch) && !launch->has_seed && !launch->json && !launch->record;
    int turn = may_continue
                   ? saved_place_turn(player->data_folder, player->mod_name, launch->setup.start.encounter)
                   : 0;
    return turn ? continue_menu_run(player, turn) : CHOICE_START_OVER;
}

ExitStatus play_loop_run(const PlayerData *player, Launch *launch) {
    Display *display = player->gui->display;
    ContinueChoice choice = offer_to_continue(player, launch);
    if (choice == CHOICE_BACK) return EXIT_DONE;
    StartState *start = &launch->setup.start;
    display_describe_machine(display, start);
    if (!launch->has_seed) start->seed = (uint64_t)(start->epoch * 1000);
    // The window first appears with its first picture, and a mod may take seconds to get that far.
    canvas_begin(&display->canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    presenter_show(display->presenter, &display->canvas.list, NULL);
    launch->times_scripts = true;
    launch->setup.host.cache = dialect_cache_create();
    launch->setup.prefetcher = prefetcher_create(&start->limits);
    ExitStatus status = play_battle(player, launch, choice == CHOICE_CONTINUE);
    prefetcher_destroy(launch->setup.prefetcher);
    launch->setup.prefetcher = NULL;
    dialect_cache_destroy(launch->setup.host.cache);
    launch->setup.host.cache = NULL;
    return status;
}
