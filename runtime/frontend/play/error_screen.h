// What the window shows when a battle cannot go on: first for the player, then for the mod's author.
#pragma once

#include "frontend/play/excerpt.h"
#include "script/tools/inspection.h"

enum { ERROR_FOOTER_HEIGHT = 32 };

// Start from `ErrorView view = {0};`.
typedef struct ErrorView {
    bool is_set;
    Error error;
    Excerpt source;
    char *traceback, *replay_note; // optional; owned
    Inspected *locals;             // of the failing function; likewise
} ErrorView;

// `files` may be NULL.
void error_view_set(ErrorView *error_view, const Error *error, Files *files);
void error_view_clear(ErrorView *error_view);

// The kind of trouble, in a sentence or two.
const char *error_explain_to_player(const Error *error);

typedef struct KeyHint {
    const char *key, *what; // a NULL key ends a list
} KeyHint;

typedef enum Audience {
    FOR_PLAYER,
    FOR_AUTHOR, // who is watching the files, and has only to save again
} Audience;

// Covers the canvas. What is already there shows faintly, and below the author's shorter message.
void error_screen_draw(Canvas *canvas, const ErrorView *error_view, Audience audience, const KeyHint *hints);
