#include "frontend/display/wrap.h"

#include "base/utf8.h"

#include <string.h>

Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

static float take_character(const Metrics *metrics, Span *span) {
    const char *at = span->start;
    return metrics->advance(metrics, at, utf8_next(&span->start, span->end));
}

float span_width(const Metrics *metrics, Span span) {
    float width = 0;
    while (span.start < span.end) width += take_character(metrics, &span);
    return width;
}

Span span_within(const Metrics *metrics, Span span, float width) {
    for (Span rest = span; rest.start < rest.end;) {
        const char *before = rest.start;
        width -= take_character(metrics, &rest);
        if (width < 0 && before > span.start) return (Span){span.start, before};
    }
    return span;
}

Span wrap_take_line(const Metrics *metrics, Span *rest, float width) {
    Span whole = {rest->start, rest->start + strcspn(rest->start, "\n")};
    Span line = span_within(metrics, whole, width);
    const char *cut = line.end;
    while (line.end < whole.end && cut > line.start && *cut != ' ' && cut[-1] != '/') cut--;
    if (cut > line.start) line.end = cut;
    rest->start = line.end + (*line.end == ' ' || *line.end == '\n');
    return line;
}

int wrap_count_lines(const Metrics *metrics, const char *text, float width) {
    int count = 0;
    for (Span rest = span_of(text); rest.start < rest.end; count++) wrap_take_line(metrics, &rest, width);
    return count;
}
