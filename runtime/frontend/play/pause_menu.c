#include "frontend/play/pause_menu.h"

#include "battle/observe.h"
#include "frontend/display/form.h"
#include "frontend/play/play_state.h"
#include "frontend/play/results.h"
#include "frontend/play/seeking.h"
#include "frontend/play/view.h"
#include "frontend/settings/settings_screen.h"

typedef enum Item { RESUME, I_WON, RETRY, PRACTISE, RESTART, SETTINGS, CONTROLS, LEAVE, NO_ITEM } Item;

static const Item paused_items[] = {RESUME, RETRY, PRACTISE, RESTART, SETTINGS, CONTROLS, LEAVE, NO_ITEM};
static const Item game_over_items[] = {RETRY, PRACTISE, RESTART, LEAVE, NO_ITEM};
static const Item own_ending_items[] = {I_WON, RETRY, PRACTISE, RESTART, LEAVE, NO_ITEM};
static const Item results_items[] = {LEAVE, RESTART, PRACTISE, NO_ITEM};

typedef struct PauseMenu {
    PlayState *play;
    const Item *items;
    Form form;
    int turn;
    char *retry_label, *leave_help;
} PauseMenu;

// A script's `play --json` never waits for a key, and a battle without a turn has no results.
static bool has_results(const PlayState *play) {
    const Battle *battle = play_session(play)->battle;
    return battle->has_ended && !play->launch->json &&
           (battle->outcome != OUTCOME_DONE || attempt_last_turn(play) > 0);
}

bool pause_menu_is_due(const PlayState *play) {
    if (!play->has_menus || play->is_leaving || play->timeline.is_seeking || play->error_view.is_set)
        return false;
    if (!play_can_step(play)) return has_results(play);
    return play->wanted_menu != WANTS_NO_MENU;
}

static void describe(void *owner, int row, FormRow *out) {
    const PauseMenu *menu = owner;
    const FormRow rows[] = {
        [RESUME] = {"Resume", "Back to the fight."},
        [I_WON] = {"I won", "This mod has its own endings, so only you can tell a win from a loss."},
        [RETRY] = {menu->retry_label,
                   menu->turn ? "From the start of its attack, as practice." : "No attack has begun yet.",
                   .is_disabled = !menu->turn},
        [PRACTISE] = {"Practice", "Go back to any turn, slow down, or play without dying."},
        [RESTART] = {menu->items == results_items ? "Play again" : "Restart",
                     "A new attempt, from the beginning."},
        [SETTINGS] = {"Settings", "Volume, the window, shake and flashes."},
        [CONTROLS] = {"Controls", "See and change your keys and gamepad buttons."},
        [LEAVE] = {"Leave", menu->leave_help},
    };
    *out = rows[menu->items[row]];
    out->starts_group = row == 0;
}

static bool is_sure_of_restart(const PauseMenu *menu) {
    if (!attempt_has_much_to_lose(menu->play)) return true;
    char *question = mem_format("You have come as far as turn %d, and will lose that.", menu->turn);
    bool is_sure = widget_ask(menu->play->player.gui, "Restart the fight?", question,
                              (const char *[]){"BACK", "RESTART", NULL});
    mem_free(question);
    return is_sure;
}

static void activate(void *owner, int row, int direction) {
    (void)direction;
    PauseMenu *menu = owner;
    PlayState *play = menu->play;
    switch (menu->items[row]) {
    case SETTINGS: settings_screen_run(play->player.gui, play->player.settings); break;
    case CONTROLS: controls_screen_run(play->player.gui, play->player.settings); break;
    case PRACTISE: menu->form.is_done = practice_menu_run(play); break;
    case RESTART: menu->form.is_done = is_sure_of_restart(menu); break;
    default: menu->form.is_done = true;
    }
}

static void draw_header(void *owner, Gui *gui, Rect place) {
    const PauseMenu *menu = owner;
    (menu->items == paused_items ? results_draw_summary : results_draw)(menu->play, gui, place);
}

