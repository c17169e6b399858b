#include "battle/inventory.h"

#include "base/containers.h"
#include "base/nearest.h"
#include "base/quirks.h"
#include "battle/box.h"
#include "battle/enemies.h"
#include "battle/player.h"

static const Item test_dogs[] = {
    {"DOGTEST1", "TestDog1", ITEM_SPECIAL}, {"DOGTEST2", "TestDog2", ITEM_SPECIAL},
    {"DOGTEST3", "TestDog3", ITEM_SPECIAL}, {"DOGTEST4", "TestDog4", ITEM_SPECIAL},
    {"DOGTEST5", "TestDog5", ITEM_SPECIAL}, {"DOGTEST6", "TestDog6", ITEM_SPECIAL},
    {"DOGTEST7", "TestDog7", ITEM_SPECIAL},
};

void inventory_init(Inventory *inventory) {
    sh_new_arena(inventory->custom_types);
}

void inventory_free(Inventory *inventory) {
    shfree(inventory->custom_types);
}

// Names

static bool is_custom(Inventory *inventory, const char *name) {
    return shgeti(inventory->custom_types, name) >= 0;
}

bool inventory_declare(Battle *battle, const char *name, int type, Error *error) {
    Inventory *inventory = battle->inventory;
    if (!limit_allows(&battle->context->limits, LIMIT_OBJECTS, shlen(inventory->custom_types) + 1,
                      "custom items", error))
        return false;
    shput(inventory->custom_types, name, type);
    return true;
}

static bool is_known(Inventory *inventory, const char *name) {
    return is_custom(inventory, name) || standard_item_find(name);
}

bool inventory_knows(Inventory *inventory, const char *name, Error *error) {
    if (is_known(inventory, name)) return true;
    Nearest nearest = {.wanted = name};
    for (int i = 0; i < shlen(inventory->custom_types); i++)
        nearest_offer(&nearest, inventory->custom_types[i].key);
    for (const StandardItem *item = standard_items; item->name; item++) nearest_offer(&nearest, item->name);
    error_set(error, "the item \"%s\" is not built in, and Inventory.AddCustomItems has not declared it",
              name);
    return nearest_suggest(&nearest, error);
}

// The name must be known.
static Item item_named(Inventory *inventory, const char *name) {
    const StandardItem *standard = standard_item_find(name);
    ptrdiff_t custom = shgeti(inventory->custom_types, name);
    if (custom < 0) return (Item){standard->name, standard->short_name, standard->type};
    name = inventory->custom_types[custom].key;
    return (Item){name, standard ? standard->short_name : name, inventory->custom_types[custom].value};
}

// Slots

bool inventory_has_slot(const Inventory *inventory, int slot, Error *error) {
    return (slot >= 0 && slot < inventory->count) ||
           error_set(error, "there is no item number %d: the inventory holds %d", slot + 1, inventory->count);
}

bool inventory_insert(Inventory *inventory, int slot, const char *name) {
    if (inventory->count == INVENTORY_SLOTS) return false;
    slot = clamp_int(slot, 0, inventory->count);
    memmove(&inventory->slots[slot + 1], &inventory->slots[slot], (inventory->count++ - slot) * sizeof(Item));
    inventory->slots[slot] = item_named(inventory, name);
    return true;
}

void inventory_remove(Inventory *inventory, int slot) {
    if (slot < inventory->count)
        memmove(&inventory->slots[slot], &inventory->slots[slot + 1],
                (--inventory->count - slot) * sizeof(Item));
}

bool inventory_set(Battle *battle, int slot, const char *name, Error *error) {
    Inventory *inventory = battle->inventory;
    if (slot < 0 || slot >= INVENTORY_SLOTS)
        return error_set(error, "there is no slot %d: the inventory has %d", slot + 1, INVENTORY_SLOTS);
    if (slot >= inventory->count)
        return inventory_knows(inventory, name, error) && inventory_insert(inventory, slot, name);
    // CYF does not check a name that replaces another, and takes it for a consumable.
    if (!is_known(inventory, name) && !inventory_declare(battle, name, ITEM_CONSUMABLE, error)) return false;
    inventory->slots[slot] = item_named(inventory, name);
    return true;
}

