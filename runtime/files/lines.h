// A text split at line feeds only, as CYF does: a carriage return stays, and a final line feed is followed by
// an empty line.
//
// File objects that opened the same contents share one text. Each knows how much of it is its own, so one can
// add to the end without the others noticing. Any other change to a shared text is made in a copy.
#pragma once

#include "files/view.h"

// Zeroed, it has no lines at all.
typedef struct Lines {
    struct SharedText *text;
    int length, count;
} Lines;

bool lines_load(Lines *lines, Files *files, const File *file, Error *error);
// From a text of its own, which no file shares.
bool lines_split(Lines *lines, Files *files, const char *bytes, size_t length, Error *error);
void lines_release(Lines *lines);

// Indices count from 0. These strings have no NUL at the end, and last until the next change.
Value lines_at(const Lines *lines, int index);
Value lines_text(const Lines *lines);

bool lines_append(Lines *lines, Value text, Error *error);
bool lines_replace(Lines *lines, int index, Value text, Error *error);
bool lines_delete(Lines *lines, int index, Error *error);

// Whether the overlay holds exactly this text for the file.
bool lines_are_saved(const Lines *lines, const File *file);
// Says that it now does, which spares the next lines_load its work. The text must be valid UTF-8.
void lines_note_saved(Lines *lines, const File *file);
