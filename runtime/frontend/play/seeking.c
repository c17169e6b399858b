#include "frontend/play/seeking.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "frontend/play/view.h"
#include "platform/os.h"

#define SEEK_SLICE 0.03 // seconds

// ---- Ending a seek ----

static void announce_reload(PlayState *play) {
    const Timeline *timeline = &play->timeline;
    int frame = session_frame(timeline->session);
    double milliseconds = (os_monotonic_seconds() - play->seek_began_at) * 1000;
    if (session_has_failed(timeline->session))
        print_line(stderr, "understudy: reload failed at frame %d", frame);
    else if (timeline->ends_at != NEVER)
        play_announce(play, "reloaded: the battle now ends at frame %d, so it is paused at frame %d",
                      timeline->ends_at, frame);
    else if (session_is_over(timeline->session))
        play_announce(play, "reloaded: the battle ends at frame %d", frame);
    else if (wave_loop_is_set(&play->launch->waves) || turn_tools_is_in_looped_wave(play))
        play_announce(play, "reloaded: the wave starts again");
    else {
        play_announce(play, "reloaded: back at frame %d after %.0f ms", frame, milliseconds);
        turn_tools_notice_shift(play);
    }
}

static void announce_place(PlayState *play, const char *verb) {
    Buffer place = {0};
    TurnPlace now = turn_place_of(play_session(play)->battle);
    turn_place_describe(&now, &place);
    play_announce(play, "%s frame %d, %s", verb, session_frame(play_session(play)), place.data);
    buffer_free(&place);
}

static void end_until(Launch *launch) {
    launch->has_arrived = true;
    launch->bot.kind = BOT_NONE;
}

// The keys are the player's from here on. If --until is missed the window closes, and launch_finish says why.
static void finish_until(PlayState *play) {
    Launch *launch = play->launch;
    Session *session = play_session(play);
    Error error = {0};
    if (session_has_failed(session)) return;
    bool is_reached = until_is_reached(&play->timeline.until, session->battle);
    if (!is_reached && launch->until.kind && !launch->has_arrived) {
        play->is_leaving = true;
        return;
    }
    end_until(launch);
    timeline_take_over(&play->timeline);
    if (is_reached) {
        announce_place(play, "skipped to");
    } else {
        until_explain_miss(&play->timeline.until, session->battle, &error);
        play_announce(play, "%s", error.message);
    }
}

static void announce_seek(PlayState *play) {
    int frame = session_frame(play_session(play));
    switch (play->seek) {
    case SEEK_QUIET:
    case SEEK_CONTINUE:
    case SEEK_SCRUB: break;
    case SEEK_UNTIL: finish_until(play); break;
    case SEEK_TURN: announce_place(play, "back at"); break;
    case SEEK_INSPECT: play_print_call_site(play); break;
    case SEEK_SKIP: play_announce(play, "skipped to frame %d", frame); break;
    case SEEK_REWIND: play_announce(play, "rewound to frame %d", frame); break;
    case SEEK_RESTART:
        play_announce(play, "restarted as %s", profile_name(play_session(play)->context->profile));
        if (play->has_menus && !play->launch->chose_profile) play->toast_until = 0;
        break;
    case SEEK_RELOAD: announce_reload(play); break;
    }
}

static void finish_seek(PlayState *play) {
    Session *session = play_session(play);
    announce_seek(play);
    play_show_failure(play);
    frame_times_skip(&play->launch->profiler);
    if (play->error_view.is_set) return;
    buffer_free(&play->still.pixels);
    output_attach(play->display->output, session->battle->audio);
    if (!play_is_paused(play) && !launch_plays_replay(play->launch) && play_can_step(play))
        timeline_take_over(&play->timeline);
}

static void fail_seek(PlayState *play, const Error *error) {
    print_line(stderr, "understudy: reload failed: %s", error_text(error).text);
    if (!play->error_view.is_set) error_view_set(&play->error_view, error, NULL);
}

void play_seek(PlayState *play) {
    Error error = {0};
    bool is_going = timeline_seek(&play->timeline, SEEK_SLICE, &error);
    if (!is_going && play->seek == SEEK_CONTINUE)
        attempt_give_up_place(play);
    else if (!is_going)
        fail_seek(play, &error);
    else if (!play->timeline.is_seeking)
        finish_seek(play);
}

// ---- Beginning one ----

// A scrub is too short to need a still, and too frequent to afford one.
static void prepare_seek(PlayState *play, SeekReason seek) {
    play->seek = seek;
    play->seek_began_at = os_monotonic_seconds();
    if (!play->timeline.is_seeking && !play->error_view.is_set && seek != SEEK_SCRUB) view_take_still(play);
    error_view_clear(&play->error_view);
    output_attach(play->display->output, NULL);
    play->toast_until = 0;
}

