// Breaks text into lines, for every font that the program's own screens use.
#pragma once

#include <stdint.h>

typedef struct Span {
    const char *start, *end;
} Span;

// How wide characters are. `at` points at the character in the text.
typedef struct Metrics {
    float (*advance)(const struct Metrics *metrics, const char *at, uint32_t character);
    void *font;
    int size;
} Metrics;

Span span_of(const char *text);
float span_width(const Metrics *metrics, Span span);
// The longest start of the span that fits, but at least one character.
Span span_within(const Metrics *metrics, Span span, float width);
// Takes the next line off `rest`. It ends at a line feed, at a space, or after a slash, which suits paths.
Span wrap_take_line(const Metrics *metrics, Span *rest, float width);
int wrap_count_lines(const Metrics *metrics, const char *text, float width);
