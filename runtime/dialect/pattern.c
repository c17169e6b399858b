#include "dialect/pattern.h"

#include "dialect/units.h"

#include <string.h>

enum { MOST_DEPTH = 1000, ESCAPE = '%', BYTES_COMPARED_PER_STEP = 16 };

static const char *match(Matcher *matcher, const char *at, const char *item);

static const char *fail(Matcher *matcher, const char *fault) {
    matcher->fault = fault;
    return NULL;
}

static bool gave_up(const Matcher *matcher) {
    return matcher->fault || matcher->steps_left < 0;
}

static const char *set_end(Matcher *matcher, const char *cursor) {
    const char *start = cursor;
    cursor += *cursor == '^';
    do {
        cursor += *cursor == ESCAPE;
        if (cursor >= matcher->pattern_end) return fail(matcher, "malformed pattern (missing ']')");
    } while (*++cursor != ']');
    matcher->steps_left -= cursor - start;
    return cursor + 1;
}

// Where a single item ends: a unit, a class or a set.
static inline const char *item_end(Matcher *matcher, const char *item) {
    if (*item == '[') return set_end(matcher, item + 1);
    if (*item == ESCAPE && ++item == matcher->pattern_end)
        return fail(matcher, "malformed pattern (ends with '%')");
    unit_next(&item);
    return item;
}

static inline bool matches_escape(uint32_t unit, uint32_t escaped) {
    static const bool is_class[0x80] = {
        ['a'] = true, ['c'] = true, ['d'] = true, ['g'] = true, ['l'] = true, ['p'] = true,
        ['s'] = true, ['u'] = true, ['w'] = true, ['x'] = true, ['z'] = true};
    uint32_t letter = escaped | 0x20;
    if (escaped >= 0x80 || !is_class[letter]) return unit == escaped;
    return unit_in_class(unit, (char)letter) == (escaped == letter);
}

// `set` is at its opening bracket, and `end` after its closing one.
static bool matches_set(uint32_t unit, const char *set, const char *end) {
    bool is_negated = *++set == '^';
    for (set += is_negated, end--; set < end;) {
        uint32_t low = unit_next(&set), high = low;
        if (low == ESCAPE) {
            if (matches_escape(unit, unit_next(&set))) return !is_negated;
            continue;
        }
        if (set[0] == '-' && set + 1 < end) {
            set++;
            high = unit_next(&set);
        }
        if (unit >= low && unit <= high) return !is_negated;
    }
    return is_negated;
}

// Returns the place after the unit at `at` if the item matches it.
__attribute__((always_inline)) static inline const char *match_single(Matcher *matcher, const char *at,
                                                                      const char *item, const char *end) {
    matcher->steps_left -= end - item;
    if (at == matcher->subject_end) return NULL;
    uint32_t unit = unit_next(&at);
    switch (*item) {
    case '.': return at;
    case '[': return matches_set(unit, item, end) ? at : NULL;
    case ESCAPE: item++; return matches_escape(unit, unit_next(&item)) ? at : NULL;
    default: return unit == unit_next(&item) ? at : NULL;
    }
}

// The item that anything matching the pattern from `item` on must start with, or NULL if that is not plain.
static const char *required_item(Matcher *matcher, const char *item, const char **end) {
    item += item[0] == '(';
    if (item == matcher->pattern_end || *item == '(' || *item == ')' || *item == '$') return NULL;
    bool is_special = item[1] == 'b' || item[1] == 'f' || (item[1] >= '0' && item[1] <= '9');
    if (item[0] == ESCAPE && is_special) return NULL;
    *end = item_end(matcher, item);
    return *end && **end != '*' && **end != '?' && **end != '-' ? item : NULL;
}

// The first place from `at` where the item matches, or the subject's end.
static const char *skip_to_item(Matcher *matcher, const char *at, const char *item, const char *end) {
    if (*item == ESCAPE || *item == '[' || *item == '.') {
        while (at < matcher->subject_end && matcher->steps_left >= 0 && !match_single(matcher, at, item, end))
            unit_next(&at);
        return at;
    }
    const char *found = memchr(at, *item, (size_t)(matcher->subject_end - at));
    if (!found) found = matcher->subject_end;
    matcher->steps_left -= (found - at) / BYTES_COMPARED_PER_STEP;
    return found;
}

static const char *match_longest(Matcher *matcher, const char *at, const char *item, const char *end) {
    const char *reached = at;
    for (const char *next; matcher->steps_left >= 0 && (next = match_single(matcher, reached, item, end));)
        reached = next;
    for (;; reached = unit_before(reached)) {
        const char *result = match(matcher, reached, end + 1);
        if (result || reached == at || gave_up(matcher)) return result;
    }
}

static const char *match_shortest(Matcher *matcher, const char *at, const char *item, const char *end) {
    const char *wanted_end, *wanted = *item == '.' ? required_item(matcher, end + 1, &wanted_end) : NULL;
    for (; at && !gave_up(matcher); at = match_single(matcher, at, item, end)) {
        if (wanted) at = skip_to_item(matcher, at, wanted, wanted_end);
        const char *result = match(matcher, at, end + 1);
        if (result) return result;
    }
    return NULL;
}

