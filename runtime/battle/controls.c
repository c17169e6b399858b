#include "battle/controls.h"

#include "audio/audio.h"
#include "battle/arena.h"
#include "battle/attack.h"
#include "battle/box.h"
#include "battle/builtin.h"
#include "battle/buttons.h"
#include "battle/ending.h"
#include "battle/menu.h"
#include "battle/speech.h"
#include "input/input.h"

static bool is_list_menu(State state) {
    return state == STATE_ENEMYSELECT || state == STATE_ACTMENU || state == STATE_ITEMMENU ||
           state == STATE_MERCYMENU;
}

static void confirm(Battle *battle) {
    State state = battle->states->current;
    if (state == STATE_ACTIONSELECT && arena_is_changing(battle->arena)) return;
    // A key meant for the state just left must not act on the new one.
    bool is_stale = battle->states->was_requested && state != STATE_ATTACKING;
    if (!is_stale) {
        if (state == STATE_ACTIONSELECT) buttons_confirm(battle);
        if (state == STATE_ATTACKING) attack_confirm(battle);
        if (state == STATE_DIALOGRESULT) box_confirm(battle);
        if (state == STATE_ENEMYDIALOGUE) speech_confirm(battle);
        if (is_list_menu(state)) menu_confirm(battle);
    }
    if (is_stale || state == STATE_ACTIONSELECT || is_list_menu(state))
        builtin_sound(battle, "menuconfirm", VOLUME_FULL);
}

static void cancel(Battle *battle) {
    if (is_list_menu(battle->states->current))
        state_change(battle, state_is(battle, STATE_ACTMENU) ? STATE_ENEMYSELECT : STATE_ACTIONSELECT);
}

static int pressed_direction(const Input *input, Button back, Button forward) {
    return input_pressed(input, back) ? -1 : input_pressed(input, forward);
}

static void move_cursor(Battle *battle) {
    int across = pressed_direction(battle->input, BUTTON_LEFT, BUTTON_RIGHT);
    int down = pressed_direction(battle->input, BUTTON_UP, BUTTON_DOWN);
    if (state_is(battle, STATE_ACTIONSELECT) && across) buttons_move(battle, across);
    if (is_list_menu(battle->states->current) && (across || down)) menu_move(battle, across, down);
}

void controls_step(Battle *battle) {
    bool confirms = input_pressed(battle->input, BUTTON_CONFIRM);
    if (battle->ending->is_fleeing) {
        if (confirms) state_change(battle, STATE_DONE);
    } else if (confirms) {
        confirm(battle);
    } else if (input_pressed(battle->input, BUTTON_CANCEL)) {
        cancel(battle);
    } else {
        move_cursor(battle);
    }
}
