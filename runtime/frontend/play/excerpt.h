// A few lines of a mod's source, around one that matters.
#pragma once

#include "frontend/display/canvas.h"

typedef struct Excerpt {
    char **lines; // stb_ds array; NULL if the file cannot be read or has no such line
    int first, marked;
} Excerpt;

// Takes `context_lines` on either side. The indent that they share is left out.
Excerpt excerpt_read(Files *files, const char *path, int line, int context_lines);
void excerpt_free(Excerpt *excerpt);

float excerpt_height(const Excerpt *excerpt);
// With line numbers, and `mark` behind the line that matters.
void excerpt_draw(const Excerpt *excerpt, Canvas *canvas, Vec2 corner, float width, Color mark);
