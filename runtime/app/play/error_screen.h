// What the window shows when a battle cannot go on: first for the player, then for the mod's author.
#pragma once

#include "app/play/excerpt.h"

enum { ERROR_FOOTER_HEIGHT = 32 };

// Start from `Mishap mishap = {0};`.
typedef struct Mishap {
    bool is_set;
    Error error;
    Excerpt source;
    char *traceback, *replay_note; // optional; owned
} Mishap;

// `files` may be NULL.
void mishap_set(Mishap *mishap, const Error *error, Files *files);
void mishap_clear(Mishap *mishap);

typedef struct Offer {
    const char *key, *what; // a NULL key ends a list
} Offer;

typedef enum Audience {
    FOR_PLAYER,
    FOR_AUTHOR, // who is watching the files, and has only to save again
} Audience;

// Covers the canvas. What is already there shows faintly, and below the author's shorter account.
void error_screen_draw(Canvas *canvas, const Mishap *mishap, Audience audience, const Offer *offers);
