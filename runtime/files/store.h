// A map from names to numbers, strings and booleans that remembers which of them have changed. Globals and
// written files are both kept this way. Strings may hold any bytes.
#pragma once

#include "base/limit.h"
#include "base/value.h"
#include "files/saves.h"

typedef struct StoreItem {
    char *key; // the name, folded if the store ignores case
    char *name;
    Value value; // nil for a removal that the disk has yet to hear of
    bool is_changed;
} StoreItem;

typedef struct Store {
    bool ignores_case;
    bool keeps_bad_values; // for a file that people edit: one that JSON gives is VALUE_OTHER, not an error
    bool tracks_changes;   // off where there is no disk
    bool has_changes;
    StoreItem *items; // stb_ds map
    int64_t bytes;
} Store;

// Nil if it is not set. A string lasts until the item changes.
Value store_get(Store *store, const char *name);
// Nil removes it. Setting what is already there is no change.
void store_set(Store *store, const char *name, Value value);
// Whether store_set would keep within the limit on saved data.
bool store_has_room(Store *store, const char *name, Value value, const Limits *limits, Error *error);
// Adds to an item that is a string, if there is room, at a cost that does not depend on its length.
bool store_append(Store *store, const char *name, Value text, const Limits *limits, Error *error);
void store_clear(Store *store);

// Those that are set, by name. The caller arrfrees it.
const StoreItem **store_sorted(const Store *store);

// Sets in `store` what has changed in `changed`.
void store_copy_changes(Store *store, const Store *changed);
// Makes `store` hold what `wanted` does, by the fewest changes.
void store_become(Store *store, Store *wanted);
void store_forget_changes(Store *store);

NEVER_NULL cJSON *store_to_json(const Store *store);
// Adds to the store. The error says only what is wrong, not where.
bool store_from_json(Store *store, const cJSON *json, Error *error);

// The files that the loaded mod has written, by their short paths. See overlay.h.
Store *saves_overlay(Saves *saves);

// All the saved data that a battle could read, for a snapshot.
typedef struct SavedValues {
    Store real, almighty, files;
} SavedValues;

SavedValues saves_copy_values(Saves *saves);
// The differences count as changes, so the disk follows with the next flush.
void saves_set_values(Saves *saves, const SavedValues *values);
size_t saved_values_size(const SavedValues *values);
void saved_values_free(SavedValues *values);
