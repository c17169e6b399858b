#include "app/cli/launch.h"

#include "app/cli/output.h"
#include "app/session/report.h"
#include "base/containers.h"
#include "base/nearest.h"
#include "base/utf8.h"
#include "files/files.h"
#include "files/mods.h"
#include "files/saves.h"
#include "platform/os.h"

#include <errno.h>

const Option mod_options[] = {
    {"--compat", "PROFILE", "auto, cyf, cyf-0.6.5 or unitale"},
    {"--strict", NULL, "fail on what is otherwise only warned about"},
    {"--defaults", "DIR", "use a CYF install's Default folder"},
    {"--limit", "NAME=N", "change a limit, such as memory=2G"},
    {"--no-jit", NULL, "only interpret; the result is the same"},
    {0},
};

const Option launch_options[] = {
    {"--encounter", "NAME", "which encounter, if the mod has several"},
    {"--frames", "N", "stop after N frames"},
    {"--seed", "N", "for random numbers"},
    {"--bot", "KIND", "none, fight or random: press keys as a player could"},
    {"--invincible", NULL, "hits register, but the player never dies"},
    {"--input", "FILE", "press the keys that an input script lists"},
    {"--wave", "NAME", "loop one wave"},
    {"--record", "FILE", "save a replay"},
    {"--replay", "FILE", "run a replay again"},
    {"--screenshot", "FILE", "save the last frame as a PNG"},
    {"--profile", "FILE", "save where scripts spent their time, as folded stacks"},
    {"--data-dir", "DIR", "keep saved data there"},
    {"--json", NULL, "print one JSON report and nothing else"},
    {0},
};

const Option author_options[] = {
    {"--watch", NULL, "when a file changes, show the same moment with the new code"},
    {"--start-at", "N", "skip to frame N, and pause there"},
    {0},
};

bool read_mod_options(const Arguments *arguments, SessionSetup *setup, Error *error) {
    const char *compat = arguments_text(arguments, "--compat");
    setup->detects_profile = !compat || strcmp(compat, "auto") == 0;
    if (!setup->detects_profile && !profile_from_name(compat, &setup->origin.profile, error)) return false;
    setup->origin.strict = arguments_have(arguments, "--strict");
    setup->host.no_jit = arguments_have(arguments, "--no-jit");
    FOR_EACH (given, arguments->options)
        if (strcmp(given->name, "--limit") == 0 && !limits_parse(&setup->origin.limits, given->value, error))
            return false;
    setup->user_defaults = arguments_text(arguments, "--defaults");
    return !setup->user_defaults || os_path_info(setup->user_defaults).kind == PATH_FOLDER ||
           error_set(error, "--defaults needs a folder, and there is none at %s", setup->user_defaults);
}

ExitStatus locate_mod(const char *path, const Limits *limits, Error *error) {
    ModStatus status = mod_locate(path, limits, error);
    if (status == MOD_FOUND) return EXIT_DONE;
    return status == MOD_ABSENT ? EXIT_USAGE : EXIT_MOD_FAILED;
}

static bool read_seed(const char *text, uint64_t *seed, Error *error) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return (!*end && !errno) || error_set(error, "--seed needs a whole number, not \"%s\"", text);
}

static bool read_origin(Launch *launch, const Arguments *arguments, Error *error) {
    const char *seed_text = arguments_text(arguments, "--seed");
    const char *encounter = arguments_text(arguments, "--encounter");
    uint64_t seed = 0;
    launch->has_seed = seed_text != NULL;
    if (seed_text && !read_seed(seed_text, &seed, error)) return false;
    Origin *origin = &launch->setup.origin;
    *origin = origin_from_seed(seed);
    origin->invincible = arguments_have(arguments, "--invincible");
    origin_set_encounter(origin, encounter ? encounter : "");
    return true;
}

static bool agrees_with_replay(const Arguments *arguments, Error *error) {
    static const char *const recorded[] = {"--encounter", "--seed", "--compat", "--invincible", "--wave"};
    for (size_t i = 0; i < COUNT_OF(recorded) && arguments_have(arguments, "--replay"); i++)
        if (arguments_have(arguments, recorded[i]))
            return error_set(error, "%s cannot be given with --replay, which carries its own", recorded[i]);
    return true;
}

static bool read_options(Launch *launch, const Arguments *arguments, Error *error) {
    launch->setup.mod = arrlen(arguments->operands) ? arguments->operands[0] : NULL;
    launch->json = arguments_have(arguments, "--json");
    launch->wave = arguments_text(arguments, "--wave");
    launch->screenshot = arguments_text(arguments, "--screenshot");
    launch->record = arguments_text(arguments, "--record");
    launch->data_folder = arguments_text(arguments, "--data-dir");
    launch->stacks_file = arguments_text(arguments, "--profile");
    launch->watches = launch->wave || arguments_have(arguments, "--watch");
    launch->setup.keeps_digests = launch->record != NULL;
    launch->setup.listen = launch->json ? print_log_warning : print_log_line;
    const char *bot = arguments_text(arguments, "--bot");
    return read_origin(launch, arguments, error) && read_mod_options(arguments, &launch->setup, error) &&
           arguments_int(arguments, "--frames", 0, &launch->frames, error) &&
           arguments_int(arguments, "--start-at", 1, &launch->start_at, error) &&
           (!bot || bot_kind_from_name(bot, &launch->bot.kind, error)) &&
           agrees_with_replay(arguments, error);
}