bool inventory_set_all(Battle *battle, Strings names, Error *error) {
    Inventory *inventory = battle->inventory;
    for (int i = 0; i < names.count; i++)
        if (!inventory_knows(inventory, names.items[i], error)) return false;
    if (names.count > INVENTORY_SLOTS)
        log_warn(&battle->context->log,
                 "the inventory holds %d items, so \"%s\" and any after it were left out", INVENTORY_SLOTS,
                 names.items[INVENTORY_SLOTS]);
    inventory->count = 0;
    for (int i = 0; i < names.count; i++) inventory_insert(inventory, i, names.items[i]);
    return true;
}

void inventory_fill_with_test_dogs(Battle *battle) {
    Inventory *inventory = battle->inventory;
    for (inventory->count = 0; inventory->count < (int)COUNT_OF(test_dogs); inventory->count++) {
        Item dog = inventory->slots[inventory->count] = test_dogs[inventory->count];
        shput(inventory->custom_types, dog.name, dog.type);
    }
}

void inventory_drop_custom_items(Battle *battle) {
    Inventory *inventory = battle->inventory;
    Player *player = battle->player;
    for (int slot = inventory->count - 1; slot >= 0; slot--)
        if (is_custom(inventory, inventory->slots[slot].name)) inventory_remove(inventory, slot);
    if (is_custom(inventory, player->weapon.name)) player->weapon = STARTING_WEAPON;
    if (is_custom(inventory, player->armor.name)) player->armor = STARTING_ARMOR;
}

// Using. HandleItem may have rearranged the inventory, and CYF goes by the slot regardless.

static void equip(Battle *battle, int slot, Item item, int bonus) {
    Equipment *worn = item.type == ITEM_WEAPON ? &battle->player->weapon : &battle->player->armor;
    inventory_remove(battle->inventory, slot);
    inventory_insert(battle->inventory, INVENTORY_SLOTS, worn->name);
    *worn = (Equipment){item.name, bonus};
}

static void use_up(Inventory *inventory, int slot, const char *leftover) {
    if (leftover || !inventory->keeps_item) inventory_remove(inventory, slot);
    if (leftover) inventory_insert(inventory, slot, leftover);
}

static void fire_handle_item(Battle *battle, int slot, bool is_silent) {
    Inventory *inventory = battle->inventory;
    Value arguments[] = {value_string(scratch_upper(battle, inventory->slots[slot].name)),
                         value_number(slot + 1), value_boolean(is_silent)};
    inventory->keeps_item = false;
    inventory->amount = 0;
    if (has_quirk(battle->context, QUIRK_MONSTERS_HANDLE_ITEMS)) // Unitale also looks in the monsters
        enemies_broadcast(battle, "HandleItem", arguments, COUNT_OF(arguments));
    else
        event_fire_with(battle, ENCOUNTER_SCRIPT, "HandleItem", arguments, COUNT_OF(arguments));
}

void inventory_use(Battle *battle, int slot, bool is_silent) {
    Inventory *inventory = battle->inventory;
    Item item = inventory->slots[slot];
    fire_handle_item(battle, slot, is_silent);

    const StandardItem *standard = is_custom(inventory, item.name) ? NULL : standard_item_find(item.name);
    bool is_equipment = item.type == ITEM_WEAPON || item.type == ITEM_ARMOR;
    Strings pages = standard ? standard_item_use(battle, standard) : (Strings){0};
    if (is_equipment && !standard)
        pages = strings_from_value(
            battle, value_string(region_format(&battle->context->scratch, "You equip the %s.", item.name)));

    if (is_equipment) equip(battle, slot, item, standard ? standard->amount : inventory->amount);
    if (item.type == ITEM_CONSUMABLE) use_up(inventory, slot, standard ? standard->leftover : NULL);
    if (pages.count > 0 && !is_silent && !battle->box->mod_has_spoken)
        box_begin_dialog(battle, pages, STATE_ENEMYDIALOGUE);
}
