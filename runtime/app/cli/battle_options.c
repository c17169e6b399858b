#include "app/cli/battle_options.h"

#include "assets/image.h"
#include "base/containers.h"
#include "files/mods.h"
#include "files/unpack.h"
#include "platform/os.h"

#include <errno.h>

const Option mod_options[] = {
    {"--compat", "PROFILE", "auto, cyf, cyf-0.6.5 or unitale"},
    {"--strict", NULL, "fail on what is otherwise only warned about"},
    {"--defaults", "DIR", "use a CYF install's Default folder"},
    {"--name-encoding", "NAME", "of the names in an old archive, such as CP932"},
    {"--limit", "NAME=N", "change a limit, such as memory=2G"},
    {"--no-jit", NULL, "only interpret; the result is the same"},
    {0},
};

const Option launch_options[] = {
    {"--encounter", "NAME", "which encounter, if the mod has several"},
    {"--frames", "N", "stop after N frames"},
    {"--seed", "N", "for random numbers"},
    {"--bot", "KIND", "none, fight, random or dodge: press keys as a player could"},
    {"--invincible", NULL, "bullets still hit, but the player never dies"},
    {"--input", "FILE", "press the keys that an input script lists"},
    {"--record", "FILE", "save a replay"},
    {"--replay", "FILE", "run a replay again"},
    {"--screenshot", "FILE", "save the last frame as a PNG"},
    {"--profile", "FILE", "save where scripts spent their time, as folded stacks"},
    {"--data-dir", "DIR", "keep saved data there"},
    {"--json", NULL, "print one JSON report and nothing else"},
    {0},
};

const Option wave_options[] = {
    {"--until", "POINT", "go as far as wave:NAME, state:NAME or turn:N"},
    {"--wave", "NAME", "loop a wave; give it again for several together"},
    {"--setup", "FILE", "Lua for the encounter to run before --wave starts"},
    {0},
};

const Option author_options[] = {
    {"--watch", NULL, "when a file changes, show the same moment with the new code"},
    {"--start-at", "N", "skip to frame N, and pause there"},
    {0},
};

const Option window_options[] = {
    {"--renderer", "KIND", "auto, opengl or software"},
    {0},
};

bool read_mod_options(const Arguments *arguments, SessionSetup *setup, Error *error) {
    const char *compat = arguments_text(arguments, "--compat");
    setup->detects_profile = !compat || strcmp(compat, "auto") == 0;
    if (!setup->detects_profile && !profile_from_name(compat, &setup->start.profile, error)) return false;
    setup->start.strict = arguments_have(arguments, "--strict");
    setup->host.no_jit = arguments_have(arguments, "--no-jit");
    FOR_EACH (given, arguments->options)
        if (strcmp(given->name, "--limit") == 0 && !limits_parse(&setup->start.limits, given->value, error))
            return false;
    unpack_options.encoding = arguments_text(arguments, "--name-encoding");
    if (unpack_options.encoding && !unpack_knows_encoding(unpack_options.encoding))
        return error_set(error, "--name-encoding needs a code page such as CP866 or CP932, not \"%s\"",
                         unpack_options.encoding);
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

static bool read_start_state(Launch *launch, const Arguments *arguments, Error *error) {
    const char *seed_text = arguments_text(arguments, "--seed");
    const char *encounter = arguments_text(arguments, "--encounter");
    uint64_t seed = 0;
    launch->has_seed = seed_text != NULL;
    if (seed_text && !read_seed(seed_text, &seed, error)) return false;
    StartState *start = &launch->setup.start;
    *start = start_state_from_seed(seed);
    start->invincible = arguments_have(arguments, "--invincible");
    start_state_set_encounter(start, encounter ? encounter : "");
    return true;
}

static bool agrees_with_replay(const Arguments *arguments, Error *error) {
    static const char *const recorded[] = {"--encounter", "--seed", "--compat", "--invincible", "--wave"};
    for (size_t i = 0; i < COUNT_OF(recorded) && arguments_have(arguments, "--replay"); i++)
        if (arguments_have(arguments, recorded[i]))
            return error_set(error, "%s cannot be given with --replay, which carries its own", recorded[i]);
    return true;
}

static bool read_waves(WaveLoop *waves, const Arguments *arguments, Error *error) {
    FOR_EACH (given, arguments->options)
        if (strcmp(given->name, "--wave") == 0) wave_loop_add(waves, given->value);
    const char *file = waves->setup_file = arguments_text(arguments, "--setup");
    if (file && !wave_loop_is_set(waves)) return error_set(error, "--setup needs --wave");
    return !file || os_path_info(file).kind == PATH_FILE ||
           error_set(error, "--setup needs a Lua file, and there is none at %s", file);
}

static bool read_until(Until *until, const Arguments *arguments, Error *error) {
    const char *text = arguments_text(arguments, "--until");
    if (text && arguments_have(arguments, "--start-at"))
        return error_set(error, "give --until or --start-at, not both");
    return !text || until_parse(text, until, error);
}

static bool read_options(Launch *launch, const Arguments *arguments, Error *error) {
    launch->setup.mod = arrlen(arguments->operands) ? arguments->operands[0] : NULL;
    launch->json = arguments_have(arguments, "--json");
    launch->screenshot = arguments_text(arguments, "--screenshot");
    launch->record = arguments_text(arguments, "--record");
    launch->data_folder = arguments_text(arguments, "--data-dir");
    launch->stacks_file = arguments_text(arguments, "--profile");
    launch->watches = arguments_have(arguments, "--wave") || arguments_have(arguments, "--watch");
    launch->setup.keeps_digests = launch->record != NULL;
    launch->setup.listen = launch->json ? print_log_warning : print_log_line;
    const char *bot = arguments_text(arguments, "--bot");
    return read_start_state(launch, arguments, error) && read_mod_options(arguments, &launch->setup, error) &&
           arguments_int(arguments, "--frames", 0, &launch->frames, error) &&
           arguments_int(arguments, "--start-at", 1, &launch->start_at, error) &&
           (!bot || bot_kind_from_name(bot, &launch->bot.kind, error)) &&
           png_check_name("--screenshot", launch->screenshot, error) &&
           agrees_with_replay(arguments, error) && read_waves(&launch->waves, arguments, error) &&
           read_until(&launch->until, arguments, error);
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
    launch->setup.start = launch->replay.start;
    return true;
}

ExitStatus launch_read(Launch *launch, const Arguments *arguments, Error *error) {
    *launch = (Launch){.frames = ENDLESS};
    if (!read_options(launch, arguments, error)) return EXIT_USAGE;
    const char *input = arguments_text(arguments, "--input"), *replay = arguments_text(arguments, "--replay");
    if (input && !read_input_script(launch, input, error)) return EXIT_MOD_FAILED;
    if (replay && !read_replay(launch, replay, error)) return EXIT_MOD_FAILED;
    return launch->setup.mod ? locate_mod(launch->setup.mod, &launch->setup.start.limits, error) : EXIT_DONE;
}

bool read_frontend_options(const Arguments *arguments, FrontendOptions *options, Error *error) {
    *options = (FrontendOptions){.backend = BACKEND_AUTO,
                                 .data_folder = arguments_text(arguments, "--data-dir"),
                                 .setup = {.start = start_state_from_seed(0), .listen = print_log_line},
                                 .names_profile = arguments_have(arguments, "--compat")};
    const char *renderer = arguments_text(arguments, "--renderer");
    return read_mod_options(arguments, &options->setup, error) &&
           (!renderer || backend_from_name(renderer, &options->backend, error));
}
