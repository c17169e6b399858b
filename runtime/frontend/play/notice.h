// A mod's own words to the player, from error(message, 0). CYF shows them as Unity's rich text, so <b>, <i>,
// <color=...> and <size=...> are honoured. Anything else in angle brackets is just text.
#pragma once

#include "frontend/display/canvas.h"

// Wraps between words, and uses smaller letters if it would not fit.
void notice_draw(Canvas *canvas, Rect place, const char *text);
// The caller frees it.
NEVER_NULL char *notice_without_tags(const char *text);
