#include "frontend/play/pause_menu.h"

#include "frontend/display/form.h"

enum { NAME_HEIGHT = 26 };

typedef struct ContinueMenu {
    const char *mod_name;
    char *label;
    Form form;
} ContinueMenu;

static void describe(void *owner, int row, FormRow *out) {
    const FormRow rows[] = {
        [CHOICE_CONTINUE] = {((ContinueMenu *)owner)->label, "Where you left it. This counts as practice.",
                             .starts_group = true},
        [CHOICE_START_OVER] = {"Start over", "A new attempt, which counts for your record."},
        [CHOICE_BACK] = {"Back", "Your place is kept."},
    };
    *out = rows[row];
}

static void activate(void *owner, int row, int direction) {
    (void)row, (void)direction;
    ((ContinueMenu *)owner)->form.is_done = true;
}

static void draw_header(void *owner, Gui *gui, Rect place) {
    ui_text_line(&gui->ui_text, (Style){FACE_BODY, INK_FAINT, ALIGN_CENTER}, place,
                 ((ContinueMenu *)owner)->mod_name);
}

ContinueChoice continue_menu_run(const PlayerData *player, int turn) {
    const char *game = player->gui->display->game_title;
    ContinueMenu menu = {game ? game : player->mod_name, .label = mem_format("Continue from turn %d", turn)};
    menu.form = (Form){.title = "CONTINUE",
                       .row_count = CHOICE_BACK + 1,
                       .owner = &menu,
                       .describe = describe,
                       .activate = activate,
                       .is_popup = true,
                       .title_ink = INK_ACCENT,
                       .header_height = NAME_HEIGHT,
                       .draw_header = draw_header};
    gui_resume(player->gui, false);
    ContinueChoice choice =
        form_run(player->gui, &menu.form) ? (ContinueChoice)menu.form.cursor : CHOICE_BACK;
    mem_free(menu.label);
    return choice;
}
