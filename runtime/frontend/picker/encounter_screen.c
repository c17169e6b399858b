#include "frontend/picker/screens.h"

#include "base/containers.h"
#include "frontend/picker/browser.h"
#include "frontend/picker/preview.h"

enum { BUTTON_PLAY, BUTTON_BACK };

static const char *const buttons[] = {[BUTTON_PLAY] = "PLAY", [BUTTON_BACK] = "BACK", NULL};
static const char *const game_buttons[] = {[BUTTON_PLAY] = "PLAY", [BUTTON_BACK] = "QUIT", NULL};

typedef struct EncounterScreen {
    Frontend *frontend;
    const FoundMod *mod;
    Browser browser;
    Preview preview;
} EncounterScreen;

static void draw(Gui *gui, void *self) {
    EncounterScreen *screen = self;
    int chosen = filtered_list_chosen(&screen->browser.list);
    browser_draw(&screen->browser, gui);
    preview_draw(&screen->preview, screen->frontend, screen->mod,
                 chosen == NO_ITEM ? NULL : screen->mod->encounters[chosen], NULL);
}

static const char *choose(Gui *gui, EncounterScreen *screen) {
    for (;;) {
        Intent intent = gui_wait(gui, draw, screen);
        int pressed = browser_handle(&screen->browser, gui, &intent);
        int chosen = filtered_list_chosen(&screen->browser.list);
        if (intent.kind == INTENT_LEAVE || pressed == BROWSER_BACK || pressed == BUTTON_BACK) return NULL;
        if (pressed == BUTTON_PLAY && chosen != NO_ITEM) return screen->mod->encounters[chosen];
    }
}

// It opens on the one that was played last, or else on the one that the manifest names.
static void list_encounters(EncounterScreen *screen) {
    const FoundMod *mod = screen->mod;
    Description description = description_of(mod->path);
    const char *first = selections_encounter(&screen->frontend->selections, mod->name);
    if (!first) first = description.manifest.encounter;
    for (int i = 0; i < arrlen(mod->encounters); i++) {
        bool is_cleared = records_get(&screen->frontend->records, mod->name, mod->encounters[i]).clears > 0;
        filtered_list_add(&screen->browser.list, mod->encounters[i], is_cleared ? "cleared" : NULL, false);
        if (first && strcmp(first, mod->encounters[i]) == 0) filtered_list_choose(&screen->browser.list, i);
    }
    description_free(&description);
}

const char *encounter_screen_run(Frontend *frontend, const FoundMod *mod) {
    EncounterScreen screen = {frontend, mod, .browser = {.prompt = "Which encounter?", .buttons = buttons}};
    if (frontend->display.game_title) screen.browser.buttons = game_buttons;
    list_encounters(&screen);
    const char *encounter = choose(&frontend->gui, &screen);
    filtered_list_free(&screen.browser.list);
    preview_free(&screen.preview);
    return encounter;
}
