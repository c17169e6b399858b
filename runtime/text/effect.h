// How effects move glyphs. An offset is a pure function of the effect's age and a seed, so nothing is stepped
// from frame to frame and a text that is not drawn costs nothing.
#pragma once

#include "base/context.h"
#include "text/markup.h"
#include "text/text.h"

// A point in simulated time, or the span between two.
typedef struct Moment {
    int frames;
    double seconds;
} Moment;

typedef struct TextEffect {
    EffectKind kind;
    float intensity; // in pixels; 0 for the kind's default
    float step;      // radians from one glyph to the next when rotating; frames between twitches
    Moment start;
} TextEffect;

static inline Moment moment_since(Moment now, Moment start) {
    return (Moment){now.frames - start.frames, now.seconds - start.seconds};
}

// Reads a kind's name in any case. `error` may be NULL.
bool effect_kind_parse(Slice name, EffectKind *kind, Error *error);

// For glyph number `glyph`, from 0, of the `count` on a page.
Vec2 page_effect_offset(const TextEffect *effect, Moment now, uint64_t seed, int glyph, int count);
// For a glyph that has the effect to itself. When rotating, its `step` is the whole angle by which it leads.
Vec2 letter_effect_offset(const TextEffect *effect, Moment now, uint64_t seed, int glyph);
