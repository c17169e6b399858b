// Dictionary order. Strings are compared by their plain letters; only a tie looks at accents, then at case.
#include "dialect/units.h"

#include <string.h>
#include <utf8proc.h>

typedef enum Level { LEVEL_LETTER, LEVEL_ACCENT, LEVEL_CASE, LEVEL_COUNT } Level;

typedef struct Weights {
    uint32_t at[LEVEL_COUNT];
} Weights;

// ASCII's spaces and punctuation, in order. Other symbols follow them, then digits, then letters.
static const char punctuation[] = " \t\n\v\f\r'-!\"#$%&()*,./:;?@[\\]^_`{|}~+<=>";

enum { FIRST_SYMBOL = 0x100, FIRST_ALPHANUMERIC = 0x20000, MOST_PARTS = 8 };

static uint32_t letter_weight(uint32_t unit) {
    if (unit_in_class(unit, 'w')) return FIRST_ALPHANUMERIC + unit;
    const char *listed = unit > 0 && unit < 0x80 ? strchr(punctuation, (int)unit) : NULL;
    return listed ? (uint32_t)(listed - punctuation) : FIRST_SYMBOL + unit;
}

static Weights weigh(uint32_t unit) {
    if (unit >= 'A' && unit <= 'Z') return (Weights){{letter_weight(unit | 0x20), 0, 1}};
    if (unit < 0x80) return (Weights){{letter_weight(unit)}};
    uint32_t lower = unit_lower(unit);
    int32_t parts[MOST_PARTS] = {(int32_t)lower};
    utf8proc_decompose_char((int32_t)lower, parts, MOST_PARTS, UTF8PROC_DECOMPOSE, NULL);
    return (Weights){{letter_weight((uint32_t)parts[0]), (uint32_t)parts[1], lower != unit}};
}

static int compare(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

int units_collate(const char *a, int a_length, const char *b, int b_length) {
    const char *a_end = a + a_length, *b_end = b + b_length;
    int order[LEVEL_COUNT] = {0}, unit_order = 0;
    while (a < a_end && b < b_end && order[LEVEL_LETTER] == 0) {
        uint32_t a_unit = unit_next(&a), b_unit = unit_next(&b);
        if (a_unit == b_unit) continue;
        Weights a_weights = weigh(a_unit), b_weights = weigh(b_unit);
        for (int level = 0; level < LEVEL_COUNT; level++)
            if (order[level] == 0) order[level] = compare(a_weights.at[level], b_weights.at[level]);
        if (unit_order == 0) unit_order = compare(a_unit, b_unit);
    }
    if (order[LEVEL_LETTER] == 0) order[LEVEL_LETTER] = compare(a < a_end, b < b_end);
    for (int level = 0; level < LEVEL_COUNT; level++)
        if (order[level]) return order[level];
    return unit_order;
}
