#include "frontend/picker/picker.h"

#include "base/containers.h"
#include "base/words.h"
#include "files/path.h"
#include "frontend/picker/browser.h"
#include "frontend/picker/catalog.h"
#include "frontend/picker/preview.h"
#include "frontend/picker/screens.h"
#include "frontend/settings/settings_screen.h"
#include "platform/os.h"
#include "session/installation.h"

#define FIRST_EXAMPLE "OpeningNight"

enum { BUTTON_PLAY, BUTTON_MANAGE, BUTTON_SETTINGS, BUTTON_QUIT };

static const char *const buttons[] = {"PLAY", "MANAGE", "SETTINGS", "QUIT", NULL};
static const char *const tags[] = {
    [FROM_FOLDER] = NULL, [FROM_EXAMPLES] = "example", [FROM_DROP] = "dropped"};

typedef struct Picker {
    Frontend *frontend;
    char *folder; // where the player is told to put mods; NULL if they have no home
    Catalog catalog;
    Browser browser; // its items are the catalog's entries
    Preview preview;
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

static char *detail_of(const Picker *picker, const FoundMod *mod) {
    Buffer text = {0};
    Profile profile;
    int count = (int)arrlen(mod->encounters);
    if (count > 0) buffer_format(&text, "%d encounter%s", count, plural(count));
    if (count > 0 && selections_profile(&picker->frontend->selections, mod->name, &profile))
        buffer_format(&text, ", played as %s", profile_name(profile));
    return buffer_take(&text);
}

static void draw_entry(Picker *picker, Gui *gui, const CatalogEntry *entry) {
    const FoundMod *mod = entry->mod;
    if (mod->problem)
        preview_draw_notice(gui, INK_ALARM, "Cannot be played", mod->problem);
    else
        preview_draw_picture(&picker->preview, gui, mod->path);
    char *detail = detail_of(picker, mod);
    char *small_print = entry->source == FROM_EXAMPLES ? how_to_add_mods(picker) : mem_string(mod->path);
    preview_draw_caption(gui, picker->browser.list.items[entry - picker->catalog.entries].name, detail,
                         small_print);
    mem_free(detail);
    mem_free(small_print);
}

static void draw(Gui *gui, void *self) {
    Picker *picker = self;
    browser_draw(&picker->browser, gui);
    if (chosen_entry(picker)) {
        draw_entry(picker, gui, chosen_entry(picker));
        return;
    }
    char *text = how_to_add_mods(picker);
    preview_draw_notice(gui, COLOR_WHITE, picker->catalog.entries ? "Not here?" : "No mods yet", text);
    mem_free(text);
}

// ---- The list ----

static void list_entries(Picker *picker, const char *chosen_path) {
    FilteredList *list = &picker->browser.list;
    filtered_list_clear(list);
    FOR_EACH (entry, picker->catalog.entries)
        filtered_list_add(list, entry->mod->name, tags[entry->source], entry->mod->problem != NULL);
    filtered_list_choose(list, catalog_find(&picker->catalog, chosen_path));
}

static void refresh(Picker *picker) {
    char *chosen_path = chosen_entry(picker) ? mem_string(chosen_entry(picker)->mod->path) : NULL;
    catalog_scan(&picker->catalog);
    list_entries(picker, chosen_path);
    preview_free(&picker->preview);
    mem_free(chosen_path);
}

// The user's folder is made at once, so that they find it where the screen says.
static void add_usual_places(Picker *picker) {
    if (picker->frontend->data_folder) {
        picker->folder = path_join(picker->frontend->data_folder, "mods");
        os_make_folder(picker->folder, NULL);
        catalog_add(&picker->catalog, picker->folder, FROM_FOLDER);
    }
    char *examples = installed_path("examples");
    catalog_add(&picker->catalog, examples, FROM_EXAMPLES);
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

static void play_encounter(Frontend *frontend, const CatalogEntry *entry, const char *encounter) {
    Launch launch = {.setup = frontend->options.setup, .frames = ENDLESS};
    launch.setup.mod = entry->mod->path;
    if (!launch.setup.user_defaults) launch.setup.user_defaults = entry->mod->defaults;
    start_state_set_encounter(&launch.setup.start, encounter);
    selections_note_battle(&frontend->selections, entry->mod->path, entry->mod->name, encounter);
    frontend_play(frontend, &launch, entry->mod->name);
    launch_free(&launch);
    gui_resume(&frontend->gui, true);
}

static void play(Frontend *frontend, const CatalogEntry *entry) {
    const FoundMod *mod = entry->mod;
    if (arrlen(mod->encounters) == 1) {
        play_encounter(frontend, entry, mod->encounters[0]);
        return;
    }
    for (const char *encounter; (encounter = encounter_screen_run(frontend, mod));)
        play_encounter(frontend, entry, encounter);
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
        widget_show_error(&picker->frontend->gui, "That cannot be played", &error);
    mods_free(&found);
    if (count == 0 || count_playable(catalog_add(&picker->catalog, path, FROM_DROP), &first) == 0) return;
    browser_end_search(&picker->browser);
    list_entries(picker, first->path);
    if (count == 1) play(picker->frontend, chosen_entry(picker));
}

static void press(Picker *picker, int button) {
    Frontend *frontend = picker->frontend;
    const CatalogEntry *entry = chosen_entry(picker);
    bool is_playable = entry && !entry->mod->problem;
    if (button == BUTTON_PLAY && is_playable) play(frontend, entry);
    if (button == BUTTON_MANAGE && is_playable) mod_screen_run(frontend, entry->mod);
    if (button == BUTTON_SETTINGS) settings_screen_run(&frontend->gui, &frontend->settings);
    picker->has_quit = button == BUTTON_QUIT;
    picker->browser.button = BUTTON_PLAY;
}

// Only Escape quits: Cancel is pressed too freely for that.
static void handle_input(Picker *picker) {
    Gui *gui = &picker->frontend->gui;
    widget_show_error(gui, "About your settings", &picker->frontend->settings.file_error);
    widget_show_error(gui, "About your last choices", &picker->frontend->selections_error);
    Intent intent = gui_wait(gui, draw, picker);
    int pressed = browser_handle(&picker->browser, gui, &intent);
    if (pressed >= 0) press(picker, pressed);
    if (pressed == BROWSER_BACK && intent.key == KEY_ESCAPE) picker->has_quit = true;
    if (intent.kind == INTENT_REFRESH) refresh(picker);
}

static void run(Picker *picker) {
    Display *display = &picker->frontend->display;
    while (!picker->has_quit && !window_should_close(display->window)) {
        char *dropped = display->dropped;
        display->dropped = NULL;
        if (dropped)
            take_drop(picker, dropped);
        else
            handle_input(picker);
        mem_free(dropped);
    }
}

void picker_run(Frontend *frontend, const char *folder) {
    Picker picker = {.frontend = frontend, .browser = {.prompt = "Type to search", .buttons = buttons}};
    if (folder) {
        picker.folder = os_absolute_path(folder);
        catalog_add(&picker.catalog, folder, FROM_FOLDER);
    } else {
        add_usual_places(&picker);
    }
    list_entries(&picker, initial_path(&picker));
    gui_resume(&frontend->gui, false);
    run(&picker);
    filtered_list_free(&picker.browser.list);
    preview_free(&picker.preview);
    catalog_free(&picker.catalog);
    mem_free(picker.folder);
}
