// What a game made by `pack --standalone` does in place of the picker.
#include "app/commands/commands.h"

#include "base/containers.h"
#include "files/path.h"
#include "frontend/picker/description.h"
#include "frontend/picker/preview_job.h"
#include "frontend/picker/screens.h"
#include "platform/os.h"
#include "session/installation.h"

typedef struct Game {
    const Arguments *arguments;
    const FoundMod *mod;
    const Manifest *manifest;
    const char *title;
} Game;

// Many fights share a title, so the author tells them apart. NULL if the user has no home.
static char *own_data_folder(const Game *game) {
    const char *author = game->manifest->author;
    char *usual = os_data_folder(), *title = path_safe_name(game->title);
    char *safe_author = path_safe_name(author ? author : "");
    char *folder =
        usual ? mem_format("%s/games/%s%s%s", usual, title, author ? " by " : "", author ? safe_author : "")
              : NULL;
    mem_free(safe_author);
    mem_free(title);
    mem_free(usual);
    return folder;
}

static ExitStatus play_encounter(Frontend *frontend, const Game *game, const char *encounter) {
    Launch launch;
    Error error = {0};
    ExitStatus status = launch_read(&launch, game->arguments, &error);
    launch.setup.mod = game->mod->path;
    if (encounter) start_state_set_encounter(&launch.setup.start, encounter);
    if (status == EXIT_DONE) status = launch_choose_encounter(&launch, &error);
    status = status == EXIT_DONE ? frontend_play(frontend, &launch, game->mod->name)
                                 : launch_fail(&launch, &error, status);
    launch_free(&launch);
    return status;
}

static ExitStatus play_game(Frontend *frontend, const Game *game) {
    const FoundMod *mod = game->mod;
    if (arrlen(mod->encounters) == 1 || game->manifest->encounter ||
        arguments_have(game->arguments, "--encounter"))
        return play_encounter(frontend, game, NULL);
    ExitStatus status = EXIT_DONE;
    gui_resume(&frontend->gui, false);
    for (const char *encounter; (encounter = encounter_screen_run(frontend, mod));) {
        selections_note_battle(&frontend->selections, mod->path, mod->name, encounter);
        status = play_encounter(frontend, game, encounter);
        gui_resume(&frontend->gui, true);
    }
    return status;
}

static ExitStatus open_and_play(const Game *game) {
    Error error = {0};
    FrontendOptions options;
    if (!read_frontend_options(game->arguments, &options, &error)) return print_problem(&error, EXIT_USAGE);
    char *data_folder = own_data_folder(game);
    if (!options.data_folder) options.data_folder = data_folder;
    Frontend frontend;
    ExitStatus status =
        frontend_open(&frontend, &options, &error) ? EXIT_DONE : print_problem(&error, EXIT_USAGE);
    if (status == EXIT_DONE) {
        os_close_own_console();
        frontend.display.game_title = game->title;
        status = play_game(&frontend, game);
        frontend_close(&frontend);
    }
    mem_free(data_folder);
    return status;
}

static ExitStatus start(const Arguments *arguments, const FoundMod *mod) {
    Description description = description_of(mod->path);
    const Manifest *manifest = &description.manifest;
    ExitStatus status =
        open_and_play(&(Game){arguments, mod, manifest, manifest->title ? manifest->title : mod->name});
    description_free(&description);
    return status;
}

static ExitStatus game_main(const Arguments *arguments) {
    preview_job_resume_child();
    char *folder = installed_path(INSTALLED_GAME);
    ModList found = mods_find(folder);
    Error error = {0};
    error_set(&error, "%s does not hold one mod; unpack the whole game again, into an empty folder", folder);
    ExitStatus status =
        arrlen(found.mods) == 1 ? start(arguments, &found.mods[0]) : print_problem(&error, EXIT_MOD_FAILED);
    mods_free(&found);
    mem_free(folder);
    return status;
}

const Command game_command = {
    .name = "",
    .operands = "",
    .summary = "Play the game that this program came with.",
    .options = {launch_options, wave_options, mod_options, window_options},
    .main = game_main,
};
