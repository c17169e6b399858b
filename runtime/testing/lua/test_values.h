// Values to and from a test's Lua state. Unlike the mod API, tests pass tables with named fields: records.
#pragma once

#include "base/value.h"

typedef struct lua_State lua_State;

typedef struct Field {
    const char *name;
    Value value;
} Field;

static inline Value value_record(void) {
    return (Value){.type = VALUE_RECORD};
}

// Whatever is not a record has no fields.
static inline int record_count(Value record) {
    return record.type == VALUE_RECORD ? record.length / 2 : 0;
}

Field record_field(Value record, int index);
// Nil if it has no such field.
Value record_get(Value record, const char *name);

// These are for a record or list that began empty. They copy no string.
void record_add(Region *region, Value *record, const char *name, Value value);
void list_add(Region *region, Value *list, Value item);

// A list of the values from `first` to the top of the stack. A table that has keys other than names is read
// as an empty list, and one that is too large as VALUE_OTHER. Never raises.
Value test_values_read(lua_State *lua, int first, Region *region);
// May raise.
void test_value_push(lua_State *lua, Value value);
