// How the battle reads a script's variables and fires its events. Values last until the frame, or the call
// from a script, ends. Any event can change the state, remove enemies and texts, or fail the battle.
#pragma once

#include "base/geometry.h"
#include "battle/battle.h"

// Borrowed, like the values that they come from.
typedef struct Strings {
    const char **items;
    int count;
} Strings;

static inline Value variable_get(const Battle *battle, ScriptId script, const char *name) {
    return battle->context->scripts->get(battle->context->scripts, script, name);
}

static inline void variable_set(const Battle *battle, ScriptId script, const char *name, Value value) {
    battle->context->scripts->set(battle->context->scripts, script, name, value);
}

static inline bool variable_flag(const Battle *battle, ScriptId script, const char *name) {
    return value_as_flag(variable_get(battle, script, name));
}

static inline int variable_int(const Battle *battle, ScriptId script, const char *name) {
    return truncate_to_int(value_as_number(variable_get(battle, script, name)));
}

// `fallback` stands in for anything but a string.
const char *variable_string(const Battle *battle, ScriptId script, const char *name, const char *fallback);
// For a table that CYF requires, but whose absence Unitale passed over. Anything else is empty, with a
// warning or, under --strict, a failure.
Strings variable_optional_strings(const Battle *battle, ScriptId script, const char *name);
// From `sparecolor`, else `sparecolor32`, else yellow. A malformed one fails the battle.
Color variable_spare_color(const Battle *battle, ScriptId script);

// Ends the battle, naming the script's file and saying what the variable should have been.
void variable_fail(const Battle *battle, ScriptId script, const char *name, const char *wanted);
// Ends the battle for an error that the variable's value led to, such as a missing image.
void variable_fail_with(const Battle *battle, ScriptId script, const char *name, const Error *cause);

bool is_list_of_strings(Value value);
// A string is a list of one. In a list, whatever is not a string reads as "". Anything else is empty.
Strings strings_from_value(const Battle *battle, Value value);
// The list must not be empty.
const char *strings_pick(const Battle *battle, Strings strings);
// The first two numbers of a list; a missing one is 0.
Vec2 vec2_from_list(Value list);

// These say whether the script defines the function.
static inline bool event_fire(const Battle *battle, ScriptId script, const char *function) {
    return battle->context->scripts->call(battle->context->scripts, script, function, NULL, 0);
}

static inline bool event_fire_with(const Battle *battle, ScriptId script, const char *function,
                                   const Value *arguments, int count) {
    return battle->context->scripts->call(battle->context->scripts, script, function, arguments, count);
}

static inline bool event_fire_number(const Battle *battle, ScriptId script, const char *function,
                                     int number) {
    Value argument = value_number(number);
    return event_fire_with(battle, script, function, &argument, 1);
}

// In the context's scratch.
const char *scratch_upper(const Battle *battle, const char *text);
