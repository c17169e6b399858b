#include "app/picker/screens.h"

#include "app/picker/browser.h"
#include "app/picker/poster.h"
#include "base/containers.h"

enum { BUTTON_PLAY, BUTTON_BACK };

static const char *const buttons[] = {[BUTTON_PLAY] = "PLAY", [BUTTON_BACK] = "BACK", NULL};

typedef struct EncounterScreen {
    const FoundMod *mod;
    Browser browser;
    Poster poster;
} EncounterScreen;

static void draw(Gui *gui, void *self) {
    EncounterScreen *screen = self;
    browser_draw(&screen->browser, gui);
    poster_draw_picture(&screen->poster, gui, screen->mod->path);
    const Roster *roster = &screen->browser.roster;
    int chosen = roster_chosen(roster);
    poster_draw_caption(gui, chosen == NO_ITEM ? "" : roster->items[chosen].name, screen->mod->name,
                        screen->mod->path);
}

static const char *choose(Gui *gui, EncounterScreen *screen) {
    for (;;) {
        Intent intent = gui_await(gui, draw, screen);
        int pressed = browser_work(&screen->browser, gui, &intent);
        int chosen = roster_chosen(&screen->browser.roster);
        if (intent.kind == INTENT_LEAVE || pressed == BROWSER_BACK || pressed == BUTTON_BACK) return NULL;
        if (pressed == BUTTON_PLAY && chosen != NO_ITEM) return screen->mod->encounters[chosen];
    }
}

const char *encounter_screen_run(Lobby *lobby, const FoundMod *mod) {
    EncounterScreen screen = {.mod = mod, .browser = {.prompt = "Which encounter?", .buttons = buttons}};
    const char *last = choices_encounter(&lobby->choices, mod->name);
    for (int i = 0; i < arrlen(mod->encounters); i++) {
        roster_add(&screen.browser.roster, mod->encounters[i], NULL, false);
        if (last && strcmp(last, mod->encounters[i]) == 0) roster_choose(&screen.browser.roster, i);
    }
    const char *encounter = choose(&lobby->gui, &screen);
    roster_free(&screen.browser.roster);
    poster_free(&screen.poster);
    return encounter;
}
