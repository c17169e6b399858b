// A script's value as the engine sees it. Strings are valid UTF-8. What a Value points to is borrowed:
// copy whatever must last beyond the binding call or the frame that received it.
#pragma once

#include "base/pool.h"
#include "base/region.h"

#include <string.h>

typedef enum ValueType {
    VALUE_NIL,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_LIST, // a table's elements up to its first nil
    VALUE_OBJECT,
    VALUE_FUNCTION,
    VALUE_OTHER,  // a coroutine, or a table nested too deeply to read
    VALUE_NONE,   // the result of a function that returns nothing
    VALUE_RECORD, // in tests only: a table with named fields, whose items are names and values in turn
} ValueType;

typedef enum ObjectKind {
    OBJECT_SCRIPT,
    OBJECT_SPRITE,
    OBJECT_BULLET,
    OBJECT_TEXT,
    OBJECT_BAR,
    OBJECT_SHADER,
    OBJECT_MATRIX,
    OBJECT_NODE,
    OBJECT_FILE,
    OBJECT_PLAYER,
    OBJECT_ARENA,
    OBJECT_UI,
    OBJECT_INVENTORY,
    OBJECT_AUDIO,
    OBJECT_NEW_AUDIO,
    OBJECT_INPUT,
    OBJECT_TIME,
    OBJECT_MISC,
    OBJECT_DISCORD,
    OBJECT_KIND_COUNT,
} ObjectKind;

typedef struct Value {
    ValueType type;
    union {
        int length;      // of a list, or of a string in bytes
        ObjectKind kind; // of an object
    };
    union {
        bool boolean;
        double number;
        const char *string; // NUL-terminated
        struct Value *items;
        Handle handle;
    };
} Value;

static inline Value value_nil(void) {
    return (Value){.type = VALUE_NIL};
}

static inline Value value_none(void) {
    return (Value){.type = VALUE_NONE};
}

static inline Value value_boolean(bool boolean) {
    return (Value){.type = VALUE_BOOLEAN, .boolean = boolean};
}

static inline Value value_number(double number) {
    return (Value){.type = VALUE_NUMBER, .number = number};
}

// NULL gives nil.
static inline Value value_string(const char *string) {
    return string ? (Value){.type = VALUE_STRING, .length = (int)strlen(string), .string = string}
                  : value_nil();
}

// An unset handle gives nil.
static inline Value value_object(ObjectKind kind, Handle handle) {
    return handle_is_set(handle) ? (Value){.type = VALUE_OBJECT, .kind = kind, .handle = handle}
                                 : value_nil();
}

// A list of `length` nils, for the caller to fill.
static inline Value value_list(Region *region, int length) {
    return (Value){
        .type = VALUE_LIST, .length = length, .items = region_alloc(region, length * sizeof(Value))};
}

// CYF reads script variables without coercing them: a flag is `true` or a non-zero number, a number that is
// anything else is 0, and a string that is anything else is absent.
static inline bool value_as_flag(Value value) {
    return value.type == VALUE_BOOLEAN ? value.boolean : value.type == VALUE_NUMBER && value.number != 0;
}

static inline double value_as_number(Value value) {
    return value.type == VALUE_NUMBER ? value.number : 0;
}

static inline const char *value_as_string(Value value) {
    return value.type == VALUE_STRING ? value.string : NULL;
}

// What Lua's `type` would say.
const char *value_type_name(Value value);