static const char *open_capture(Matcher *matcher, const char *at, const char *rest) {
    if (matcher->capture_count == PATTERN_MOST_CAPTURES) return fail(matcher, "too many captures");
    bool is_position = *rest == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){at, is_position ? CAPTURE_POSITION : CAPTURE_OPEN};
    const char *result = match(matcher, at, rest + is_position);
    if (!result) matcher->capture_count--;
    return result;
}

static const char *close_capture(Matcher *matcher, const char *at, const char *rest) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        Capture *capture = &matcher->captures[i];
        if (capture->length != CAPTURE_OPEN) continue;
        capture->length = (int)(at - capture->start);
        const char *result = match(matcher, at, rest);
        if (!result) capture->length = CAPTURE_OPEN;
        return result;
    }
    return fail(matcher, "invalid pattern capture");
}

// %bxy
static const char *match_balanced(Matcher *matcher, const char *at, const char *rest) {
    if (units_offset(rest, (int)(matcher->pattern_end - rest), 1) == matcher->pattern_end - rest)
        return fail(matcher, "malformed pattern (missing arguments to '%b')");
    uint32_t opener = unit_next(&rest), closer = unit_next(&rest);
    if (at == matcher->subject_end || unit_next(&at) != opener) return NULL;
    for (int depth = 1; at < matcher->subject_end; matcher->steps_left--) {
        uint32_t unit = unit_next(&at);
        depth += unit == closer ? -1 : unit == opener;
        if (depth == 0) return match(matcher, at, rest);
    }
    return NULL;
}

// %f[set]
static const char *match_frontier(Matcher *matcher, const char *at, const char *set) {
    const char *end =
        *set == '[' ? set_end(matcher, set + 1) : fail(matcher, "missing '[' after '%f' in pattern");
    if (!end) return NULL;
    const char *before = at == matcher->subject ? "" : unit_before(at), *after = at;
    bool is_edge = !matches_set(unit_next(&before), set, end) && matches_set(unit_next(&after), set, end);
    return is_edge ? match(matcher, at, end) : NULL;
}

// %1 to %9
static const char *match_again(Matcher *matcher, const char *at, const char *digit) {
    int index = *digit - '1';
    if (index < 0 || index >= matcher->capture_count || matcher->captures[index].length == CAPTURE_OPEN)
        return fail(matcher, "invalid capture index");
    Capture capture = matcher->captures[index];
    if (capture.length < 0 || matcher->subject_end - at < capture.length) return NULL;
    matcher->steps_left -= capture.length / BYTES_COMPARED_PER_STEP;
    if (memcmp(capture.start, at, (size_t)capture.length) != 0) return NULL;
    return match(matcher, at + capture.length, digit + 1);
}

static const char *match_items(Matcher *matcher, const char *at, const char *item) {
    while (at && item < matcher->pattern_end) {
        if (item[0] == '(') return open_capture(matcher, at, item + 1);
        if (item[0] == ')') return close_capture(matcher, at, item + 1);
        if (item[0] == '$' && item + 1 == matcher->pattern_end) return at == matcher->subject_end ? at : NULL;
        if (item[0] == ESCAPE && item[1] == 'b') return match_balanced(matcher, at, item + 2);
        if (item[0] == ESCAPE && item[1] == 'f') return match_frontier(matcher, at, item + 2);
        if (item[0] == ESCAPE && item[1] >= '0' && item[1] <= '9') return match_again(matcher, at, item + 1);

        const char *end = item_end(matcher, item);
        if (!end) return NULL;
        if (*end == '*') return match_longest(matcher, at, item, end);
        if (*end == '-') return match_shortest(matcher, at, item, end);
        const char *next = match_single(matcher, at, item, end);
        if (*end == '+') return next ? match_longest(matcher, next, item, end) : NULL;
        const char *result = *end == '?' && next ? match(matcher, next, end + 1) : NULL;
        if (result || gave_up(matcher)) return result;
        if (*end != '?') at = next;
        item = end + (*end == '?');
    }
    return at;
}

static const char *match(Matcher *matcher, const char *at, const char *item) {
    if (--matcher->steps_left < 0) return NULL;
    if (matcher->depth == MOST_DEPTH) return fail(matcher, "pattern too complex");
    matcher->depth++;
    const char *result = match_items(matcher, at, item);
    matcher->depth--;
    return result;
}

bool pattern_find(Matcher *matcher, const char *from, bool is_anchored) {
    const char *first_end, *first = is_anchored ? NULL : required_item(matcher, matcher->pattern, &first_end);
    for (const char *at = from;; unit_next(&at)) {
        if (first) at = skip_to_item(matcher, at, first, first_end);
        matcher->depth = matcher->capture_count = 0;
        matcher->start = at;
        matcher->end = match(matcher, at, matcher->pattern);
        if (matcher->end || is_anchored || at == matcher->subject_end || gave_up(matcher))
            return matcher->end != NULL;
    }
}