static void forget_console_after(PlayState *play, int frame) {
    console_forget_after(&play->console, frame);
    wave_loop_forget_lines_after(&play->launch->waves, frame);
}

// After a reload or a restart that came before the author's --until was reached.
static void resume_until(PlayState *play) {
    if (!play->launch->until.kind || play->launch->has_arrived) return;
    play->seek = SEEK_UNTIL;
    play->is_paused = true;
    timeline_run_until(&play->timeline, play->launch->until);
}

static bool begin_reload(PlayState *play, Error *error) {
    if (wave_loop_is_set(&play->launch->waves)) {
        FOR_EACH (line, play->console.lines) line->frame = 0;
        return timeline_restart(&play->timeline, false, error);
    }
    int looped = play->turn_tools.looped;
    return looped ? timeline_reload_turn(&play->timeline, looped, error)
                  : timeline_reload(&play->timeline, error);
}

// A reload that was cut short or has failed is not where the author was looking.
static void note_watched_place(PlayState *play) {
    const Timeline *timeline = &play->timeline;
    if (session_frame(timeline->session) == timeline->bookmark.frame && !play->turn_tools.offers_watched)
        play->turn_tools.watched = turn_place_of(timeline->session->battle);
}

// A script that has not run yet is still checked for syntax errors.
void play_take_changes(PlayState *play, FileChanges changes) {
    Error error = {0};
    bool matters = changes.first_use != NEVER || changes.has_script;
    if (matters) {
        note_watched_place(play);
        prepare_seek(play, SEEK_RELOAD);
    }
    timeline_note_change(&play->timeline, changes.first_use, changes.files_came_or_went);
    if (!matters) return;
    if (!watch_check_syntax(&play->watch, &play->launch->setup, &play->error_view)) {
        fail_seek(play, &play->error_view.error);
        return;
    }
    mem_free(play->inspector.call_site); // its line may read differently now
    play->inspector.call_site = NULL;
    if (begin_reload(play, &error))
        resume_until(play);
    else
        fail_seek(play, &error);
}

void play_go_to(PlayState *play, int frame, SeekReason reason) {
    Error error = {0};
    prepare_seek(play, reason);
    forget_console_after(play, frame);
    if (!(reason == SEEK_SCRUB ? timeline_scrub : timeline_rewind)(&play->timeline, frame, &error))
        fail_seek(play, &error);
}

void play_scrub(PlayState *play, int frame) {
    play->is_paused = true;
    play_go_to(play, frame, SEEK_SCRUB);
}

void play_run_until(PlayState *play, Until until) {
    if (!play_can_step(play)) return;
    prepare_seek(play, SEEK_UNTIL);
    play->is_paused = true;
    play->launch->bot.kind = BOT_FIGHT;
    timeline_take_over(&play->timeline);
    timeline_run_until(&play->timeline, until);
}

// From an error or the end, the first rewind goes to just before it.
void play_rewind(PlayState *play, int frames) {
    Timeline *timeline = &play->timeline;
    int from =
        timeline->is_seeking && !timeline->until.kind ? timeline->goal : session_frame(timeline->session);
    if (session_is_over(timeline->session) && !timeline->is_seeking) frames = 1;
    if (from == 0) return;
    if (timeline->is_seeking && timeline->until.kind) end_until(play->launch);
    play->is_paused = true;
    play_go_to(play, max_int(from - frames, 0), SEEK_REWIND);
}

// A player keeps their saved data. With --watch it is rolled back, so that each start is the same.
void play_restart(PlayState *play) {
    Error error = {0};
    prepare_seek(play, SEEK_RESTART);
    play->is_paused = false;
    play->turn_tools = (TurnTools){0};
    play->attempt = (Attempt){0};
    forget_console_after(play, -1);
    inspector_clear(&play->inspector);
    if (timeline_restart(&play->timeline, !play->launch->watches, &error))
        resume_until(play);
    else
        fail_seek(play, &error);
}

Profile play_other_profile(const PlayState *play) {
    Profile profile = play_session(play)->context->profile;
    return profile == PROFILE_UNITALE ? PROFILE_CYF : profile + 1;
}

void play_try_other_profile(PlayState *play) {
    Launch *launch = play->launch;
    launch->setup.start.profile = play_other_profile(play);
    launch->setup.detects_profile = false;
    launch->chose_profile = true;
    play_restart(play);
}

void play_undo_line(PlayState *play) {
    Error error = {0};
    play->stops_scripts = false; // Escape may have stopped the line, and must not stop the seek
    prepare_seek(play, SEEK_QUIET);
    if (!timeline_undo_action(&play->timeline, &error)) fail_seek(play, &error);
}

void play_record_call_sites(PlayState *play) {
    Error error = {0};
    play->timeline.records_call_sites = true;
    prepare_seek(play, SEEK_INSPECT);
    if (!timeline_rebuild(&play->timeline, &error)) fail_seek(play, &error);
}
