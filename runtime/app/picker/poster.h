// The right half of a browser: a mod's picture, and some words below it. Start from `Poster poster = {0};`.
#pragma once

#include "app/picker/widgets.h"

// It holds the picture of the mod that was shown last.
typedef struct Poster {
    char *path;
    Bitmap bitmap; // its pixels are NULL if the mod has no picture
    Image image;
} Poster;

// Sprites/preview.png, or else bg.png, as in CYF.
void poster_draw_picture(Poster *poster, Gui *gui, const char *mod_path);
// Words in the picture's place.
void poster_draw_notice(Gui *gui, Color ink, const char *title, const char *text);
void poster_draw_caption(Gui *gui, const char *name, const char *detail, const char *path);
// Leaves it as it started.
void poster_free(Poster *poster);
