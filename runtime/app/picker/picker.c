#include "app/picker/picker.h"

#include "app/picker/browser.h"
#include "app/picker/catalog.h"
#include "app/picker/poster.h"
#include "app/picker/screens.h"
#include "app/session/installation.h"
#include "base/containers.h"
#include "base/words.h"
#include "files/path.h"
#include "platform/os.h"

#define FIRST_EXAMPLE "OpeningNight"

enum { BUTTON_PLAY, BUTTON_MANAGE, BUTTON_SETTINGS, BUTTON_QUIT };

static const char *const buttons[] = {"PLAY", "MANAGE", "SETTINGS", "QUIT", NULL};
static const char *const tags[] = {
    [FROM_FOLDER] = NULL, [FROM_EXAMPLES] = "example", [FROM_DROP] = "dropped"};

typedef struct Picker {
    Lobby *lobby;
    char *folder; // where the player is told to put mods; NULL if they have no home
    Catalog catalog;
    Browser browser; // its items are the catalog's entries
    Poster poster;
    bool has_quit;
} Picker;

static const CatalogEntry *chosen_entry(const Picker *picker) {
    int chosen = roster_chosen(&picker->browser.roster);
    return chosen == NO_ITEM ? NULL : &picker->catalog.entries[chosen];
}

// ---- Drawing ----

static char *invitation(const Picker *picker) {
    return mem_format("Drop a mod's folder or zip on this window%s%s",
                      picker->folder ? ", or put it in " : ".", picker->folder ? picker->folder : "");
}

static char *detail_of(const Picker *picker, const FoundMod *mod) {
    Buffer text = {0};
    Profile profile;
    int count = (int)arrlen(mod->encounters);
    if (count > 0) buffer_format(&text, "%d encounter%s", count, plural(count));
    if (count > 0 && choices_profile(&picker->lobby->choices, mod->name, &profile))
        buffer_format(&text, ", played as %s", profile_name(profile));
    return buffer_take(&text);
}

static void draw_entry(Picker *picker, Gui *gui, const CatalogEntry *entry) {
    const FoundMod *mod = entry->mod;
    if (mod->problem)
        poster_draw_notice(gui, INK_ALARM, "Cannot be played", mod->problem);
    else
        poster_draw_picture(&picker->poster, gui, mod->path);
    char *detail = detail_of(picker, mod);
    char *small_print = entry->provenance == FROM_EXAMPLES ? invitation(picker) : mem_string(mod->path);
    poster_draw_caption(gui, picker->browser.roster.items[entry - picker->catalog.entries].name, detail,
                        small_print);
    free(detail);
    free(small_print);
}

static void draw(Gui *gui, void *self) {
    Picker *picker = self;
    browser_draw(&picker->browser, gui);
    if (chosen_entry(picker)) {
        draw_entry(picker, gui, chosen_entry(picker));
        return;
    }
    char *text = invitation(picker);
    poster_draw_notice(gui, COLOR_WHITE, picker->catalog.entries ? "Not here?" : "No mods yet", text);
    free(text);
}

// ---- The list ----

static void list_entries(Picker *picker, const char *chosen_path) {
    Roster *roster = &picker->browser.roster;
    roster_clear(roster);
    FOR_EACH (entry, picker->catalog.entries)
        roster_add(roster, entry->mod->name, tags[entry->provenance], entry->mod->problem != NULL);
    roster_choose(roster, catalog_find(&picker->catalog, chosen_path));
}

static void refresh(Picker *picker) {
    char *chosen_path = chosen_entry(picker) ? mem_string(chosen_entry(picker)->mod->path) : NULL;
    catalog_scan(&picker->catalog);
    list_entries(picker, chosen_path);
    poster_free(&picker->poster);
    free(chosen_path);
}

// The user's folder is made at once, so that they find it where the screen says.
static void add_usual_places(Picker *picker) {
    if (picker->lobby->data_folder) {
        picker->folder = path_join(picker->lobby->data_folder, "mods");
        os_make_folder(picker->folder, NULL);
        catalog_add(&picker->catalog, picker->folder, FROM_FOLDER);
    }
    char *examples = installed_path("examples");
    catalog_add(&picker->catalog, examples, FROM_EXAMPLES);
    free(examples);
}

