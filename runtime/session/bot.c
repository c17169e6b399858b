#include "session/bot.h"

#include "base/containers.h"
#include "battle/buttons.h"
#include "battle/observe.h"
#include "text/state.h"

#include <stdio.h>

enum {
    NO_BUTTON = -1,
    NO_ENTRY = -1,
    EVERY_ACTION = (1 << ACTION_COUNT) - 1,
    MOST_TRIES_TO_ATTACK = 3, // after which the mod has evidently taken FIGHT away
    LONGEST_LABEL = 16,       // glyphs, of an entry in a mod's menu
    MOST_TAPS_WITHHELD = 60,
    FRAMES_BETWEEN_TAPS = 6,
    // A mod may hold the engine's menu still while it runs one of its own.
    MENU_PATIENCE = 3 * FRAMES_PER_SECOND,
    // The engine has no use for the Menu key. A state that lasts longer is probably a mod's own screen.
    LONGEST_USUAL_WAVE = 20 * FRAMES_PER_SECOND,
    BULLSEYE = 10, // pixels from the attack target's centre
};

bool bot_kind_from_name(const char *name, BotKind *kind, Error *error) {
    static const char *const names[] = {
        [BOT_NONE] = "none", [BOT_FIGHT] = "fight", [BOT_RANDOM] = "random", [BOT_DODGE] = "dodge"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) != 0) continue;
        *kind = (BotKind)i;
        return true;
    }
    return error_set(error, "there is no bot \"%s\"; the bots are none, fight, random and dodge", name);
}

Bot bot_start(BotKind kind, uint64_t seed) {
    Random mixer = {~seed + (kind == BOT_DODGE ? BOT_FIGHT : kind)};
    return (Bot){.kind = kind, .random = {random_bits(&mixer)}, .wanted_entry = NO_ENTRY};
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
    bot->wanted_entry = NO_ENTRY;
    if (is_in(bot, "ATTACKING")) bot->turns_without_attack = 0;
}

// Mods hang debug actions on letters, so an arrow comes before the W, A, S or D that is bound beside it. A
// mod may also have put Escape first among a button's keys.
void bot_press(const Battle *battle, Button button, FrameInput *input) {
    static const Key arrows[BUTTON_COUNT] = {[BUTTON_UP] = KEY_UP_ARROW,
                                             [BUTTON_DOWN] = KEY_DOWN_ARROW,
                                             [BUTTON_LEFT] = KEY_LEFT_ARROW,
                                             [BUTTON_RIGHT] = KEY_RIGHT_ARROW};
    if (keybind_find_key(&battle->input->keybinds[button], arrows[button]) >= 0) {
        frame_input_press(input, arrows[button]);
        return;
    }
    FOR_EACH (key, battle->input->keybinds[button].keys) {
        if (*key == KEY_ESCAPE) continue;
        frame_input_press(input, *key);
        return;
    }
}

// The engine's menus

static int step_towards(const MenuFacts *menu, int entry) {
    bool is_same_page = menu->cursor / menu->page_size == entry / menu->page_size;
    if (!is_same_page || menu->cursor % menu->columns != entry % menu->columns) return BUTTON_RIGHT;
    return BUTTON_DOWN;
}

// Each button comes once before any comes twice.
static int pick_untried_action(Bot *bot) {
    if (bot->actions_tried == EVERY_ACTION) {
        bot->actions_tried = 0;
        bot->has_seen_every_menu = true;
    }
    int action;
    do action = random_below(&bot->random, ACTION_COUNT);
    while (bot->actions_tried >> action & 1);
    bot->actions_tried |= 1U << action;
    return action;
}

static int choose_entry(Bot *bot, int count) {
    bool only_attacks = bot->kind != BOT_RANDOM && bot->turns_without_attack < MOST_TRIES_TO_ATTACK;
    if (is_in(bot, "ACTIONSELECT")) {
        bot->turns_without_attack++;
        return only_attacks ? ACTION_FIGHT : pick_untried_action(bot);
    }
    // Fleeing ends the run, so it is tried less often than the rest.
    bool stays = is_in(bot, "MERCYMENU") && (bot->kind != BOT_RANDOM || !one_in(bot, 4));
    return only_attacks || stays ? 0 : random_below(&bot->random, count);
}

