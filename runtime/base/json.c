#include "base/json.h"

#include "base/containers.h"
#include "base/utf8.h"

cJSON *json_text(const char *text) {
    char *valid = utf8_repaired(text ? text : "", text ? strlen(text) : 0);
    cJSON *json = cJSON_CreateString(valid);
    mem_free(valid);
    return json;
}

cJSON *json_texts(char *const *texts) {
    cJSON *array = cJSON_CreateArray();
    FOR_EACH (text, texts) cJSON_AddItemToArray(array, json_text(*text));
    return array;
}
