// A fuzz target gives any bytes to one part of the engine, and aborts if that breaks a rule of its own. The
// sanitizers watch for the rest. Two drivers run the targets: libfuzzer/entry.c, and fuzz_test.c, which needs
// no clang. Each starts from the inputs in cases/NAME.
#pragma once

#include "base/buffer.h"

typedef struct FuzzTarget {
    const char *name;
    void (*run)(const char *bytes, size_t length);
    void (*open)(void); // optional, like the next: for what all runs share
    void (*close)(void);
    int mutations; // how many the test suite tries
} FuzzTarget;

extern const FuzzTarget compiler_target, pattern_target, text_target, path_target, replay_target, api_target,
    bundle_target;
// Ends in NULL.
extern const FuzzTarget *const fuzz_targets[];

// The target may fill `folder`, which is the driver's to remove.
void fuzz_open(const FuzzTarget *target, const char *folder);
void fuzz_close(const FuzzTarget *target);

#define fuzz_require(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))
_Noreturn void fuzz_fail(const char *format, ...) PRINTF_LIKE(1, 2);

// A path inside the target's folder. It lasts until fuzz_close.
const char *fuzz_path(const char *relative);
// Writes there, making the folders on the way.
void fuzz_write(const char *relative, const char *text);
// Makes fuzz_path("Moth") a mod with one monster, whose three scripts end with the given Lua.
void fuzz_write_mod(const char *encounter, const char *monster, const char *wave);

// Takes a line off the front of the input. The caller frees the copy, which ends at the first NUL.
char *fuzz_take_line(const char **bytes, size_t *length);
// Whether the bytes are what a mod's string must be: well-formed CESU-8.
bool is_mod_string(const char *text, size_t length);
