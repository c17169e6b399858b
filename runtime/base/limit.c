#include "base/limit.h"

#include <string.h>

#define MEGA ((int64_t)1 << 20)

// A frame has enough work to fill the memory, so that a script which does so is told of the right limit.
static const struct {
    const char *name, *unit;
    int64_t most;
} known[LIMIT_COUNT] = {
    [LIMIT_WORK] = {"work", "steps in one frame", 100000000},
    [LIMIT_TIME] = {"time", "seconds in one frame", 7},
    [LIMIT_MEMORY] = {"memory", "bytes", 512 * MEGA},
    [LIMIT_OBJECTS] = {"objects", "objects", 500000},
    [LIMIT_RECURSION] = {"recursion", "nested calls", 100},
    [LIMIT_NESTING] = {"nesting", "levels", 160},
    [LIMIT_NAME_BYTES] = {"name-bytes", "bytes", 1024},
    [LIMIT_IMAGE_PIXELS] = {"image-pixels", "pixels", 64 * MEGA},
    [LIMIT_SOUND_BYTES] = {"sound-bytes", "bytes", 256 * MEGA},
    [LIMIT_UNPACKED] = {"unpacked-bytes", "bytes", 2048 * MEGA},
    [LIMIT_SAVED_BYTES] = {"saved-bytes", "bytes", 256 * MEGA},
};

Limits limits_default(void) {
    Limits limits;
    for (int limit = 0; limit < LIMIT_COUNT; limit++) limits.most[limit] = known[limit].most;
    return limits;
}

// 0 if the text is not a positive amount.
static int64_t parse_amount(const char *text) {
    static const char suffixes[] = "KMG";
    char *end;
    double amount = strtod(text, &end);
    const char *suffix = *end ? strchr(suffixes, *end) : NULL;
    if (suffix) amount *= 1 << 10 * (suffix - suffixes + 1);
    return end[suffix != NULL] == '\0' && amount >= 1 && amount <= 0x1p53 ? (int64_t)amount : 0;
}

bool limits_parse(Limits *limits, const char *setting, Error *error) {
    for (int limit = 0; limit < LIMIT_COUNT; limit++) {
        size_t length = strlen(known[limit].name);
        if (strncmp(setting, known[limit].name, length) != 0 || setting[length] != '=') continue;
        int64_t amount = parse_amount(setting + length + 1);
        if (amount == 0)
            return error_set(error, "\"%s\" needs a positive number, such as 5000 or 64M", setting);
        limits->most[limit] = amount;
        return true;
    }
    error_set(error, "\"%s\" is not NAME=NUMBER; the names are", setting);
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        error_append(error, "%s %s", limit ? "," : "", known[limit].name);
    return false;
}

const char *limit_name(Limit limit) {
    return known[limit].name;
}

bool limit_exceeded(const Limits *limits, Limit limit, const char *subject, Error *error) {
    error_set(error, "%s passed the %s limit of %lld %s (raise it with --limit %s=N)", subject,
              known[limit].name, (long long)limits->most[limit], known[limit].unit, known[limit].name);
    if (error) error->is_limit = true;
    return false;
}
