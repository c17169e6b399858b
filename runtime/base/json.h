// Helpers for cJSON: reading objects whose shape the program itself decides, and making strings.
#pragma once

#include <cjson/cJSON.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared
#define FOR_EACH_ITEM(item, list)                                                                            \
    for (const cJSON *item = (list) ? (list)->child : NULL; item; item = item->next)
// NOLINTEND(bugprone-macro-parentheses)

// A missing field is NULL, "" or 0.
static inline cJSON *field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static inline const char *field_text(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(field(object, name));
    return text ? text : "";
}

static inline double field_number(const cJSON *object, const char *name) {
    return cJSON_IsNumber(field(object, name)) ? field(object, name)->valuedouble : 0;
}

// A number that an int cannot hold gives the nearest that it can.
static inline int field_int(const cJSON *object, const char *name) {
    return cJSON_IsNumber(field(object, name)) ? field(object, name)->valueint : 0;
}

// A JSON string that is valid UTF-8, whatever bytes `text` has.
cJSON *json_text(const char *text);
// A JSON array of the strings in an stb_ds array.
cJSON *json_texts(char *const *texts);
