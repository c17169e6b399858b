#include "frontend/picker/screens.h"

#include "base/containers.h"
#include "frontend/picker/browser.h"
#include "frontend/picker/preview.h"

enum { BUTTON_PLAY, BUTTON_BACK };

static const char *const buttons[] = {[BUTTON_PLAY] = "PLAY", [BUTTON_BACK] = "BACK", NULL};

typedef struct EncounterScreen {
    const FoundMod *mod;
    Browser browser;
    Preview preview;
} EncounterScreen;

static void draw(Gui *gui, void *self) {
    EncounterScreen *screen = self;
    browser_draw(&screen->browser, gui);
    preview_draw_picture(&screen->preview, gui, screen->mod->path);
    const FilteredList *list = &screen->browser.list;
    int chosen = filtered_list_chosen(list);
    preview_draw_caption(gui, chosen == NO_ITEM ? "" : list->items[chosen].name, screen->mod->name,
                         screen->mod->path);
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

const char *encounter_screen_run(Frontend *frontend, const FoundMod *mod) {
    EncounterScreen screen = {.mod = mod, .browser = {.prompt = "Which encounter?", .buttons = buttons}};
    const char *last = selections_encounter(&frontend->selections, mod->name);
    for (int i = 0; i < arrlen(mod->encounters); i++) {
        filtered_list_add(&screen.browser.list, mod->encounters[i], NULL, false);
        if (last && strcmp(last, mod->encounters[i]) == 0) filtered_list_choose(&screen.browser.list, i);
    }
    const char *encounter = choose(&frontend->gui, &screen);
    filtered_list_free(&screen.browser.list);
    preview_free(&screen.preview);
    return encounter;
}
