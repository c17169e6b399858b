// The items that every mod has without declaring them.
#pragma once

#include "battle/scripting.h"

// The numbers are those that scripts see. A mod may declare any other, which acts as ITEM_SPECIAL.
enum { ITEM_CONSUMABLE, ITEM_WEAPON, ITEM_ARMOR, ITEM_SPECIAL };

typedef struct StandardItem {
    const char *name, *short_name;
    int type;
    int amount;           // of HP, attack or defense
    const char *text;     // what using it says
    const char *leftover; // what takes its slot afterwards, if anything
} StandardItem;

extern const StandardItem standard_items[]; // a NULL name ends it

// NULL if there is none of exactly that name.
const StandardItem *standard_item_find(const char *name);
// Heals the player if it is a consumable, and gives the pages that tell of it.
Strings standard_item_use(Battle *battle, const StandardItem *item);