// Mercy can end the battle, so until the other menus have been seen it is only looked at.
static bool backs_out(Bot *bot) {
    if (bot->kind != BOT_RANDOM || is_in(bot, "ACTIONSELECT")) return false;
    return bot->has_seen_every_menu ? one_in(bot, 8) : is_in(bot, "MERCYMENU");
}

static int work_menu(Bot *bot, const MenuFacts *menu) {
    int count = (int)arrlen(menu->labels);
    if (bot->wanted_entry == NO_ENTRY || bot->wanted_entry >= count) {
        if (backs_out(bot)) return BUTTON_CANCEL;
        bot->wanted_entry = choose_entry(bot, count);
    }
    if (menu->cursor != bot->wanted_entry) return step_towards(menu, bot->wanted_entry);
    bot->wanted_entry = NO_ENTRY;
    return BUTTON_CONFIRM;
}

// Waves, and mods' own screens

// Mods' menus follow Undertale's in showing the chosen entry in yellow.
static bool is_chosen_label(const Text *text) {
    int length = text_glyph_count(text);
    if (text_kind(text) != TEXT_OBJECT || length == 0 || length > LONGEST_LABEL) return false;
    Color color = text->layout.glyphs[length - 1].color;
    return color.r > 0.9F && color.g > 0.9F && color.b < 0.7F && color.a > 0;
}

static bool is_way_back(const Text *text) {
    static const char *const first_words[] = {"quit", "exit", "no", "back", "backspace"};
    Buffer label = {0};
    text_add_visible(text, &label);
    const char *start = buffer_text(&label) + strspn(buffer_text(&label), " *>");
    Slice word = {start, (int)strcspn(start, " .!")};
    bool matches = false;
    for (size_t i = 0; i < COUNT_OF(first_words); i++)
        matches |= slice_is_ignoring_case(word, first_words[i]);
    buffer_free(&label);
    return matches;
}

// It gives in at last, since the way back may be the only way.
static bool waits_for_better_entry(Bot *bot, const Battle *battle) {
    const Text *text;
    for (int at = 0; (text = texts_next(battle->texts, &at));)
        if (is_chosen_label(text) && is_way_back(text)) return ++bot->taps_withheld < MOST_TAPS_WITHHELD;
    bot->taps_withheld = 0;
    return false;
}

// They may want anything: a dodge, a shot, a line of text advanced, a menu of theirs.
static int guess_tap(Bot *bot, const Battle *battle) {
    if (waits_for_better_entry(bot, battle)) return NO_BUTTON;
    if (bot->kind == BOT_RANDOM && bot->frames_in_state > LONGEST_USUAL_WAVE && one_in(bot, 16))
        return BUTTON_MENU;
    return one_in(bot, bot->kind == BOT_RANDOM ? 4 : 6) ? BUTTON_CANCEL : BUTTON_CONFIRM;
}

static bool is_recent(const Battle *battle, int frame) {
    return frame > 0 && battle->context->clock.frame - frame < FRAMES_PER_SECOND;
}

static bool watches_confirm(const Battle *battle) {
    const Input *input = battle->input;
    FOR_EACH (key, input->keybinds[BUTTON_CONFIRM].keys)
        if (is_recent(battle, input->key_watched_at[*key])) return true;
    return is_recent(battle, input->confirm_watched_at);
}

bool bot_sees_use_for_confirm(const Battle *battle) {
    const Text *text;
    for (int at = 0; (text = texts_next(battle->texts, &at));)
        if (text_kind(text) == TEXT_OBJECT && text->progress == PROGRESS_MANUAL && text_glyph_count(text) > 0)
            return true;
    return watches_confirm(battle);
}

