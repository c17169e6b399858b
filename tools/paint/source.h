// Reads a text file line by line and word by word. Any mistake ends the program with its file and line.
#pragma once

#include "base/memory.h"

#include <stdnoreturn.h>

typedef struct Source {
    char *path;
    char *text; // the whole file, cut into words as it is read
    char *rest; // the lines not yet read
    char *word; // the unread part of the current line
    int line;
} Source;

// Returns false if the file cannot be read.
bool source_open(Source *source, const char *folder, const char *name);
// Replaces each $1 in a source that has just been opened with the first of the words, and so on up to $9.
void source_substitute(Source *source, const char *const *words, int count);
void source_close(Source *source);
noreturn void source_fail(const Source *source, const char *format, ...) PRINTF_LIKE(2, 3);

// Moves to the next line that is neither blank nor a comment. The current one must have been used up.
bool source_next_line(Source *source);
// Moves to the next line only if it is a row of pixels, and past its leading bar.
bool source_next_row(Source *source);

bool source_has_word(Source *source);
// `what` names the expected word in messages. Words last until the source is closed.
const char *source_word(Source *source, const char *what);
const char *source_rest_of_line(Source *source, const char *what);
int source_number(Source *source, const char *what);
int source_size(Source *source, const char *what); // at least 1
int source_optional_size(Source *source, const char *what, int otherwise);