static bool read_input_script(Launch *launch, const char *path, Error *error) {
    Buffer text = {0};
    if (os_read_file(path, &text, error))
        launch->input_script = input_script_parse(path, buffer_text(&text), text.length, error);
    buffer_free(&text);
    return launch->input_script != NULL;
}

static bool read_replay(Launch *launch, const char *path, Error *error) {
    if (!replay_load(&launch->replay, path, error)) return false;
    launch->setup.replay = &launch->replay;
    launch->setup.origin = launch->replay.origin;
    return true;
}

ExitStatus launch_read(Launch *launch, const Arguments *arguments, Error *error) {
    *launch = (Launch){.frames = ENDLESS};
    if (!read_options(launch, arguments, error)) return EXIT_USAGE;
    const char *input = arguments_text(arguments, "--input"), *replay = arguments_text(arguments, "--replay");
    if (input && !read_input_script(launch, input, error)) return EXIT_MOD_FAILED;
    if (replay && !read_replay(launch, replay, error)) return EXIT_MOD_FAILED;
    return launch->setup.mod ? locate_mod(launch->setup.mod, &launch->setup.origin.limits, error) : EXIT_DONE;
}

void launch_free(Launch *launch) {
    input_script_destroy(launch->input_script);
    replay_free(&launch->replay);
    meter_reset(&launch->meter);
}

// The names, for strings_free. NULL if the mod cannot be read.
static char **read_encounter_names(const Launch *launch, Error *error) {
    Files *files =
        files_open(&(FilesOptions){.mod = launch->setup.mod, .limits = &launch->setup.origin.limits}, error);
    if (!files) return NULL;
    char **names = files_encounters(files);
    files_close(files);
    if (!names) error_set(error, "%s has no script in Lua/Encounters", launch->setup.mod);
    return names;
}

// The exact spelling wins over one that differs in case. ".lua" may be given.
static const char *find_encounter(char **names, const char *wanted) {
    if (!wanted[0]) return arrlen(names) == 1 ? names[0] : NULL;
    const char *found = NULL;
    FOR_EACH (name, names) {
        if (strcmp(*name, wanted) == 0) return *name;
        char *file = mem_format("%s.lua", *name);
        if (utf8_equal_ignoring_case(*name, wanted) || utf8_equal_ignoring_case(file, wanted)) found = *name;
        free(file);
    }
    return found;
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
    Origin *origin = &launch->setup.origin;
    const char *found = find_encounter(names, origin->encounter);
    if (found)
        origin_set_encounter(origin, found);
    else
        list_encounters(names, origin->encounter, error);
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

Session *launch_open(Launch *launch, const Replay *replay, Error *error) {
    SessionSetup setup = launch->setup;
    setup.replay = replay;
    if (launch->stacks_file || launch->times_scripts) meter_listen(&launch->meter, &setup.host);
    if (launch->stacks_file) setup.host.no_jit = true;
    return session_open(&setup, error);
}

void launch_start(Launch *launch, Session *session) {
    launch->bot = bot_start(launch->bot.kind, session->recording.origin.seed);
    launch->has_told_failure = false;
    meter_reset(&launch->meter);
    if (launch->stacks_file) meter_sample(&launch->meter, session->host);
    session_start(session);
    // A recording has these among its actions, unless its battle failed before the first frame.
    if (launch->setup.replay || arrlen(session->recording.actions)) return;
    if (launch->prologue) run_prologue(session, launch->prologue);
    if (launch->wave) session_act(session, ACTION_LOOP, 0, launch->wave, NULL);
}

Session *launch_begin(Launch *launch, Error *error) {
    Session *session = launch_open(launch, launch->setup.replay, error);
    if (session) launch_start(launch, session);
    return session;
}

bool launch_continues(const Launch *launch, const Session *session) {
    return !session_is_over(session) &&
           (launch->frames == ENDLESS || session_frame(session) < launch->frames);
}

void launch_step(Launch *launch, Session *session, InputSnapshot input) {
    Error error;
    bot_play(&launch->bot, session->battle, &input);
    if (launch->input_script && !input_script_play(launch->input_script, session->battle->input,
                                                   session_frame(session) + 1, &input, &error))
        log_fail(&session->context->log, &error);
    session_step(session, &input);
}

static const char *reason_for_difference(Session *session, const Replay *replay) {
    if (files_hash(session->files, FILES_MOD) != replay->mod_hash) return "the mod has changed";
    if (files_hash(session->files, FILES_DEFAULTS) != replay->defaults_hash)
        return "the default assets differ";
    return "the mod is unchanged, so the replay was edited or made by another version";
}

static bool save_stacks(const Launch *launch, Error *error) {
    Buffer text = {0};
    meter_fold(&launch->meter, &text);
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

ExitStatus launch_finish(const Launch *launch, Session *session) {
    session_flush_saves(session);
    bool written = write_outputs(launch, session), differs = session->first_difference >= 0;
    if (session_has_failed(session) && !launch->has_told_failure) print_failure(&session->context->log);
    if (differs)
        print_line(stderr, "understudy: the battle differs from the replay by frame %d: %s",
                   session->first_difference, reason_for_difference(session, &launch->replay));
    if (launch->json) print_json(report_of_session(session));
    return written && !differs && !session_has_failed(session) ? EXIT_DONE : EXIT_MOD_FAILED;
}

ExitStatus launch_fail(const Launch *launch, const Error *error, ExitStatus status) {
    if (launch->json && status == EXIT_MOD_FAILED) print_json(report_of_error(error));
    return print_problem(error, status);
}
