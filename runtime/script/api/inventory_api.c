#include "script/api/declarations.h"

#include "battle/inventory.h"

enum { APPEND = -1 };

static Inventory *inventory_of(const ApiCall *call) {
    return call->battle->inventory;
}

// Scripts count slots from 1.
static int arg_slot(const ApiCall *call, int index) {
    return clamp_int(arg_int(call, index), INT32_MIN + 1, INT32_MAX) - 1;
}

// NULL, with the error set, if the first argument names an empty slot.
static const Item *arg_item(ApiCall *call) {
    int slot = arg_slot(call, 0);
    return inventory_has_slot(inventory_of(call), slot, call->error) ? &inventory_of(call)->slots[slot]
                                                                     : NULL;
}

static Value get_item(ApiCall *call) {
    const Item *item = arg_item(call);
    return item ? value_string(item->name) : value_none();
}

static Value get_type(ApiCall *call) {
    const Item *item = arg_item(call);
    return item ? value_number(item->type) : value_none();
}

static Value use_item(ApiCall *call) {
    if (arg_item(call)) inventory_use(call->battle, arg_slot(call, 0), arg_bool(call, 1));
    return value_none();
}

static Value remove_item(ApiCall *call) {
    if (arg_item(call)) inventory_remove(inventory_of(call), arg_slot(call, 0));
    return value_none();
}

// Until CYF 0.6.3, an item that nothing had declared was a consumable.
static bool accept_item(ApiCall *call, const char *name) {
    return inventory_knows(inventory_of(call), name, call->error) ||
           (api_forgive(call) && inventory_declare(call->battle, name, ITEM_CONSUMABLE, call->error));
}

static Value set_item(ApiCall *call) {
    bool appends = arg_slot(call, 0) >= inventory_of(call)->count && arg_slot(call, 0) < INVENTORY_SLOTS;
    if (appends && !accept_item(call, arg_string(call, 1))) return value_none();
    inventory_set(call->battle, arg_slot(call, 0), arg_string(call, 1), call->error);
    return value_none();
}

static Value add_item(ApiCall *call) {
    Inventory *inventory = inventory_of(call);
    const char *name = arg_string(call, 0);
    int slot = arg_int(call, 1) == APPEND ? inventory->count : arg_slot(call, 1);
    bool has_room = slot >= 0 && inventory->count < INVENTORY_SLOTS;
    return value_boolean(has_room && accept_item(call, name) && inventory_insert(inventory, slot, name));
}

// Releases before 0.6.6 did not compare the two lengths.
static Value add_custom_items(ApiCall *call) {
    Strings names = strings_from_value(call->battle, call->args[0]);
    Value types = call->args[1];
    bool goes_on = names.count == types.length ||
                   log_lenient(&call->context->log, call->error,
                               "Inventory.AddCustomItems needs one type for each name, but has %d for %d",
                               types.length, names.count);
    for (int i = 0; goes_on && i < names.count; i++) {
        int type = i < types.length ? truncate_to_int(types.items[i].number) : ITEM_CONSUMABLE;
        goes_on = inventory_declare(call->battle, names.items[i], type, call->error);
    }
    return value_none();
}

static Value set_inventory(ApiCall *call) {
    for (int i = 0; i < call->args[0].length; i++)
        if (!accept_item(call, call->args[0].items[i].string)) return value_none();
    inventory_set_all(call->battle, strings_from_value(call->battle, call->args[0]), call->error);
    return value_none();
}

static Value set_amount(ApiCall *call) {
    inventory_of(call)->amount = arg_int(call, 0);
    return value_none();
}

static Value get_count(ApiCall *call) {
    return value_number(inventory_of(call)->count);
}

static Value get_no_delete(ApiCall *call) {
    return value_boolean(inventory_of(call)->keeps_item);
}

static Value set_no_delete(ApiCall *call) {
    inventory_of(call)->keeps_item = arg_bool(call, 0);
    return value_none();
}

static const ApiMember members[] = {
    API_METHOD("GetItem", "(index: integer) -> string", get_item, "The name of the item in that slot."),
    API_METHOD("GetType", "(index: integer) -> integer", get_type,
               "0 for a consumable, 1 a weapon, 2 armor, 3 an item that is never used up."),
    API_METHOD("UseItem", "(index: integer, silent: boolean = false)", use_item,
               "Uses the item as the menu would, but if `silent`, without the engine's text.",
               .flags = API_REENTERS, .forms = API_FORM(1)),
    API_METHOD("SetItem", "(index: integer, name: id)", set_item,
               "Replaces an item, or appends past the last one."),
    API_METHOD("AddItem", "(name: id, index: integer = -1) -> boolean", add_item,
               "Inserts or appends an item, and says whether there was room.", .forms = API_FORM(1)),
    API_METHOD("RemoveItem", "(index: integer)", remove_item, "Takes an item out; those after it move up."),
    API_METHOD("AddCustomItems", "(names: id[], types: integer[])", add_custom_items,
               "Declares the mod's own items, whose effects are up to HandleItem."),
    API_METHOD("SetInventory", "(names: id[])", set_inventory,
               "Replaces all the items, keeping the first eight.", .flags = API_REENTERS),
    API_METHOD("SetAmount", "(amount: integer)", set_amount,
               "In HandleItem, gives a custom weapon or armor its bonus."),
    API_PROPERTY("ItemCount", "integer", get_count, NULL, "How many of the eight slots are filled."),
    API_PROPERTY("NoDelete", "boolean", get_no_delete, set_no_delete,
                 "Set it in HandleItem to keep the consumable being used."),
    {0},
};

const ApiClass inventory_class = {
    .name = "Inventory",
    .class_name = "LuaInventory",
    .doc = "The player's items.",
    .tables = {members},
};
