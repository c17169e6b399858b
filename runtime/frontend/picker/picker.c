#include "frontend/picker/picker.h"

#include "base/containers.h"
#include "files/path.h"
#include "frontend/picker/browser.h"
#include "frontend/picker/catalog.h"
#include "frontend/picker/mod_copy.h"
#include "frontend/picker/preview.h"
#include "frontend/picker/screens.h"
#include "frontend/settings/settings_screen.h"
#include "platform/file_manager.h"
#include "platform/os.h"
#include "session/installation.h"

#define FIRST_EXAMPLE "OpeningNight"

#define PROGRESS_INTERVAL 0.05 // seconds

enum { BUTTON_PLAY, BUTTON_MANAGE, BUTTON_SETTINGS, BUTTON_FOLDER, BUTTON_QUIT };

static const char *const buttons[] = {"PLAY", "MANAGE", "SETTINGS", "FOLDER", "QUIT", NULL};
static const char *const buttons_of_dropped[] = {"PLAY", "MANAGE", "SETTINGS", "ADD", "QUIT", NULL};
static const char *const tags[] = {
    [FROM_FOLDER] = NULL, [FROM_EXAMPLES] = "example", [FROM_DROP] = "dropped"};

typedef struct Picker {
    Frontend *frontend;
    char *folder; // where the player is told to put mods; NULL if they have no home
    Catalog catalog;
    Browser browser; // its items are the catalog's entries
    Preview preview;
    double next_progress; // when it is next drawn, while a mod is copied
    bool has_quit;
} Picker;

static const CatalogEntry *chosen_entry(const Picker *picker) {
    int chosen = filtered_list_chosen(&picker->browser.list);
    return chosen == NO_ITEM ? NULL : &picker->catalog.entries[chosen];
}

// ---- Drawing ----

static char *how_to_add_mods(const Picker *picker) {
    return mem_format("Drop a mod's folder or archive on this window%s%s",
                      picker->folder ? ", or put it in " : ".", picker->folder ? picker->folder : "");
}

static bool can_be_added(const Picker *picker, const CatalogEntry *entry) {
    return entry && entry->source == FROM_DROP && !entry->mod->problem && picker->folder;
}

static void draw_entry(Picker *picker, Gui *gui, const CatalogEntry *entry) {
    const FoundMod *mod = entry->mod;
    const char *note = can_be_added(picker, entry) ? "ADD copies it into your mods folder, to keep it."
                       : entry->source == FROM_EXAMPLES
                           ? "To play your own, drop a mod on this window, or press FOLDER and put it there."
                           : NULL;
    if (mod->problem)
        preview_draw_notice(gui, INK_ALARM, "Cannot be played", mod->problem, mod);
    else
        preview_draw(&picker->preview, picker->frontend, mod, NULL, note);
}

static void draw(Gui *gui, void *self) {
    Picker *picker = self;
    picker->browser.buttons = can_be_added(picker, chosen_entry(picker)) ? buttons_of_dropped : buttons;
    browser_draw(&picker->browser, gui);
    if (chosen_entry(picker)) {
        draw_entry(picker, gui, chosen_entry(picker));
        return;
    }
    char *text = how_to_add_mods(picker);
    preview_draw_notice(gui, COLOR_WHITE, picker->catalog.entries ? "Not here?" : "No mods yet", text, NULL);
    mem_free(text);
}

// ---- The list ----

static const char *tag_of(const Picker *picker, const CatalogEntry *entry) {
    if (entry->source != FROM_FOLDER || entry->mod->problem) return tags[entry->source];
    FOR_EACH (encounter, entry->mod->encounters)
        if (!records_get(&picker->frontend->records, entry->mod->name, *encounter).clears) return NULL;
    return "cleared";
}

// If that path has gone, the cursor stays where it was.
static void list_entries(Picker *picker, const char *chosen_path) {
    FilteredList *list = &picker->browser.list;
    int before = filtered_list_chosen(list), chosen = catalog_find(&picker->catalog, chosen_path);
    filtered_list_clear(list);
    FOR_EACH (entry, picker->catalog.entries)
        filtered_list_add(list, entry->title, tag_of(picker, entry), entry->mod->problem != NULL);
    filtered_list_choose(list, chosen >= 0 ? chosen : before);
}

