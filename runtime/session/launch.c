#include "session/launch.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "base/terminal.h"
#include "battle/observe.h"
#include "files/manifest.h"
#include "files/saves.h"
#include "platform/os.h"
#include "session/report.h"

void launch_free(Launch *launch) {
    input_script_destroy(launch->input_script);
    dodger_free(&launch->dodger);
    wave_loop_free(&launch->waves);
    replay_free(&launch->replay);
    profiler_reset(&launch->profiler);
}

bool start_state_default_encounter(StartState *start, Files *files, Error *error) {
    Manifest manifest;
    if (!manifest_read(files, &manifest, error)) return false;
    if (!start->encounter[0] && manifest.encounter) start_state_set_encounter(start, manifest.encounter);
    manifest_free(&manifest);
    return true;
}

// The names, for strings_free. NULL if the mod cannot be read.
static char **read_encounter_names(Launch *launch, Error *error) {
    Files *files = setup_open_mod(&launch->setup, error);
    if (!files) return NULL;
    bool has_good_manifest = start_state_default_encounter(&launch->setup.start, files, error);
    char **names = has_good_manifest ? files_encounters(files) : NULL;
    files_close(files);
    if (has_good_manifest && !names)
        error_set(error, "%s has no script in Lua/Encounters", launch->setup.mod);
    return names;
}

static const char *find_encounter(char **names, const char *wanted) {
    if (!wanted[0]) return arrlen(names) == 1 ? names[0] : NULL;
    return find_encounter_name(names, wanted);
}

static void list_encounters(char **names, const char *wanted, Error *error) {
    Nearest nearest = {.wanted = wanted};
    FOR_EACH (name, names) nearest_offer(&nearest, *name);
    if (wanted[0]) {
        error_set(error, "the mod has no encounter \"%s\"", wanted);
        nearest_suggest(&nearest, error);
    } else {
        error_set(error, "the mod has more than one encounter");
    }
    error_append(error, "; choose with --encounter:");
    FOR_EACH (name, names) error_append(error, "\n    %s", *name);
}

ExitStatus launch_choose_encounter(Launch *launch, Error *error) {
    char **names = read_encounter_names(launch, error);
    if (!names) return EXIT_MOD_FAILED;
    StartState *start = &launch->setup.start;
    const char *found = find_encounter(names, start->encounter);
    if (found)
        start_state_set_encounter(start, found);
    else
        list_encounters(names, start->encounter, error);
    strings_free(names);
    return found ? EXIT_DONE : EXIT_USAGE;
}

static void run_prologue(Session *session, const char *lua) {
    Buffer reply = {0};
    Error error = {0};
    if (!session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, lua, &reply) && reply.length) {
        error_set(&error, "%s", reply.data);
        log_fail(&session->context->log, &error);
    }
    buffer_free(&reply);
}

static bool review_manifest(Session *session, Error *error) {
    Manifest manifest;
    if (!manifest_read(session->files, &manifest, error)) return false;
    if (error_is_set(&manifest.warning))
        log_warn(&session->context->log, "%s", error_text(&manifest.warning).text);
    manifest_free(&manifest);
    return true;
}

// In a view of its own, so that the battle has not used the wave's file before it needs it.
static bool check_until(const Launch *launch, Error *error) {
    if (launch->until.kind != UNTIL_WAVE || launch->has_arrived) return true;
    Files *files = setup_open_mod(&launch->setup, error);
    bool exists = files && files_find_script(files, SCRIPT_WAVE, launch->until.name, error);
    files_close(files);
    return exists;
}

Session *launch_open(Launch *launch, const Replay *replay, Error *error) {
    if (!check_until(launch, error)) return NULL;
    SessionSetup setup = launch->setup;
    setup.replay = replay;
    setup.allows_snapshots |= launch->bot.kind == BOT_DODGE;
    if (launch->stacks_file || launch->times_scripts) profiler_listen(&launch->profiler, &setup.host);
    if (launch->stacks_file) setup.host.no_jit = true;
    Session *session = session_open(&setup, error);
    if (!session || review_manifest(session, error)) return session;
    session_close(session);
    return NULL;
}

void launch_start(Launch *launch, Session *session) {
    launch->bot = bot_start(launch->bot.kind, session->recording.start.seed);
    dodger_free(&launch->dodger);
    launch->has_told_failure = false;
    profiler_reset(&launch->profiler);
    if (launch->stacks_file) profiler_sample(&launch->profiler, session->host);
    Error error = {0};
    if (launch->bot.kind == BOT_DODGE && !dodger_can_search(session, &error))
        log_warn(&session->context->log, "%s", error.message);
    session_start(session);
    // A recording has these among its actions, unless its battle failed before the first frame.
    if (launch->setup.replay || arrlen(session->recording.actions)) return;
    if (launch->prologue) run_prologue(session, launch->prologue);
    if (wave_loop_is_set(&launch->waves)) wave_loop_start(&launch->waves, session);
}