// Someone with no mods of their own starts on the example that is a whole battle.
static const char *first_choice(const Picker *picker) {
    const char *last = choices_last_path(&picker->lobby->choices);
    if (catalog_find(&picker->catalog, last) >= 0) return last;
    FOR_EACH (entry, picker->catalog.entries)
        if (entry->provenance != FROM_EXAMPLES || strcmp(entry->mod->name, FIRST_EXAMPLE) == 0)
            return entry->mod->path;
    return NULL;
}

// ---- Playing ----

static void play_encounter(Lobby *lobby, const CatalogEntry *entry, const char *encounter) {
    Launch launch;
    launch_read(&launch, &(Arguments){.options = lobby->arguments->options},
                NULL); // the command has checked them
    launch.setup.mod = entry->mod->path;
    if (!launch.setup.user_defaults) launch.setup.user_defaults = entry->defaults;
    origin_set_encounter(&launch.setup.origin, encounter);
    choices_note_battle(&lobby->choices, entry->mod->path, entry->mod->name, encounter);
    lobby_perform(lobby, &launch, entry->mod->name);
    launch_free(&launch);
    gui_resume(&lobby->gui, true);
}

static void play(Lobby *lobby, const CatalogEntry *entry) {
    const FoundMod *mod = entry->mod;
    if (arrlen(mod->encounters) == 1) {
        play_encounter(lobby, entry, mod->encounters[0]);
        return;
    }
    for (const char *encounter; (encounter = encounter_screen_run(lobby, mod));)
        play_encounter(lobby, entry, encounter);
}

static int count_playable(const ModList *list, const FoundMod **first) {
    int count = 0;
    FOR_EACH (mod, list->mods)
        if (!mod->problem && count++ == 0) *first = mod;
    return count;
}

// One mod plays, and several join the list.
static void take_drop(Picker *picker, const char *path) {
    ModList found = mods_find(path);
    const FoundMod *first = NULL;
    int count = count_playable(&found, &first);
    Error error = {0};
    if (count == 0 && mod_locate(path, NULL, &error) != MOD_FOUND)
        widget_report(&picker->lobby->gui, "That cannot be played", &error);
    mods_free(&found);
    if (count == 0 || count_playable(catalog_add(&picker->catalog, path, FROM_DROP), &first) == 0) return;
    browser_end_search(&picker->browser);
    list_entries(picker, first->path);
    if (count == 1) play(picker->lobby, chosen_entry(picker));
}

static void press(Picker *picker, int button) {
    Lobby *lobby = picker->lobby;
    const CatalogEntry *entry = chosen_entry(picker);
    bool is_playable = entry && !entry->mod->problem;
    if (button == BUTTON_PLAY && is_playable) play(lobby, entry);
    if (button == BUTTON_MANAGE && is_playable) mod_screen_run(lobby, entry->mod);
    if (button == BUTTON_SETTINGS) settings_screen_run(&lobby->gui);
    picker->has_quit = button == BUTTON_QUIT;
    picker->browser.button = BUTTON_PLAY;
}

// Only Escape quits: Cancel is pressed too freely for that.
static void take_turn(Picker *picker) {
    Gui *gui = &picker->lobby->gui;
    widget_report(gui, "About your settings", &gui->stage->trouble);
    widget_report(gui, "About your last choices", &picker->lobby->trouble);
    Intent intent = gui_await(gui, draw, picker);
    int pressed = browser_work(&picker->browser, gui, &intent);
    if (pressed >= 0) press(picker, pressed);
    if (pressed == BROWSER_BACK && intent.key == KEY_ESCAPE) picker->has_quit = true;
    if (intent.kind == INTENT_REFRESH) refresh(picker);
}

static void run(Picker *picker) {
    Stage *stage = &picker->lobby->stage;
    while (!picker->has_quit && !window_should_close(stage->window)) {
        char *dropped = stage->dropped;
        stage->dropped = NULL;
        if (dropped)
            take_drop(picker, dropped);
        else
            take_turn(picker);
        free(dropped);
    }
}

void picker_run(Lobby *lobby, const char *folder) {
    Picker picker = {.lobby = lobby, .browser = {.prompt = "Type to search", .buttons = buttons}};
    if (folder) {
        picker.folder = os_absolute_path(folder);
        catalog_add(&picker.catalog, folder, FROM_FOLDER);
    } else {
        add_usual_places(&picker);
    }
    list_entries(&picker, first_choice(&picker));
    gui_resume(&lobby->gui, false);
    run(&picker);
    roster_free(&picker.browser.roster);
    poster_free(&picker.poster);
    catalog_free(&picker.catalog);
    free(picker.folder);
}
