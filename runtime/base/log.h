// What a battle has to say: DEBUG lines, warnings, and the error that ended it.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/region.h"

typedef enum LogKind { LOG_DEBUG, LOG_WARNING } LogKind;

typedef struct LogLine {
    LogKind kind;
    char *text;
} LogLine;

typedef struct Log {
    LogLine *lines; // stb_ds array, oldest first
    Region texts;   // of those lines
    size_t bytes;
    struct {
        char *key;
    } * warned; // each distinct warning is kept once

    bool failed;
    Error failure;
    char *traceback; // of the mod's own frames; NULL if no script was running

    bool strict; // leniencies are errors

    void (*listen)(void *listener, const LogLine *line); // optional
    void *listener;
    // Optional: gives the place that scripts have reached, and their traceback unless that is NULL.
    void (*locate)(void *locator, Error *place, Buffer *traceback);
    void *locator;
    // While compiled Lua is running, its place cannot be asked for. Warnings and a failure then wait here.
    bool postponing;
    struct Postponed *postponed;
} Log;

void log_debug(Log *log, const char *text);
// The running script's file and line, if any, are put in front.
void log_warn(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
// For what CYF refuses but is harmless.
// Warns and returns true; under --strict fills `error` and returns false.
bool log_lenient(Log *log, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
// Ends the battle after this frame. Only the first failure is kept. An error without a file of its own takes
// the running script's place.
void log_fail(Log *log, const Error *error);
// Locates and records what was postponed.
void log_catch_up(Log *log);
void log_free(Log *log);