Session *launch_begin(Launch *launch, Error *error) {
    Session *session = launch_open(launch, launch->setup.replay, error);
    if (session) launch_start(launch, session);
    return session;
}

void launch_limit_frames(Launch *launch) {
    enum { DEFAULT_FRAMES = 60 * FRAMES_PER_SECOND };
    if (launch->frames != ENDLESS) return;
    launch->frames = launch->setup.replay ? launch->replay.frames : DEFAULT_FRAMES;
    if (launch->until.kind) launch->frames = UNTIL_FRAMES;
}

bool launch_continues(const Launch *launch, const Session *session) {
    return !session_is_over(session) &&
           (launch->frames == ENDLESS || session_frame(session) < launch->frames);
}

void launch_step(Launch *launch, Session *session, FrameInput input) {
    Error error;
    dodger_play(&launch->dodger, &launch->bot, session, &input);
    if (launch->input_script && !launch->has_arrived &&
        !input_script_play(launch->input_script, session->battle->input, session_frame(session) + 1, &input,
                           &error))
        log_fail(&session->context->log, &error);
    session_step(session, &input);
    wave_loop_advise(&launch->waves, session, false);
}

bool launch_plays_replay(const Launch *launch) {
    return launch->setup.replay && !launch->has_arrived;
}

void launch_tell_failure(Launch *launch, const Session *session) {
    if (!session_has_failed(session) || launch->has_told_failure) return;
    launch->has_told_failure = true;
    print_failure(&session->context->log);
    wave_loop_advise(&launch->waves, session, true);
}

static bool tell_if_missed(const Launch *launch, const Session *session) {
    if (!launch->until.kind || launch->has_arrived || session_has_failed(session)) return false;
    Error error = {0};
    until_explain_miss(&launch->until, session->battle, &error);
    if (!launch->bot.kind && !launch->input_script && !launch->setup.replay)
        error_append(&error, "; no keys were pressed, so try --bot fight");
    else if (session->battle->outcome == OUTCOME_DIED)
        error_append(&error, "; the player died, so try --invincible");
    error_append(&error, "%s", battle_invincible_hint(session->battle));
    print_problem(&error, EXIT_MOD_FAILED);
    return true;
}

static const char *reason_for_difference(Session *session, const Replay *replay) {
    bool mod_changed = files_hash(session->files, FILES_MOD) != replay->mod_hash;
    if (replay->version < REPLAY_VERSION)
        return mod_changed ? "the mod has changed, and an earlier release of Understudy made the replay"
                           : "an earlier release of Understudy made the replay, and this one plays some "
                             "battles differently";
    if (mod_changed) return "the mod has changed";
    if (files_hash(session->files, FILES_DEFAULTS) != replay->defaults_hash)
        return "the default assets differ";
    return "the mod is unchanged, so the replay was edited or made by another version";
}

static bool save_stacks(const Launch *launch, Error *error) {
    Buffer text = {0};
    profiler_fold(&launch->profiler, &text);
    bool saved = os_write_file(launch->stacks_file, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return saved;
}

static bool write_outputs(const Launch *launch, Session *session) {
    Error error = {0};
    bool written = (!launch->screenshot || session_save_screenshot(session, launch->screenshot, &error)) &&
                   (!launch->record || session_save_replay(session, launch->record, &error)) &&
                   (!launch->stacks_file || save_stacks(launch, &error));
    if (!written) print_problem(&error, EXIT_MOD_FAILED);
    return written;
}

ExitStatus launch_finish(Launch *launch, Session *session) {
    session_flush_saves(session);
    if (battle_may_await_death(session->battle))
        log_warn(&session->context->log, "the battle seems stuck in %s%s", battle_state_name(session->battle),
                 battle_invincible_hint(session->battle));
    bool written = write_outputs(launch, session), differs = session->first_difference >= 0;
    launch_tell_failure(launch, session);
    bool has_missed = tell_if_missed(launch, session);
    if (differs)
        print_line(stderr, "understudy: the battle differs from the replay by frame %d: %s",
                   session->first_difference, reason_for_difference(session, &launch->replay));
    if (launch->json) print_json(report_of_session(session));
    return written && !differs && !has_missed && !session_has_failed(session) ? EXIT_DONE : EXIT_MOD_FAILED;
}

ExitStatus launch_fail(const Launch *launch, const Error *error, ExitStatus status) {
    if (launch->json && status == EXIT_MOD_FAILED) print_json(report_of_error(error));
    return print_problem(error, status);
}
