// The viewer itself is lualib's understudy.theater.viewer. This file chooses the battle that it takes over.
#include "app/commands/commands.h"

#include "app/cli/video_output.h"
#include "app/theater/animation_scan.h"
#include "app/theater/contact_sheet.h"
#include "app/theater/listing.h"
#include "assets/image.h"
#include "base/containers.h"
#include "base/terminal.h"
#include "files/files.h"
#include "frontend/picker/preview_job.h"
#include "platform/window.h"

#define VIEWER "require('understudy.theater.viewer')"
#define BARE_STAGE "understudy/theater/bare_stage"

static const Option theater_options[] = {
    {"--list", NULL, "print the animations and cutscenes, with no window"},
    {"--contact-sheet", "FILE", "save every animation's frames as one PNG, with no window"},
    {"--headless", NULL, "run the viewer as `run` would, even if there is a display"},
    {0},
};

static bool only_describes(const Arguments *arguments) {
    return arguments_have(arguments, "--list") || arguments_have(arguments, "--contact-sheet");
}

static bool is_headless(const Launch *launch, const Arguments *arguments) {
    for (const Option *option = video_options; option->name; option++)
        if (arguments_have(arguments, option->name)) return true;
    bool leaves_a_result = launch->frames != ENDLESS || launch->screenshot || launch->json;
    return arguments_have(arguments, "--headless") || (leaves_a_result && !window_has_display());
}

// A catalogue's cutscenes may use an encounter's enemies and variables, so they get a real one. Any other mod
// gets a bare stage, where nothing that its scripts do to the screen or the API can get in the way.
static void choose_stage(Launch *launch, Files *files) {
    char **encounters = files_encounters(files);
    if (!encounters || !files_find(files, "Lua/Theater.lua")) {
        start_state_set_encounter(&launch->setup.start, BARE_STAGE);
        launch->setup.detects_profile = false;
    } else if (!launch->setup.start.encounter[0]) {
        start_state_set_encounter(&launch->setup.start, encounters[0]);
    }
    strings_free(encounters);
}

// Leaves in `lua` what the battle must run first.
static ExitStatus prepare(Launch *launch, Buffer *lua, Error *error) {
    ExitStatus status = launch->setup.start.encounter[0] ? launch_choose_encounter(launch, error) : EXIT_DONE;
    if (status != EXIT_DONE) return status;
    Files *files = setup_open_mod(&launch->setup, error);
    if (!files) return EXIT_MOD_FAILED;
    scan_animations(&launch->setup, files, lua);
    bool has_good_manifest = start_state_default_encounter(&launch->setup.start, files, error);
    choose_stage(launch, files);
    files_close(files);
    return has_good_manifest ? EXIT_DONE : EXIT_MOD_FAILED;
}

static void end_prologue(Launch *launch, Buffer *lua, const char *function, bool names_encounter) {
    buffer_format(lua, VIEWER ".%s(", function);
    if (names_encounter) lua_add_string(lua, launch->setup.start.encounter);
    buffer_add(lua, ")");
    launch->prologue = lua->data;
}

// NULL once the session has failed.
static cJSON *take_listing(Session *session) {
    Buffer reply = {0};
    session_step(session, NULL);
    session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, VIEWER ".listing", &reply);
    cJSON *listing = cJSON_Parse(buffer_text(&reply));
    buffer_free(&reply);
    if (listing) return listing;
    Error error = {0};
    error_set(&error, "the encounter ended before its catalogue could be read");
    log_fail(&session->context->log, &error); // which keeps any earlier failure instead
    return NULL;
}

static ExitStatus deliver(const Launch *launch, const Arguments *arguments, Session *session,
                          cJSON *listing) {
    const char *sheet = arguments_text(arguments, "--contact-sheet");
    Error error = {0};
    if (!sheet) sheet = launch->screenshot;
    if (sheet && !contact_sheet_save(listing, session, sheet, &error))
        return launch_fail(launch, &error, EXIT_MOD_FAILED);
    if (session_has_failed(session))
        return launch_fail(launch, &session->context->log.failure, EXIT_MOD_FAILED);
    if (launch->json)
        print_json(cJSON_Duplicate(listing, true));
    else if (arguments_have(arguments, "--list"))
        listing_print(listing);
    return listing_check(listing) || !launch->setup.start.strict ? EXIT_DONE : EXIT_MOD_FAILED;
}

static ExitStatus describe(Launch *launch, const Arguments *arguments, Buffer *lua) {
    Error error = {0};
    end_prologue(launch, lua, "list", arguments_have(arguments, "--encounter"));
    launch->setup.listen = print_log_warning;
    Session *session = launch_begin(launch, &error);
    if (!session) return launch_fail(launch, &error, EXIT_MOD_FAILED);
    cJSON *listing = take_listing(session);
    ExitStatus status = listing ? deliver(launch, arguments, session, listing)
                                : launch_fail(launch, &session->context->log.failure, EXIT_MOD_FAILED);
    cJSON_Delete(listing);
    session_close(session);
    return status;
}

static ExitStatus view(Launch *launch, const Arguments *arguments, Buffer *lua) {
    end_prologue(launch, lua, "open", strcmp(launch->setup.start.encounter, BARE_STAGE) != 0);
    return is_headless(launch, arguments) ? run_headless(launch, arguments)
                                          : play_in_window(launch, arguments);
}

static bool options_agree(const Launch *launch, const Arguments *arguments, Error *error) {
    if (!png_check_name("--contact-sheet", arguments_text(arguments, "--contact-sheet"), error)) return false;
    bool needs_playing = launch->record || launch->setup.replay || arguments_have(arguments, "--video");
    return !only_describes(arguments) || !needs_playing ||
           error_set(error,
                     "--list and --contact-sheet play nothing, so there is nothing to record or replay");
}

static ExitStatus theater_main(const Arguments *arguments) {
    preview_job_resume_child();
    Launch launch;
    Error error = {0};
    Buffer lua = {0};
    ExitStatus status = launch_read(&launch, arguments, &error);
    if (status == EXIT_DONE && !options_agree(&launch, arguments, &error)) status = EXIT_USAGE;
    if (status == EXIT_DONE && !launch.setup.replay) status = prepare(&launch, &lua, &error);
    if (status != EXIT_DONE)
        launch_fail(&launch, &error, status);
    else
        status =
            only_describes(arguments) ? describe(&launch, arguments, &lua) : view(&launch, arguments, &lua);
    buffer_free(&lua);
    launch_free(&launch);
    return status;
}

const Command theater_command = {
    .name = "theater",
    .operands = "MOD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Browse a mod's animations and cutscenes.",
    .options = {theater_options, launch_options, video_options, mod_options, window_options, author_options},
    .main = theater_main,
};
