#include "app/session/bot.h"

#include "base/containers.h"
#include "battle/observe.h"

#include <stdio.h>

enum {
    NO_BUTTON = -1,
    FRAMES_BETWEEN_TAPS = 6,
    // A mod may hold the engine's menu still while it runs one of its own.
    MENU_PATIENCE = 3 * FRAMES_PER_SECOND,
    // The engine has no use for the Menu key. A state that lasts longer is probably a mod's own screen.
    LONGEST_USUAL_WAVE = 20 * FRAMES_PER_SECOND,
    BULLSEYE = 10, // pixels from the attack target's centre
};

bool bot_kind_from_name(const char *name, BotKind *kind, Error *error) {
    static const char *const names[] = {[BOT_NONE] = "none", [BOT_FIGHT] = "fight", [BOT_RANDOM] = "random"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) != 0) continue;
        *kind = (BotKind)i;
        return true;
    }
    return error_set(error, "there is no bot \"%s\"; the bots are none, fight and random", name);
}

Bot bot_start(BotKind kind, uint64_t seed) {
    Random mixer = {~seed + kind};
    return (Bot){.kind = kind, .random = {random_bits(&mixer)}, .wanted_entry = -1};
}

static bool one_in(Bot *bot, int odds) {
    return random_below(&bot->random, odds) == 0;
}

static bool is_in(const Bot *bot, const char *state) {
    return strcmp(bot->state, state) == 0;
}

static void notice_state(Bot *bot, const char *state) {
    bot->frames_in_state++;
    if (strncmp(bot->state, state, sizeof bot->state - 1) == 0) return;
    snprintf(bot->state, sizeof bot->state, "%s", state);
    bot->frames_in_state = bot->steering_left = 0;
    bot->wanted_entry = -1;
}

static int step_towards(const MenuFacts *menu, int entry) {
    bool is_same_page = menu->cursor / menu->page_size == entry / menu->page_size;
    if (!is_same_page || menu->cursor % menu->columns != entry % menu->columns) return BUTTON_RIGHT;
    return BUTTON_DOWN;
}

static int work_menu(Bot *bot, const MenuFacts *menu) {
    int count = (int)arrlen(menu->labels);
    if (bot->wanted_entry < 0 || bot->wanted_entry >= count) {
        if (bot->kind == BOT_RANDOM && !is_in(bot, "ACTIONSELECT") && one_in(bot, 8)) return BUTTON_CANCEL;
        bot->wanted_entry = bot->kind == BOT_RANDOM ? random_below(&bot->random, count) : 0;
        // Fleeing ends the run, so it is tried less often than the rest.
        if (is_in(bot, "MERCYMENU") && !one_in(bot, 4)) bot->wanted_entry = 0;
    }
    if (menu->cursor != bot->wanted_entry) return step_towards(menu, bot->wanted_entry);
    bot->wanted_entry = -1;
    return BUTTON_CONFIRM;
}

// Waves and mods' own screens may want anything: a dodge, a shot, a line of text advanced, a menu of theirs.
static int improvise(Bot *bot) {
    if (bot->kind == BOT_RANDOM && bot->frames_in_state > LONGEST_USUAL_WAVE && one_in(bot, 16))
        return BUTTON_MENU;
    return one_in(bot, bot->kind == BOT_RANDOM ? 4 : 6) ? BUTTON_CANCEL : BUTTON_CONFIRM;
}

static void steer(Bot *bot, const Battle *battle, InputSnapshot *input) {
    static const unsigned across[] = {0, 1 << BUTTON_LEFT, 1 << BUTTON_RIGHT};
    static const unsigned along[] = {0, 1 << BUTTON_UP, 1 << BUTTON_DOWN};
    if (bot->steering_left-- <= 0) {
        bot->steering = across[random_below(&bot->random, 3)];
        bot->steering |= along[random_below(&bot->random, 3)];
        bot->steering_left = 10 + random_below(&bot->random, 40);
    }
    for (Button button = BUTTON_UP; button <= BUTTON_RIGHT; button++)
        if (bot->steering >> button & 1) input_press_button(battle->input, button, input);
}

static bool is_reading(const Bot *bot, const Battle *battle) {
    return is_in(bot, "DIALOGRESULT") || is_in(bot, "ENEMYDIALOGUE") || battle_is_game_over(battle);
}

static int choose_tap(Bot *bot, const Battle *battle, const MenuFacts *menu) {
    if (is_reading(bot, battle)) return one_in(bot, 3) ? BUTTON_CANCEL : BUTTON_CONFIRM;
    if (!menu->labels) return improvise(bot);
    return menu->is_ready ? work_menu(bot, menu) : NO_BUTTON;
}

static bool should_strike(Bot *bot, float cursor) {
    return bot->kind == BOT_FIGHT ? cursor <= BULLSEYE : one_in(bot, 40);
}

void bot_play(Bot *bot, const Battle *battle, InputSnapshot *input) {
    if (bot->kind == BOT_NONE) return;
    notice_state(bot, battle_state_name(battle));
    float cursor;
    if (battle_attack_cursor(battle, &cursor)) {
        if (should_strike(bot, cursor) && !input_down(battle->input, BUTTON_CONFIRM))
            input_press_button(battle->input, BUTTON_CONFIRM, input);
        return;
    }
    MenuFacts menu = bot->frames_in_state < MENU_PATIENCE ? battle_menu_facts(battle) : (MenuFacts){0};
    if (!menu.labels && !is_reading(bot, battle)) steer(bot, battle, input);
    if (bot->rest-- > 0) return;
    bot->rest = FRAMES_BETWEEN_TAPS + random_below(&bot->random, FRAMES_BETWEEN_TAPS);
    int tap = choose_tap(bot, battle, &menu);
    if (tap != NO_BUTTON) input_press_button(battle->input, tap, input);
}