// One of those that the mod is looking at, each as likely as another; KEY_NONE if there are none.
static Key pick_watched_key(Bot *bot, const Battle *battle) {
    Key picked = KEY_NONE;
    int seen = 0;
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
        if (key != KEY_ESCAPE && is_recent(battle, battle->input->key_watched_at[key]) && one_in(bot, ++seen))
            picked = key;
    return picked;
}

// For a screen that says "Press Space". Anywhere else, such keys are more likely to be the author's cheats.
static bool try_watched_key(Bot *bot, const Battle *battle, FrameInput *input) {
    bool is_stuck = bot->frames_in_state > LONGEST_USUAL_WAVE && !watches_confirm(battle);
    Key key = is_stuck && one_in(bot, 2) ? pick_watched_key(bot, battle) : KEY_NONE;
    if (key == KEY_NONE) return false;
    frame_input_press(input, key);
    if (key != KEY_MOUSE_0) return true;
    input->mouse_x = input->window_x = (int16_t)random_below(&bot->random, SCREEN_WIDTH);
    input->mouse_y = input->window_y = (int16_t)random_below(&bot->random, SCREEN_HEIGHT);
    input->mouse_in_window = true;
    return true;
}

// A player hardly ever puts two keys down in one frame, and mods are not ready for it. So one direction is
// added at a time, and this says whether one was.
static bool steer(Bot *bot, const Battle *battle, FrameInput *input) {
    static const unsigned across[] = {0, 1 << BUTTON_LEFT, 1 << BUTTON_RIGHT};
    static const unsigned along[] = {0, 1 << BUTTON_UP, 1 << BUTTON_DOWN};
    if (bot->steering_left-- <= 0) {
        bot->steering = across[random_below(&bot->random, 3)];
        bot->steering |= along[random_below(&bot->random, 3)];
        bot->steering_left = 10 + random_below(&bot->random, 40);
    }
    unsigned missing = bot->steering & ~bot->held, lowest_missing = missing & -missing;
    bot->held = (bot->held & bot->steering) | lowest_missing;
    for (Button button = BUTTON_UP; button <= BUTTON_RIGHT; button++)
        if (bot->held >> button & 1) bot_press(battle, button, input);
    return missing != 0;
}

// Each frame

static bool is_reading(const Bot *bot, const Battle *battle) {
    return is_in(bot, "DIALOGRESULT") || is_in(bot, "ENEMYDIALOGUE") || battle_is_game_over(battle);
}

static int choose_tap(Bot *bot, const Battle *battle, const MenuFacts *menu) {
    if (is_reading(bot, battle)) return one_in(bot, 3) ? BUTTON_CANCEL : BUTTON_CONFIRM;
    if (!menu->labels) return guess_tap(bot, battle);
    return menu->is_ready ? work_menu(bot, menu) : NO_BUTTON;
}

static bool should_strike(Bot *bot, float cursor) {
    return bot->kind != BOT_RANDOM ? cursor <= BULLSEYE : one_in(bot, 40);
}

void bot_play(Bot *bot, const Battle *battle, FrameInput *input) {
    if (bot->kind == BOT_NONE) return;
    notice_state(bot, battle_state_name(battle));
    float cursor;
    if (battle_attack_cursor(battle, &cursor)) {
        if (should_strike(bot, cursor) && !input_down(battle->input, BUTTON_CONFIRM))
            bot_press(battle, BUTTON_CONFIRM, input);
        return;
    }
    MenuFacts menu = bot->frames_in_state < MENU_PATIENCE ? battle_menu_facts(battle) : (MenuFacts){0};
    if (menu.labels || is_reading(bot, battle))
        bot->held = 0;
    else if (steer(bot, battle, input))
        return;
    if (bot->rest-- > 0) return;
    bot->rest = FRAMES_BETWEEN_TAPS + random_below(&bot->random, FRAMES_BETWEEN_TAPS);
    if (try_watched_key(bot, battle, input)) return;
    int tap = choose_tap(bot, battle, &menu);
    if (tap != NO_BUTTON) bot_press(battle, tap, input);
}
