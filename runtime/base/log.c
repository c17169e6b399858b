#include "base/log.h"

#include "base/containers.h"
#include "base/heap.h"
#include "base/utf8.h"

#include <stdio.h>

// A mod may print without end. Listeners still hear what is no longer kept.
enum { MOST_BYTES_KEPT = 64 << 20, MOST_WARNINGS = 1000 };

typedef struct Postponed {
    Error what;
    bool is_failure;
} Postponed;

static void tell_listener(const Log *log, const LogLine *line) {
    Heap *heap = mem_use_heap(NULL);
    log->listen(log->listener, line);
    mem_use_heap(heap);
}

static void add_line(Log *log, LogKind kind, const char *text) {
    LogLine line = {kind, utf8_repaired(text, strlen(text))};
    if (log->listen) tell_listener(log, &line);
    log->bytes += sizeof line + strlen(line.text);
    if (log->bytes <= MOST_BYTES_KEPT)
        arrput(log->lines, ((LogLine){kind, region_string(&log->texts, line.text)}));
    mem_free(line.text);
}

void log_debug(Log *log, const char *text) {
    add_line(log, LOG_DEBUG, text);
}

static void record_warning(Log *log, Error *warning) {
    if (!log->warned) sh_new_arena(log->warned);
    if (shlen(log->warned) >= MOST_WARNINGS) return;
    if (log->postponing) {
        arrput(log->postponed, ((Postponed){*warning, false}));
        return;
    }
    if (log->locate) log->locate(log->locator, warning, NULL);
    ErrorText said = error_text(warning);
    if (shgeti(log->warned, said.text) >= 0) return;
    shputs(log->warned, (typeof(*log->warned)){said.text});
    add_line(log, LOG_WARNING, said.text);
}

// Warnings and failures also come from outside the battle, while its heap is not in use.
static void add_warning(Log *log, Error *warning) {
    Heap *heap = mem_use_heap(heap_of(log));
    record_warning(log, warning);
    mem_use_heap(heap);
}

void log_warn(Log *log, const char *format, ...) {
    Error warning = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    add_warning(log, &warning);
}

bool log_lenient(Log *log, Error *error, const char *format, ...) {
    Error warning = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    if (log->strict) return error_set(error, "%s", warning.message);
    add_warning(log, &warning);
    return true;
}

static void record_failure(Log *log, const Error *error) {
    if (log->postponing) {
        arrput(log->postponed, ((Postponed){*error, true}));
        return;
    }
    log->failed = true;
    log->failure = *error;
    if (!log->locate) return;
    Error place = *error;
    Buffer traceback = {0};
    log->locate(log->locator, &place, &traceback);
    if (!error->file[0]) log->failure = place;
    log->traceback = traceback.data;
}

void log_fail(Log *log, const Error *error) {
    if (log->failed) return;
    Heap *heap = mem_use_heap(heap_of(log));
    record_failure(log, error);
    mem_use_heap(heap);
}

void log_catch_up(Log *log) {
    FOR_EACH (entry, log->postponed) {
        if (entry->is_failure)
            log_fail(log, &entry->what);
        else
            add_warning(log, &entry->what);
    }
    arrclear(log->postponed);
}

void log_free(Log *log) {
    arrfree(log->postponed);
    region_free(&log->texts);
    arrfree(log->lines);
    shfree(log->warned);
    mem_free(log->traceback);
    *log = (Log){0};
}
