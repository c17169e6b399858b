// The player's items. Slots count from 0 here, and names are case-sensitive.
#pragma once

#include "battle/items.h"

enum { INVENTORY_SLOTS = 8 };

typedef struct Item {
    const char *name, *short_name; // last as long as the inventory
    int type;
} Item;

typedef struct Inventory {
    Item slots[INVENTORY_SLOTS];
    int count;

    // HandleItem may set these for the item being used.
    bool keeps_item;
    int amount;

    struct {
        char *key;
        int value;
    } * custom_types; // an stb_ds map, which owns the names
} Inventory;

void inventory_init(Inventory *inventory);
void inventory_free(Inventory *inventory);

// A declared item has no effect of its own, even under a built-in name.
bool inventory_declare(Battle *battle, const char *name, int type, Error *error);
// Fails unless the item is built in or declared.
bool inventory_knows(Inventory *inventory, const char *name, Error *error);
bool inventory_has_slot(const Inventory *inventory, int slot, Error *error);

// Past the last item, it appends. Does nothing, and says so, if the inventory is full.
bool inventory_insert(Inventory *inventory, int slot, const char *name);
// Replaces an item, or appends past the last one.
bool inventory_set(Battle *battle, int slot, const char *name, Error *error);
// Keeps as many as fit.
bool inventory_set_all(Battle *battle, Strings names, Error *error);
// Ignores an empty slot.
void inventory_remove(Inventory *inventory, int slot);

// Fires HandleItem, then applies the item. The slot must hold one. A silent use shows no text.
void inventory_use(Battle *battle, int slot, bool is_silent);

// Unitale's seven placeholder items, which its mods turned into their own.
void inventory_fill_with_test_dogs(Battle *battle);
// For a victory. Equipped ones go too.
void inventory_drop_custom_items(Battle *battle);