static void refresh_choosing(Picker *picker, const char *path) {
    char *kept_path = path ? mem_string(path) : NULL;
    preview_free(&picker->preview);
    catalog_scan(&picker->catalog);
    list_entries(picker, kept_path);
    mem_free(kept_path);
}

static void refresh(Picker *picker) {
    refresh_choosing(picker, chosen_entry(picker) ? chosen_entry(picker)->mod->path : NULL);
}

// The screen names one folder for mods: the download's own, or else the user's, which is made at once so that
// they find it there.
static void add_usual_places(Picker *picker) {
    const Frontend *frontend = picker->frontend;
    char *installed = installed_mods_folder(), *examples = installed_path("examples");
    char *own = frontend->data_folder ? path_join(frontend->data_folder, "mods") : NULL;
    const char *named = installed && !frontend->options.data_folder ? installed : own;
    if (named && os_make_folder(named, NULL)) picker->folder = os_absolute_path(named);
    if (installed) catalog_add(&picker->catalog, installed, FROM_FOLDER);
    if (own && os_path_info(own).kind == PATH_FOLDER) catalog_add(&picker->catalog, own, FROM_FOLDER);
    catalog_add(&picker->catalog, examples, FROM_EXAMPLES);
    mem_free(own);
    mem_free(installed);
    mem_free(examples);
}

// Someone with no mods of their own starts on the example that is a whole battle.
static const char *initial_path(const Picker *picker) {
    const char *last = selections_last_path(&picker->frontend->selections);
    if (catalog_find(&picker->catalog, last) >= 0) return last;
    FOR_EACH (entry, picker->catalog.entries)
        if (entry->source != FROM_EXAMPLES || strcmp(entry->mod->name, FIRST_EXAMPLE) == 0)
            return entry->mod->path;
    return NULL;
}

// ---- Playing ----

static void play_encounter(Frontend *frontend, const FoundMod *mod, const char *encounter) {
    Launch launch = {.setup = frontend_setup(frontend, mod, encounter), .frames = ENDLESS};
    selections_note_battle(&frontend->selections, mod->path, mod->name, encounter);
    frontend_play(frontend, &launch, mod->name);
    launch_free(&launch);
    gui_resume(&frontend->gui, true);
}

// The preview goes first, so that its job does not slow the battle down.
static void play(Picker *picker, const FoundMod *mod) {
    preview_free(&picker->preview);
    if (arrlen(mod->encounters) == 1)
        play_encounter(picker->frontend, mod, mod->encounters[0]);
    else
        for (const char *encounter; (encounter = encounter_screen_run(picker->frontend, mod));)
            play_encounter(picker->frontend, mod, encounter);
    list_entries(picker, mod->path);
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
    if (count == 0 && mod_locate(path, NULL, &error) == MOD_FOUND && found.mods)
        error_set(&error, "%s", found.mods[0].problem);
    widget_show_error(&picker->frontend->gui, "That cannot be played", &error);
    mods_free(&found);
    if (count == 0) return;
    const ModList *added = catalog_add(&picker->catalog, path, FROM_DROP);
    bool is_playable = count_playable(added, &first) > 0;
    browser_end_search(&picker->browser);
    list_entries(picker, is_playable ? first->path : added->mods ? added->mods[0].path : NULL);
    if (count == 1 && is_playable) play(picker, chosen_entry(picker)->mod);
}

// ---- The mods folder ----

static bool show_copying(void *self, double fraction) {
    Picker *picker = self;
    if (os_monotonic_seconds() < picker->next_progress) return true;
    picker->next_progress = os_monotonic_seconds() + PROGRESS_INTERVAL;
    return widget_show_progress(&picker->frontend->gui, "Adding to your mods", chosen_entry(picker)->title,
                                fraction);
}

