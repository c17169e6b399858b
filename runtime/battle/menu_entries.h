// What each of the four menus offers, and what choosing does.
#pragma once

#include "battle/enemies.h"
#include "battle/states.h"

typedef struct MenuEntry {
    const char *label; // may hold inline commands
    bool is_highlighted;
    Color highlight;
} MenuEntry;

// In the scratch.
typedef struct MenuEntries {
    MenuEntry *items;
    int count;
} MenuEntries;

// Those of the current state, which must be a menu.
MenuEntries menu_entries_read(Battle *battle);
// Unless this is the mercy menu, the index must be one that menu_entries_read has just given.
void menu_entries_choose(Battle *battle, int index);