static void set_title(Form *form, const PlayState *play) {
    static const struct {
        const char *title;
        unsigned rgb;
    } titles[] = {
        [OUTCOME_RUNNING] = {"PAUSED", 0xFFC83A}, [OUTCOME_WON] = {"YOU WON", 0x7EE09A},
        [OUTCOME_FLED] = {"YOU FLED", 0xFFC83A},  [OUTCOME_DIED] = {"GAME OVER", 0xFF6B6B},
        [OUTCOME_DONE] = {"THE END", 0xFFC83A},
    };
    const Battle *battle = play_session(play)->battle;
    Outcome outcome =
        battle->has_ended || battle->outcome == OUTCOME_DIED ? battle->outcome : OUTCOME_RUNNING;
    if (battle->has_ended && play->attempt.is_cleared) outcome = OUTCOME_WON;
    form->title = titles[outcome].title;
    form->title_ink = color_from_hex(titles[outcome].rgb);
}

static const Item *items_for(const PlayState *play) {
    const Battle *battle = play_session(play)->battle;
    if (battle->outcome == OUTCOME_DIED) return game_over_items;
    if (!battle->has_ended) return paused_items;
    return battle->outcome == OUTCOME_DONE && !play->attempt.is_cleared ? own_ending_items : results_items;
}

static void open_menu(PauseMenu *menu, PlayState *play) {
    const Battle *battle = play_session(play)->battle;
    int turn = attempt_last_turn(play), count = 0;
    bool is_behind = play->attempt.is_cleared || battle->outcome == OUTCOME_FLED;
    const Item *items = items_for(play);
    while (items[count] != NO_ITEM) count++;
    *menu = (PauseMenu){play, items, .turn = turn};
    menu->retry_label = turn ? mem_format("Retry turn %d", turn) : mem_string("Retry this turn");
    menu->leave_help = turn && !is_behind && play->player.data_folder
                           ? mem_format("Next time you can continue from turn %d.", turn)
                           : mem_string("Ends the battle.");
    menu->form = (Form){.row_count = count,
                        .owner = menu,
                        .describe = describe,
                        .activate = activate,
                        .is_popup = true,
                        .header_height = items == paused_items ? SUMMARY_HEIGHT : RESULTS_HEIGHT,
                        .draw_header = draw_header};
    while (!turn && (items[menu->form.cursor] == RETRY || items[menu->form.cursor] == PRACTISE))
        menu->form.cursor++;
    set_title(&menu->form, play);
}

static void carry_out(PlayState *play, Item item, int turn) {
    const Battle *battle = play_session(play)->battle;
    if (item == I_WON) attempt_note_clear(play);
    if (item == RETRY) attempt_go_back(play, battle_turns(battle)->all[turn - 1].frame);
    if (item == RESTART) play_restart(play);
    if (item == LEAVE) attempt_leave(play);
    if (item != RESUME) return;
    play_set_paused(play, false);
    if (battle_wave_time(battle) >= 0) attempt_hold(play);
}

// Cancel is pressed freely during a game over, so at first it only points to Leave.
static Item choose(PauseMenu *menu) {
    Form *form = &menu->form;
    if (menu->play->wanted_menu == WANTS_TO_RESTART) return is_sure_of_restart(menu) ? RESTART : RESUME;
    while (!form_run(menu->play->player.gui, form)) {
        if (!play_session(menu->play)->battle->has_ended) return RESUME;
        if (menu->items[form->cursor] == LEAVE) return LEAVE;
        for (form->cursor = 0; menu->items[form->cursor] != LEAVE;) form->cursor++;
    }
    return menu->items[form->cursor];
}

void pause_menu_run(PlayState *play) {
    Gui *gui = play->player.gui;
    bool has_ended = play_session(play)->battle->has_ended;
    PauseMenu menu;
    open_menu(&menu, play);
    const char *game = play->display->game_title;
    char *title = game ? mem_format("%s: %s", game, menu.form.title)
                       : mem_format("%s: %s - Understudy", play->player.mod_name, menu.form.title);
    gui_cover(gui, view_draw_picture(play), title, has_ended);
    Item item = choose(&menu);
    gui_uncover(gui);
    view_set_title(play);
    play->wanted_menu = WANTS_NO_MENU;
    play->launch->setup.start.keys = play->display->keys;
    if (!play->timeline.is_seeking) output_attach(play->display->output, play_session(play)->battle->audio);
    carry_out(play, item, menu.turn);
    mem_free(title);
    mem_free(menu.retry_label);
    mem_free(menu.leave_help);
}