static void add_to_folder(Picker *picker, const FoundMod *mod) {
    Error error = {0};
    char *copy = mod_copy(mod->path, picker->folder, show_copying, picker, &error);
    widget_show_error(&picker->frontend->gui, "It was not added", &error);
    if (!copy) return;
    char *original = mod_container(mod->path);
    catalog_hide_dropped(&picker->catalog, original);
    refresh_choosing(picker, copy);
    mem_free(original);
    mem_free(copy);
}

static void show_folder(Picker *picker) {
    Error error = {0};
    if (picker->folder)
        file_manager_show(picker->folder, &error);
    else
        error_set(&error, "there is no folder that mods can be put in");
    widget_show_error(&picker->frontend->gui, "The mods folder", &error);
}

// ---- Input ----

static void press(Picker *picker, int button) {
    Frontend *frontend = picker->frontend;
    const CatalogEntry *entry = chosen_entry(picker);
    const FoundMod *mod = entry ? entry->mod : NULL;
    if (button == BUTTON_PLAY && mod && !mod->problem) play(picker, mod);
    if (button == BUTTON_MANAGE && mod && (!mod->problem || mod->legacy_archive)) {
        mod_screen_run(frontend, mod);
        refresh(picker);
    }
    if (button == BUTTON_SETTINGS) {
        settings_screen_run(&frontend->gui, &frontend->settings);
        preview_free(&picker->preview);
    }
    if (button == BUTTON_FOLDER && can_be_added(picker, entry))
        add_to_folder(picker, mod);
    else if (button == BUTTON_FOLDER)
        show_folder(picker);
    picker->has_quit = button == BUTTON_QUIT;
    picker->browser.button = BUTTON_PLAY;
}

// Only Escape quits: Cancel is pressed too freely for that.
static void handle_input(Picker *picker) {
    Gui *gui = &picker->frontend->gui;
    widget_show_error(gui, "About your settings", &picker->frontend->settings.file_error);
    widget_show_error(gui, "About your last choices", &picker->frontend->selections_error);
    widget_show_error(gui, "About your records", &picker->frontend->records_error);
    Intent intent = gui_wait(gui, draw, picker);
    int pressed = browser_handle(&picker->browser, gui, &intent);
    if (pressed >= 0) press(picker, pressed);
    if (pressed == BROWSER_BACK && intent.key == KEY_ESCAPE) picker->has_quit = true;
    if (intent.kind == INTENT_REFRESH) refresh(picker);
}

static void run(Picker *picker) {
    Display *display = &picker->frontend->display;
    while (!picker->has_quit && !window_should_close(display->window)) {
        char *dropped = display_take_drop(display);
        if (dropped)
            take_drop(picker, dropped);
        else
            handle_input(picker);
        mem_free(dropped);
    }
}

// An archive of one mod, or a mod's own folder, is what a player drops on the program's icon.
static bool is_one_mod(const char *path) {
    char *absolute = os_absolute_path(path);
    ModList found = mods_find(absolute ? absolute : path);
    bool is_one = absolute && arrlen(found.mods) == 1 &&
                  (os_path_info(path).kind == PATH_FILE ||
                   (!found.mods[0].problem && strcmp(found.mods[0].path, absolute) == 0));
    mods_free(&found);
    mem_free(absolute);
    return is_one;
}

static void add_given_place(Picker *picker, const char *path) {
    char *absolute = os_absolute_path(path);
    bool is_file = absolute && os_path_info(path).kind == PATH_FILE;
    picker->folder = is_file ? NULL : mods_folder_in(absolute ? absolute : path);
    catalog_add(&picker->catalog, path, FROM_FOLDER);
    mem_free(absolute);
}

void picker_run(Frontend *frontend, const char *path) {
    Picker picker = {.frontend = frontend, .browser = {.prompt = "Type to search", .buttons = buttons}};
    gui_resume(&frontend->gui, false);
    bool plays_at_once = path && is_one_mod(path);
    if (path && !plays_at_once)
        add_given_place(&picker, path);
    else
        add_usual_places(&picker);
    list_entries(&picker, initial_path(&picker));
    if (plays_at_once) take_drop(&picker, path);
    run(&picker);
    filtered_list_free(&picker.browser.list);
    preview_free(&picker.preview);
    catalog_free(&picker.catalog);
    mem_free(picker.folder);
}
