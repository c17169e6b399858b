// How much a mod may use. Each is far above what real mods need, and adjustable by flag.
#pragma once

#include "base/error.h"

typedef enum Limit {
    LIMIT_WORK,         // loop turns, calls and pattern steps in one frame
    LIMIT_TIME,         // seconds of processor time that scripts keep one frame busy
    LIMIT_MEMORY,       // bytes held by Lua
    LIMIT_OBJECTS,      // live objects of one kind: nodes, glyphs, channels, scripts...
    LIMIT_RECURSION,    // calls nested through the engine: scripts, states, text commands
    LIMIT_NESTING,      // blocks and expressions nested in source text
    LIMIT_NAME_BYTES,   // of the name of a file, layer, state, channel or the like
    LIMIT_IMAGE_PIXELS, // of one image
    LIMIT_SOUND_BYTES,  // of one sound file, or of what is kept decoded from it
    LIMIT_UNPACKED,     // bytes of one file, or of a whole zip once unpacked
    LIMIT_SAVED_BYTES,  // of a mod's written files, or of the saved globals
    LIMIT_COUNT,
} Limit;

typedef struct Limits {
    int64_t most[LIMIT_COUNT];
} Limits;

Limits limits_default(void);
// Applies "name=number", where the number may end in K, M or G.
bool limits_parse(Limits *limits, const char *setting, Error *error);
const char *limit_name(Limit limit);

// Fails with a message that names the limit and its flag. `subject` says what went past it.
bool limit_exceeded(const Limits *limits, Limit limit, const char *subject, Error *error);

static inline bool limit_allows(const Limits *limits, Limit limit, int64_t amount, const char *subject,
                                Error *error) {
    return amount <= limits->most[limit] || limit_exceeded(limits, limit, subject, error);
}
