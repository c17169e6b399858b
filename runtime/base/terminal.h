// The terminal. A mod's text is never written to it raw, so it cannot send escape sequences.
#pragma once

#include "base/log.h"

#include <stdio.h>

typedef struct cJSON cJSON;

typedef enum ExitStatus { EXIT_DONE, EXIT_MOD_FAILED, EXIT_USAGE } ExitStatus;

void print_line(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);
// On standard error, as "file:line: message" where there is a place. Returns `status`.
ExitStatus print_problem(const Error *error, ExitStatus status);
// The error that ended a battle, with its traceback.
void print_failure(const Log *log);

// Listeners for a Log. Warnings go to standard error, and DEBUG lines to standard output.
void print_log_line(void *unused, const LogLine *line);
void print_log_warning(void *unused, const LogLine *line);

// Writes one line to standard output, and deletes the object.
void print_json(cJSON *json);
