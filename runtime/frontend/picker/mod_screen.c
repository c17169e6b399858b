#include "frontend/picker/screens.h"

#include "frontend/display/form.h"

typedef enum Row { ROW_PROFILE, ROW_RESET, ROW_COUNT } Row;

// Detecting comes first, then each Profile.
static const struct {
    const char *name, *help;
} profiles[] = {
    {"Automatic", "Understudy reads the mod's scripts to tell which engine it was written for."},
    [1 + PROFILE_CYF] = {"CYF 0.6.6", "For mods written for Create Your Frisk 0.6.6."},
    [1 + PROFILE_CYF_065] = {"CYF 0.6.5", "For mods written for earlier versions of Create Your Frisk."},
    [1 + PROFILE_UNITALE] = {"Unitale", "For mods written for Unitale, or for CYF's retro mode."},
};

typedef struct ModScreen {
    Frontend *frontend;
    const FoundMod *mod;
    Form form;
} ModScreen;

static int chosen_profile(const ModScreen *screen) {
    Profile profile;
    return selections_profile(&screen->frontend->selections, screen->mod->name, &profile) ? 1 + (int)profile
                                                                                          : 0;
}

static void describe(void *owner, int row, FormRow *out) {
    if (row == ROW_RESET) {
        *out = (FormRow){.label = "Reset saves", .help = "Starts this mod afresh. You will be asked first."};
        return;
    }
    int chosen = chosen_profile(owner);
    *out = (FormRow){
        .label = "Profile", .help = profiles[chosen].help, .has_arrows = true, .starts_group = true};
    snprintf(out->value, sizeof out->value, "%s", profiles[chosen].name);
}

static void change_profile(ModScreen *screen, int direction) {
    int chosen = form_cycle(chosen_profile(screen), COUNT_OF(profiles), direction);
    Profile profile = (Profile)(chosen - 1);
    selections_set_profile(&screen->frontend->selections, screen->mod->name, chosen ? &profile : NULL);
}

static void reset_saves(ModScreen *screen) {
    Gui *gui = &screen->frontend->gui;
    char *question =
        mem_format("All that %s has saved will be lost for good. Other mods keep theirs.", screen->mod->name);
    bool is_sure =
        widget_ask(gui, "Reset this mod's saves?", question, (const char *[]){"KEEP", "RESET", NULL}) == 1;
    mem_free(question);
    Error error = {0};
    if (is_sure && saves_reset_mod(screen->frontend->saves, screen->mod->name, &error))
        screen->form.message = "Its saves have been reset.";
    widget_show_error(gui, "Its saves were not reset", &error);
}

static void activate(void *owner, int row, int direction) {
    if (row == ROW_PROFILE)
        change_profile(owner, direction);
    else
        reset_saves(owner);
}

void mod_screen_run(Frontend *frontend, const FoundMod *mod) {
    ModScreen screen = {.frontend = frontend, .mod = mod};
    screen.form = (Form){.title = "MANAGE",
                         .heading = mod->name,
                         .row_count = ROW_COUNT,
                         .owner = &screen,
                         .describe = describe,
                         .activate = activate};
    form_run(&frontend->gui, &screen.form);
}
