// A text split at line feeds only, as CYF does: a carriage return stays, and a final line feed is followed by
// an empty line. It never changes, so the file objects that opened the same contents share one.
#pragma once

#include "files/view.h"

typedef struct Lines Lines;

// Adds a file's text with its carriage returns, which in a mod's own data may be part of a page of dialogue.
bool lines_read_text(Files *files, const File *file, Buffer *out, Error *error);

Lines *lines_of_text(Files *files, const Buffer *text, Error *error);
Lines *lines_of_file(Files *files, const File *file, Error *error);
void lines_release(Files *files, Lines *lines);

// These take NULL for no lines at all.
int lines_count(const Lines *lines);
// Counts from 0.
Value lines_at(const Lines *lines, int index);
// Adds the text with one line replaced, or left out if `replacement` is nil.
void lines_join_replacing(const Lines *lines, int index, Value replacement, Buffer *out);
