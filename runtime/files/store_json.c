// A store as a JSON object. What JSON cannot hold exactly is spelled out: {"number": "inf"}, {"hex": "00ff"}.
#include "files/store.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>

static const char hex_digits[] = "0123456789abcdef";

static cJSON *spelled_out(const char *kind, const char *text) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, kind, text);
    return object;
}

// cJSON prints 15 digits whenever they come close enough, and no sign on a zero.
static cJSON *number_to_json(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    bool is_exact = isfinite(number) && strtod(text, NULL) == number && !(number == 0 && signbit(number));
    if (is_exact) return cJSON_CreateNumber(number);
    snprintf(text, sizeof text, "%.17g", number);
    return spelled_out("number", text);
}

static cJSON *bytes_to_json(const char *bytes, size_t length) {
    if (strlen(bytes) == length && text_is_utf8(bytes, length)) return cJSON_CreateString(bytes);
    char *hex = mem_zeroed(2 * length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        hex[2 * i] = hex_digits[(uint8_t)bytes[i] / 16];
        hex[2 * i + 1] = hex_digits[(uint8_t)bytes[i] % 16];
    }
    cJSON *json = spelled_out("hex", hex);
    mem_free(hex);
    return json;
}

static cJSON *value_to_json(Value value) {
    if (value.type == VALUE_BOOLEAN) return cJSON_CreateBool(value.boolean);
    if (value.type == VALUE_NUMBER) return number_to_json(value.number);
    if (value.type == VALUE_OTHER) return cJSON_CreateNull();
    return bytes_to_json(value.string, (size_t)value.length);
}

cJSON *store_to_json(const Store *store) {
    cJSON *object = cJSON_CreateObject();
    const StoreItem **items = store_sorted(store);
    FOR_EACH (item, items) cJSON_AddItemToObject(object, (*item)->name, value_to_json((*item)->value));
    arrfree(items);
    return object;
}

// These give nil for what is malformed.

static Value number_from_text(const char *text) {
    char *end;
    double number = strtod(text, &end);
    // A NaN's spare bits are how LuaJIT tags its other values, so none are taken from a file.
    return end != text && !*end ? value_number(isnan(number) ? NAN : number) : value_nil();
}

static Value bytes_from_hex(const char *hex, Buffer *storage) {
    size_t length = strlen(hex) / 2;
    if (hex[2 * length] || hex[strspn(hex, hex_digits)]) return value_nil();
    char *bytes = buffer_extend(storage, length);
    for (size_t i = 0; i < length; i++, hex += 2)
        bytes[i] = (char)((strchr(hex_digits, hex[0]) - hex_digits) * 16 +
                          (strchr(hex_digits, hex[1]) - hex_digits));
    return (Value){.type = VALUE_STRING, .length = (int)length, .string = bytes};
}

static Value value_from_json(const cJSON *json, Buffer *storage) {
    if (cJSON_IsBool(json)) return value_boolean(cJSON_IsTrue(json));
    if (cJSON_IsNumber(json)) return value_number(json->valuedouble);
    if (cJSON_IsString(json)) return value_string(json->valuestring);
    const char *number = cJSON_GetStringValue(cJSON_GetObjectItem(json, "number"));
    const char *hex = cJSON_GetStringValue(cJSON_GetObjectItem(json, "hex"));
    if (number) return number_from_text(number);
    return hex ? bytes_from_hex(hex, storage) : value_nil();
}

bool store_from_json(Store *store, const cJSON *json, Error *error) {
    if (!cJSON_IsObject(json)) return error_set(error, "its values are missing");
    for (const cJSON *item = json->child; item; item = item->next) {
        Buffer storage = {0};
        Value value = value_from_json(item, &storage);
        if (value.type == VALUE_NIL && store->keeps_bad_values) value.type = VALUE_OTHER;
        store_set(store, item->string, value);
        buffer_free(&storage);
        if (value.type == VALUE_NIL)
            return error_set(error, "the value of \"%s\" is unreadable", item->string);
    }
    return true;
}
