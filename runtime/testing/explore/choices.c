#include "testing/explore/choices.h"

#include "base/containers.h"
#include "battle/observe.h"
#include "battle/states.h"
#include "testing/screen.h"

enum { FIGHT_ENTRY = 0, ACT_ENTRY = 1 };

static bool is_in_submenu(const Battle *battle) {
    return battle_menu_facts(battle).labels && !state_is(battle, STATE_ACTIONSELECT);
}

bool choices_are_offered(const Walk *walk) {
    if (!walk->state.has_played) return false;
    ScreenMenu menu = screen_menu_read(walk->session->battle);
    bool is_open =
        menu.box_labels || (menu.facts.is_ready && state_is(walk->session->battle, STATE_ACTIONSELECT));
    screen_menu_free(&menu);
    return is_open;
}

static void tap(Walk *walk, Button button) {
    FrameInput input = {0};
    bot_press(walk->session->battle, button, &input);
    walk_step(walk, &input);
    if (walk_can_go_on(walk)) walk_step(walk, NULL);
}

// False if the entry cannot be reached.
static bool choose(Walk *walk, int entry) {
    for (int moves = 0; walk_can_go_on(walk); moves++) {
        ScreenMenu menu = screen_menu_read(walk->session->battle);
        bool is_in_reach = entry < arrlen(menu.facts.labels) && moves < 2 * arrlen(menu.facts.labels);
        Button button = is_in_reach ? screen_menu_button(&menu.facts, entry) : BUTTON_CONFIRM;
        screen_menu_free(&menu);
        if (!is_in_reach) return false;
        tap(walk, button);
        if (button == BUTTON_CONFIRM) return true;
    }
    return false;
}

static int count_spareable(const Battle *battle) {
    int count = 0;
    Heap *before = mem_use_heap(heap_of(battle));
    for (int i = 0; i < battle_enemy_count(battle); i++) count += battle_enemy_facts(battle, i).can_spare;
    mem_use_heap(before);
    return count;
}

// Sparing does something else once a monster can be spared, and monsters may share a name.
static char *name_of_entry(const Battle *battle, const char *parent, const MenuFacts *menu, int entry) {
    int detail = state_is(battle, STATE_ENEMYSELECT) ? entry : 0;
    if (state_is(battle, STATE_MERCYMENU)) detail = count_spareable(battle);
    return mem_format("%s/%.200s %d", parent, menu->labels[entry], detail);
}

// The names of the open menu's entries, for strings_free.
static char **name_entries(const Battle *battle, const char *parent) {
    char **names = NULL;
    ScreenMenu menu = screen_menu_read(battle);
    for (int i = 0; i < arrlen(menu.facts.labels); i++)
        arrput(names, name_of_entry(battle, parent, &menu.facts, i));
    screen_menu_free(&menu);
    return names;
}

static void add_choice(Choice **choices, Choice choice) {
    choice.name = mem_string(choice.name);
    arrput(*choices, choice);
}

static void list_menu(Walk *walk, const WalkSnapshot *start, Choice parent, Choice **choices);

static void list_entry(Walk *walk, const WalkSnapshot *start, Choice choice, Choice **choices) {
    const Battle *battle = walk->session->battle;
    walk_restore(walk, start);
    if (!choose(walk, choice.entries[choice.length - 1])) return;
    if (walk_can_go_on(walk) && is_in_submenu(battle)) {
        WalkSnapshot inner = walk_snapshot(walk);
        list_menu(walk, &inner, choice, choices);
        walk_snapshot_free(&inner);
    } else if (!walk_can_go_on(walk) || !state_is(battle, STATE_ACTIONSELECT)) {
        add_choice(choices, choice);
    }
}

// A button or an enemy may lead to another menu. The rest are listed without being tried.
static void list_menu(Walk *walk, const WalkSnapshot *start, Choice parent, Choice **choices) {
    const Battle *battle = walk->session->battle;
    bool has_buttons = state_is(battle, STATE_ACTIONSELECT);
    bool may_nest = (has_buttons || state_is(battle, STATE_ENEMYSELECT)) && parent.length + 1 < DEEPEST_MENU;
    char **names = name_entries(battle, parent.name);
    for (int entry = 0; entry < arrlen(names) && !walk_is_finished(walk); entry++) {
        Choice choice = parent;
        choice.name = names[entry];
        choice.entries[choice.length++] = entry;
        if (parent.length == 0) {
            choice.is_attack = has_buttons && entry == FIGHT_ENTRY;
            choice.is_command = !has_buttons || entry == ACT_ENTRY;
        }
        if (may_nest)
            list_entry(walk, start, choice, choices);
        else
            add_choice(choices, choice);
    }
    strings_free(names);
}

Choice *choices_list(Walk *walk, const WalkSnapshot *start) {
    Choice *choices = NULL;
    list_menu(walk, start, (Choice){.name = ""}, &choices);
    return choices;
}

void choices_free(Choice *choices) {
    FOR_EACH (choice, choices) mem_free(choice->name);
    arrfree(choices);
}

bool choice_make(Walk *walk, const Choice *choice) {
    for (int i = 0; i < choice->length; i++)
        if (!choose(walk, choice->entries[i])) return false;
    return walk->state.has_played || !walk_can_go_on(walk);
}
