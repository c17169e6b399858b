// Measuring a page and breaking its lines, as CYF does it: by the font alone, whatever the text's scale.
#pragma once

#include "assets/assets.h"
#include "text/markup.h"

// Adds up the width of a line, a token at a time. Start from ruler_for.
typedef struct Ruler {
    const Font *font;
    int column_shift, column;
    float spacing;
    float pen;
    float ink; // the pen after the last glyph that was not a space
} Ruler;

Ruler ruler_for(const Font *font, int column_shift);
// The widest line among the tokens from `first` up to `end`, without trailing spaces.
float ruler_widest_line(Ruler ruler, const char *page, const PageToken *first, const PageToken *end);

typedef struct Wrapping {
    Context *context;
    Assets *assets;
    Ruler ruler; // in the font that the page starts in
    int width;
    bool indents; // lines that it starts get two spaces, to clear an asterisk
} Wrapping;

// Returns the page with line breaks put in, for the caller to free, or NULL if it needs none. Past the limit
// on work it also gives NULL, having failed the battle.
char *wrap_page(const Wrapping *wrapping, const char *page, const PageToken *tokens);
