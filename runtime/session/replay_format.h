// What the writer and the reader of replay files share.
#pragma once

#include "session/replay.h"

#define REPLAY_MAGIC "understudy-replay"

typedef enum FieldType {
    FIELD_TEXT,    // a char array, written as a JSON string
    FIELD_FLAG,    // bool
    FIELD_INT,     // int
    FIELD_NUMBER,  // double
    FIELD_SEED,    // uint64_t, in decimal
    FIELD_HASH,    // uint64_t, in hexadecimal
    FIELD_PROFILE, // Profile
} FieldType;

// A header line that holds one member of Replay.
typedef struct ReplayField {
    const char *name; // NULL ends the table
    FieldType type;
    size_t offset, size;
} ReplayField;

extern const ReplayField replay_fields[];

static inline const char *action_word(ActionKind kind) {
    static const char *const words[] = {[ACTION_WAVE] = "wave",
                                        [ACTION_LOOP] = "loop",
                                        [ACTION_SETUP] = "setup",
                                        [ACTION_INVINCIBLE] = "invincible",
                                        [ACTION_EVALUATE] = "lua"};
    return words[kind];
}
