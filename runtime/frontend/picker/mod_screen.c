#include "frontend/picker/screens.h"

#include "base/containers.h"
#include "files/path.h"
#include "files/unpack.h"
#include "frontend/display/form.h"
#include "frontend/display/reader.h"
#include "frontend/picker/description.h"
#include "frontend/play/saved_place.h"

typedef enum Row { ROW_PROFILE, ROW_RESET, ROW_RECORDS, ROW_ABOUT, ROW_ENCODING, ROW_COUNT } Row;

// Detecting comes first, then each Profile.
static const struct {
    const char *name, *help;
} profiles[] = {
    {"Automatic", "Understudy reads the mod's scripts to tell which engine it was written for."},
    [1 + PROFILE_CYF] = {"CYF 0.6.6", "For mods written for Create Your Frisk 0.6.6."},
    [1 + PROFILE_CYF_065] = {"CYF 0.6.5", "For mods written for earlier versions of Create Your Frisk."},
    [1 + PROFILE_UNITALE] = {"Unitale", "For mods written for Unitale, or for CYF's retro mode."},
};

// The code pages in which Windows has written zips.
static const struct {
    const char *encoding, *name;
} code_pages[] = {
    {"CP437", "United States"},
    {"CP850", "Western Europe"},
    {"CP852", "Central Europe"},
    {"CP866", "Cyrillic"},
    {"CP857", "Turkish"},
    {"CP737", "Greek"},
    {"CP932", "Japanese"},
    {"CP936", "Simplified Chinese"},
    {"CP950", "Traditional Chinese"},
    {"CP949", "Korean"},
    {"CP874", "Thai"},
    {"CP1258", "Vietnamese"},
};

typedef struct ModScreen {
    Frontend *frontend;
    const FoundMod *mod;
    Form form;
    int code_page;
    char *encoding_help;
} ModScreen;

static int chosen_profile(const ModScreen *screen) {
    Profile profile;
    return selections_profile(&screen->frontend->selections, screen->mod->name, &profile) ? 1 + (int)profile
                                                                                          : 0;
}

static void describe(void *owner, int row, FormRow *out) {
    const ModScreen *screen = owner;
    int chosen = chosen_profile(screen);
    switch (row) {
    case ROW_PROFILE:
        *out = (FormRow){"Profile", profiles[chosen].help, .has_arrows = true, .starts_group = true};
        snprintf(out->value, sizeof out->value, "%s", profiles[chosen].name);
        break;
    case ROW_RESET:
        *out = (FormRow){.label = "Reset saves", .help = "Starts this mod afresh. You will be asked first."};
        break;
    case ROW_RECORDS:
        *out =
            (FormRow){.label = "Reset records", .help = "Forgets your attempts, fewest hits and best times."};
        break;
    case ROW_ABOUT:
        *out = (FormRow){.label = "About",
                         .help = "Where the mod is, and all that its author has written about it."};
        break;
    default:
        *out = (FormRow){"File names", screen->encoding_help, .has_arrows = true};
        snprintf(out->value, sizeof out->value, "%s", code_pages[screen->code_page].name);
    }
}

static void show_sample_name(ModScreen *screen) {
    char *sample = unpack_sample_name(screen->mod->legacy_archive, code_pages[screen->code_page].encoding);
    mem_free(screen->encoding_help);
    screen->encoding_help = mem_format(
        "The archive does not say how its names are spelled. Choose what reads right:\n%s",
        sample ? path_name(sample)[0] ? path_name(sample) : sample : "(they cannot be read this way)");
    mem_free(sample);
}

static void change_encoding(ModScreen *screen, int direction) {
    screen->code_page = form_cycle(screen->code_page, COUNT_OF(code_pages), direction);
    selections_set_encoding(&screen->frontend->selections, screen->mod->legacy_archive,
                            code_pages[screen->code_page].encoding);
    show_sample_name(screen);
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
    if (is_sure && saves_reset_mod(screen->frontend->saves, screen->mod->name, &error)) {
        FOR_EACH (encounter, screen->mod->encounters)
            saved_place_forget(screen->frontend->data_folder, screen->mod->name, *encounter);
        screen->form.message = "Its saves have been reset.";
    }
    widget_show_error(gui, "Its saves were not reset", &error);
}

static void reset_records(ModScreen *screen) {
    const char *question =
        "Your attempts, fewest hits and best times in all its encounters will be lost for good.";
    if (!widget_ask(&screen->frontend->gui, "Reset this mod's records?", question,
                    (const char *[]){"KEEP", "RESET", NULL}))
        return;
    FOR_EACH (encounter, screen->mod->encounters)
        records_forget(&screen->frontend->records, screen->mod->name, *encounter);
    screen->form.message = "Its records have been reset.";
}

static void show_about(const ModScreen *screen) {
    Description description = description_of(screen->mod->path);
    const Manifest *manifest = &description.manifest;
    Buffer text = {0};
    buffer_add(&text, manifest->title ? manifest->title : screen->mod->name);
    if (manifest->author) buffer_format(&text, ", by %s", manifest->author);
    buffer_format(&text, "\n%s", screen->mod->path);
    if (manifest->description) buffer_format(&text, "\n\n%s", manifest->description);
    buffer_format(&text, "\n\n%s", description.readme ? description.readme : "It has no README.");
    reader_run(&screen->frontend->gui, "ABOUT", text.data);
    buffer_free(&text);
    description_free(&description);
}

static void activate(void *owner, int row, int direction) {
    switch (row) {
    case ROW_PROFILE: change_profile(owner, direction); break;
    case ROW_RESET: reset_saves(owner); break;
    case ROW_RECORDS: reset_records(owner); break;
    case ROW_ABOUT: show_about(owner); break;
    default: change_encoding(owner, direction);
    }
}

static void find_code_page(ModScreen *screen) {
    const char *encoding = frontend_encoding(screen->frontend, screen->mod->legacy_archive);
    for (int i = 0; encoding && i < (int)COUNT_OF(code_pages); i++)
        if (strcmp(code_pages[i].encoding, encoding) == 0) screen->code_page = i;
    show_sample_name(screen);
}

void mod_screen_run(Frontend *frontend, const FoundMod *mod) {
    ModScreen screen = {.frontend = frontend, .mod = mod};
    screen.form = (Form){.title = "MANAGE",
                         .heading = mod->name,
                         .row_count = mod->legacy_archive ? ROW_COUNT : ROW_ENCODING,
                         .owner = &screen,
                         .describe = describe,
                         .activate = activate};
    if (mod->legacy_archive) find_code_page(&screen);
    form_run(&frontend->gui, &screen.form);
    mem_free(screen.encoding_help);
}
