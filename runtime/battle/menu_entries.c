#include "battle/menu_entries.h"

#include "base/containers.h"
#include "base/words.h"
#include "battle/box.h"
#include "battle/buttons.h"
#include "battle/ending.h"
#include "battle/inventory.h"
#include "battle/menu.h"
#include "battle/player.h"

enum { MERCY_SPARE, MERCY_FLEE, MERCY_COUNT };

static MenuEntries make_entries(Battle *battle, int count) {
    return (MenuEntries){region_alloc(&battle->context->scratch, count * sizeof(MenuEntry)), count};
}

static bool can_spare(const Battle *battle, const Enemy *enemy) {
    return variable_flag(battle, enemy->script, "canspare");
}

// Enemies

static MenuEntries read_enemies(Battle *battle) {
    EnemyList active = enemies_active(battle);
    MenuEntries entries = make_entries(battle, active.count);
    for (int i = 0; i < active.count; i++) {
        MenuEntry *entry = &entries.items[i];
        entry->label = enemy_name(battle, active.items[i]);
        entry->is_highlighted = can_spare(battle, active.items[i]);
        if (entry->is_highlighted) entry->highlight = variable_spare_color(battle, active.items[i]->script);
    }
    return entries;
}

static MenuEntries read_commands(Battle *battle) {
    const Enemy *enemy = enemies_selected(battle);
    if (!enemy) return (MenuEntries){0};
    Strings commands = variable_optional_strings(battle, enemy->script, "commands");
    int first = variable_flag(battle, enemy->script, "cancheck");
    MenuEntries entries = make_entries(battle, first + commands.count);
    if (first) entries.items[0].label = "Check";
    for (int i = 0; i < commands.count; i++) entries.items[first + i].label = commands.items[i];
    return entries;
}

static void choose_enemy(Battle *battle, int index) {
    battle->enemies->selected = index;
    if (battle->buttons->forced == ACTION_FIGHT) {
        battle->player->last_enemy_chosen = index + 1;
        state_change(battle, STATE_ATTACKING);
    } else if (battle->buttons->forced == ACTION_ACT && read_commands(battle).count > 0) {
        state_change(battle, STATE_ACTMENU);
    }
}

// Commands

static void check(Battle *battle, const Enemy *enemy) {
    const char *page = region_format(
        &battle->context->scratch, "%s %d ATK %d DEF\n%s", scratch_upper(battle, enemy_name(battle, enemy)),
        variable_int(battle, enemy->script, "atk"), variable_int(battle, enemy->script, "def"),
        variable_string(battle, enemy->script, "check", ""));
    box_say(battle, page, STATE_ENEMYDIALOGUE);
}

static void choose_command(Battle *battle, int index) {
    const Enemy *enemy = enemies_selected(battle);
    const char *label = read_commands(battle).items[index].label;
    arrput(battle->menu->commands_chosen,
           mem_format("%s/%s", enemy_name(battle, enemy), menu_plain_label(battle, label)));
    battle->player->last_enemy_chosen = battle->enemies->selected + 1;

    Value command = value_string(trimmed_copy(&battle->context->scratch, scratch_upper(battle, label)));
    if (strcmp(command.string, "CHECK") == 0 && variable_flag(battle, enemy->script, "cancheck"))
        check(battle, enemy);
    else
        event_fire_with(battle, enemy->script, "HandleCustomCommand", &command, 1);
}

// Items and mercy

static MenuEntries read_items(Battle *battle) {
    MenuEntries entries = make_entries(battle, battle->inventory->count);
    for (int i = 0; i < entries.count; i++) entries.items[i].label = battle->inventory->slots[i].short_name;
    return entries;
}

static MenuEntries read_mercy(Battle *battle) {
    MenuEntries entries = make_entries(battle, MERCY_COUNT);
    entries.items[MERCY_FLEE].label = "Flee";
    Value flee = variable_get(battle, ENCOUNTER_SCRIPT, "flee");
    if (flee.type != VALUE_NIL && !value_as_flag(flee)) entries.count--;

    MenuEntry *spare = &entries.items[MERCY_SPARE];
    spare->label = "Spare";
    EnemyList active = enemies_active(battle);
    for (int i = 0; i < active.count; i++) spare->is_highlighted |= can_spare(battle, active.items[i]);
    if (spare->is_highlighted) spare->highlight = variable_spare_color(battle, ENCOUNTER_SCRIPT);
    return entries;
}

MenuEntries menu_entries_read(Battle *battle) {
    switch (battle->states->current) {
    case STATE_ENEMYSELECT: return read_enemies(battle);
    case STATE_ACTMENU: return read_commands(battle);
    case STATE_ITEMMENU: return read_items(battle);
    default: return read_mercy(battle);
    }
}

void menu_entries_choose(Battle *battle, int index) {
    switch (battle->states->current) {
    case STATE_ENEMYSELECT: choose_enemy(battle, index); break;
    case STATE_ACTMENU: choose_command(battle, index); break;
    case STATE_ITEMMENU: inventory_use(battle, index, false); break;
    default: (index == MERCY_SPARE ? ending_spare_all : ending_try_to_flee)(battle);
    }
}
