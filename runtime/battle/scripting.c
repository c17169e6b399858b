#include "battle/scripting.h"

#include "base/utf8.h"

const char *variable_string(const Battle *battle, ScriptId script, const char *name, const char *fallback) {
    const char *string = value_as_string(variable_get(battle, script, name));
    return string ? string : fallback;
}

static const char *describe(const Battle *battle, Value value) {
    Region *scratch = &battle->context->scratch;
    switch (value.type) {
    case VALUE_NIL: return "not set";
    case VALUE_NUMBER: return region_format(scratch, "%g", value.number);
    case VALUE_STRING: return region_format(scratch, "\"%.60s\"", value.string);
    case VALUE_LIST: return region_format(scratch, "a table of length %d", value.length);
    default: return region_format(scratch, "a %s", value_type_name(value));
    }
}

static Error wrong_type_error(const Battle *battle, ScriptId script, const char *name, const char *wanted) {
    Scripts *scripts = battle->context->scripts;
    Error error = {0};
    error_at(&error, scripts->file(scripts, script), 0, "`%s` must be %s, but it is %s", name, wanted,
             describe(battle, variable_get(battle, script, name)));
    return error;
}

void variable_fail(const Battle *battle, ScriptId script, const char *name, const char *wanted) {
    Error error = wrong_type_error(battle, script, name, wanted);
    log_fail(&battle->context->log, &error);
}

// Like variable_fail, but only under --strict.
static void variable_warn(const Battle *battle, ScriptId script, const char *name, const char *wanted) {
    Log *log = &battle->context->log;
    Error error = wrong_type_error(battle, script, name, wanted);
    if (log->strict)
        log_fail(log, &error);
    else
        log_warn(log, "%s: %s", error.file, error.message);
}

Strings variable_optional_strings(const Battle *battle, ScriptId script, const char *name) {
    Value value = variable_get(battle, script, name);
    if (value.type == VALUE_LIST) return strings_from_value(battle, value);
    variable_warn(battle, script, name, "a table of strings");
    return (Strings){0};
}

void variable_fail_with(const Battle *battle, ScriptId script, const char *name, const Error *cause) {
    Scripts *scripts = battle->context->scripts;
    Error error = {0};
    error_at(&error, scripts->file(scripts, script), 0, "`%s`: %s", name, cause->message);
    log_fail(&battle->context->log, cause->file[0] ? cause : &error);
}

static bool read_color(Value list, float full, Color *color) {
    if (list.type != VALUE_LIST || list.length < 3 || list.length > 4) return false;
    float channels[4] = {1, 1, 1, 1};
    for (int i = 0; i < list.length; i++) {
        if (list.items[i].type != VALUE_NUMBER) return false;
        channels[i] = clamp_float((float)list.items[i].number / full, 0, 1);
    }
    *color = (Color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

// Until CYF 0.6.6 LTS 3 these two names were free for a mod's own use.
Color variable_spare_color(const Battle *battle, ScriptId script) {
    bool in_bytes = variable_get(battle, script, "sparecolor").type == VALUE_NIL;
    const char *name = in_bytes ? "sparecolor32" : "sparecolor";
    Value value = variable_get(battle, script, name);
    Color color = COLOR_YELLOW;
    if (value.type != VALUE_NIL && !read_color(value, in_bytes ? 255 : 1, &color))
        variable_warn(battle, script, name, "a table of 3 or 4 numbers");
    return color;
}

bool is_list_of_strings(Value value) {
    if (value.type != VALUE_LIST) return false;
    for (int i = 0; i < value.length; i++)
        if (value.items[i].type != VALUE_STRING) return false;
    return true;
}

Strings strings_from_value(const Battle *battle, Value value) {
    Value list =
        value.type == VALUE_LIST ? value : (Value){.length = value.type == VALUE_STRING, .items = &value};
    const char **items = region_alloc(&battle->context->scratch, list.length * sizeof *items);
    for (int i = 0; i < list.length; i++)
        items[i] = list.items[i].type == VALUE_STRING ? list.items[i].string : "";
    return (Strings){items, list.length};
}

const char *strings_pick(const Battle *battle, Strings strings) {
    return strings.items[random_below(&battle->context->random, strings.count)];
}

static float number_at(Value list, int index) {
    return list.type == VALUE_LIST && index < list.length ? (float)value_as_number(list.items[index]) : 0;
}

Vec2 vec2_from_list(Value list) {
    return (Vec2){number_at(list, 0), number_at(list, 1)};
}

const char *scratch_upper(const Battle *battle, const char *text) {
    char *upper = utf8_upper(text);
    const char *copy = region_string(&battle->context->scratch, upper);
    mem_free(upper);
    return copy;
}
