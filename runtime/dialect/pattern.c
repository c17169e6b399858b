// Matching by backtracking. A capture needs no undoing, since whichever way succeeds sets it again.
#include "dialect/pattern.h"

#include "dialect/units.h"

#include <string.h>

enum { MOST_DEPTH = 1000, BYTES_COMPARED_PER_STEP = 16 };

static const char *match(Matcher *matcher, const char *at, const PatternItem *item, int depth);

static const char *fail(Matcher *matcher, const char *fault) {
    matcher->fault = fault;
    return NULL;
}

static bool gave_up(const Matcher *matcher) {
    return matcher->fault || matcher->steps_left < 0;
}

static const char *match_wide_unit(Matcher *matcher, const char *at, const PatternItem *item) {
    matcher->steps_left -= item->end - item->text;
    return matcher->steps_left >= 0 && pattern_item_has(item, unit_next(&at)) ? at : NULL;
}

// Returns the place after the unit at `at` if the item matches it. The caller counts the step.
static inline const char *match_unit(Matcher *matcher, const char *at, const PatternItem *item) {
    uint8_t byte = (uint8_t)*at;
    if (byte >= 0x80) return match_wide_unit(matcher, at, item);
    return item->ascii[byte / 64] >> byte % 64 & 1 && at < matcher->subject_end ? at + 1 : NULL;
}

// The item that anything matching from `item` on must start with, or NULL if that is not plain.
static const PatternItem *required_item(const PatternItem *item) {
    while (item->kind == ITEM_OPEN || item->kind == ITEM_CLOSE || item->kind == ITEM_POSITION) item++;
    return item->kind == ITEM_UNIT && (!item->repeat || item->repeat == '+') ? item : NULL;
}

// The first place from `at` where the item may match, or the subject's end.
static const char *skip_to_item(Matcher *matcher, const char *at, const PatternItem *item) {
    const char *found = at;
    if (*item->text == '%' || *item->text == '[' || *item->text == '.') {
        while (found < matcher->subject_end && !match_unit(matcher, found, item)) unit_next(&found);
        matcher->steps_left -= found - at;
        return found;
    }
    found = memchr(at, *item->text, (size_t)(matcher->subject_end - at));
    if (!found) found = matcher->subject_end;
    matcher->steps_left -= (found - at) / BYTES_COMPARED_PER_STEP;
    return found;
}

// Tries the rest after as many units as the item can take, and then after fewer. If only taking none is left
// to try it returns NULL, and the caller goes on without recursion.
static const char *match_longest(Matcher *matcher, const char *at, const PatternItem *item, int depth) {
    const char *reached = at;
    for (const char *next; (next = match_unit(matcher, reached, item));) reached = next;
    matcher->steps_left -= reached - at;
    for (; reached > at; reached = unit_before(reached)) {
        const char *result = match(matcher, reached, item + 1, depth + 1);
        if (result || gave_up(matcher)) return result;
    }
    return NULL;
}

static const char *match_shortest(Matcher *matcher, const char *at, const PatternItem *item, int depth) {
    const PatternItem *wanted = *item->text == '.' ? required_item(item + 1) : NULL;
    for (; at && !gave_up(matcher); at = match_unit(matcher, at, item)) {
        if (wanted) at = skip_to_item(matcher, at, wanted);
        const char *result = match(matcher, at, item + 1, depth + 1);
        if (result) return result;
    }
    return NULL;
}

static const char *match_balanced(Matcher *matcher, const char *at, const char *pair) {
    uint32_t opener = unit_next(&pair), closer = unit_next(&pair);
    if (at == matcher->subject_end || unit_next(&at) != opener) return NULL;
    for (int depth = 1; at < matcher->subject_end; matcher->steps_left--) {
        uint32_t unit = unit_next(&at);
        depth += unit == closer ? -1 : unit == opener;
        if (depth == 0) return at;
    }
    return NULL;
}

static const char *match_frontier(Matcher *matcher, const char *at, const PatternItem *item) {
    const char *before = at == matcher->subject ? "" : unit_before(at), *after = at;
    matcher->steps_left -= item->end - item->text;
    return !pattern_item_has(item, unit_next(&before)) && pattern_item_has(item, unit_next(&after)) ? at
                                                                                                    : NULL;
}

static const char *match_again(Matcher *matcher, const char *at, Capture capture) {
    if (capture.length < 0 || matcher->subject_end - at < capture.length) return NULL;
    matcher->steps_left -= capture.length / BYTES_COMPARED_PER_STEP;
    return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

// For an item that can match in only one way.
static inline const char *match_other(Matcher *matcher, const char *at, const PatternItem *item) {
    Capture *capture = &matcher->captures[item->capture];
    if (item->kind == ITEM_OPEN || item->kind == ITEM_POSITION) {
        *capture = (Capture){at, item->kind == ITEM_OPEN ? CAPTURE_OPEN : CAPTURE_POSITION};
        return at;
    }
    switch (item->kind) {
    case ITEM_CLOSE: capture->length = (int)(at - capture->start); return at;
    case ITEM_AGAIN: return match_again(matcher, at, *capture);
    case ITEM_BALANCED: return match_balanced(matcher, at, item->text);
    case ITEM_FRONTIER: return match_frontier(matcher, at, item);
    case ITEM_SUBJECT_END: return at == matcher->subject_end ? at : NULL;
    default: return fail(matcher, item->text);
    }
}

static const char *match(Matcher *matcher, const char *at, const PatternItem *item, int depth) {
    if (depth == MOST_DEPTH) return fail(matcher, "pattern too complex");
    for (; at && item->kind != ITEM_END; item++) {
        if (--matcher->steps_left < 0) return NULL;
        if (item->kind != ITEM_UNIT) {
            at = match_other(matcher, at, item);
            continue;
        }
        if (item->repeat == '-') return match_shortest(matcher, at, item, depth);
        const char *next = match_unit(matcher, at, item);
        if (!item->repeat || item->repeat == '+') at = next;
        if (!item->repeat || !next) continue;
        const char *result = item->repeat == '?' ? match(matcher, next, item + 1, depth + 1)
                                                 : match_longest(matcher, at, item, depth);
        if (result || gave_up(matcher)) return result;
    }
    return at;
}

bool pattern_find(Matcher *matcher, const char *from) {
    const Pattern *pattern = matcher->pattern;
    const PatternItem *first = pattern->is_anchored ? NULL : required_item(pattern->items);
    for (const char *at = from;; unit_next(&at)) {
        if (first) at = skip_to_item(matcher, at, first);
        matcher->start = at;
        matcher->end = match(matcher, at, pattern->items, 0);
        if (matcher->end || pattern->is_anchored || at == matcher->subject_end || gave_up(matcher))
            return matcher->end != NULL;
    }
}
