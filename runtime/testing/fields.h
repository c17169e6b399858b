// Jobs and their results pass between processes as JSON objects.
#pragma once

#include "base/error.h"
#include "base/json.h"

// A result that has a "message" is a failure.
static inline bool is_failure(const cJSON *result) {
    return field(result, "message") != NULL;
}

static inline void add_failure(cJSON *result, const Error *error, const char *traceback) {
    cJSON_AddStringToObject(result, "message", error->message);
    cJSON_AddStringToObject(result, "file", error->file);
    cJSON_AddNumberToObject(result, "line", error->line);
    cJSON_AddStringToObject(result, "traceback", traceback ? traceback : "");
}
