// One line of text being typed, with the lines that were entered before it.
#pragma once

#include "base/buffer.h"
#include "platform/window.h"

// Start from `LineEditor editor = {0};`.
typedef struct LineEditor {
    Buffer text;
    size_t cursor;  // in bytes
    char **history; // stb_ds array, oldest first
    int recalled;   // how many lines back the text came from; 0 for a new one
    char *draft;    // that new one, meanwhile
} LineEditor;

void line_editor_free(LineEditor *editor);

// Control characters become spaces.
void line_editor_insert(LineEditor *editor, const char *text);
// Moves, deletes or recalls. Other keys do nothing.
void line_editor_press(LineEditor *editor, Key key, unsigned modifiers);
// Empties the line into the history, where the result lives. NULL if it was blank.
const char *line_editor_enter(LineEditor *editor);
