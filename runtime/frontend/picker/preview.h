// The right half of a browser: a mod's picture, and some words below it. Start from `Preview preview = {0};`.
#pragma once

#include "frontend/display/widgets.h"

// It holds the picture of the mod that was shown last.
typedef struct Preview {
    char *path;
    Bitmap bitmap; // its pixels are NULL if the mod has no picture
    Image image;
} Preview;

// Sprites/preview.png, or else bg.png, as in CYF.
void preview_draw_picture(Preview *preview, Gui *gui, const char *mod_path);
// Words in the picture's place.
void preview_draw_notice(Gui *gui, Color ink, const char *title, const char *text);
void preview_draw_caption(Gui *gui, const char *name, const char *detail, const char *path);
// Leaves it as it started.
void preview_free(Preview *preview);
