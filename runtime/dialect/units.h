// A mod's strings are sequences of UTF-16 units, each stored as one to three bytes of UTF-8 (CESU-8). The
// functions here that read such a string rely on its being well formed, which the library keeps true.
#pragma once

#include "base/buffer.h"

static inline bool unit_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

// Reads one unit and moves `*cursor` past it.
static inline uint32_t unit_next(const char **cursor) {
    const uint8_t *bytes = (const uint8_t *)*cursor;
    int size = 1 + (bytes[0] >= 0x80) + (bytes[0] >= 0xE0);
    *cursor += size;
    if (size == 1) return bytes[0];
    if (size == 2) return (bytes[0] & 0x1FU) << 6 | (bytes[1] & 0x3F);
    return (bytes[0] & 0x0FU) << 12 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3F);
}

static inline const char *unit_before(const char *cursor) {
    do cursor--;
    while (unit_continues(*cursor));
    return cursor;
}

// Adds a character as one unit, or as two if it is beyond 0xFFFF.
void units_add(Buffer *out, uint32_t character);
// Adds UTF-8. Invalid bytes become U+FFFD.
void units_add_utf8(Buffer *out, const char *text, size_t length);
// Adds a script file in any encoding that utf8_from_file reads.
void units_add_file(Buffer *out, const char *bytes, size_t length);

int units_count(const char *text, int length);
// The byte at which unit `index`, from 0, starts; `length` if there is no such unit.
int units_offset(const char *text, int length, int index);
// Fills in every unit's offset, and `length` after the last.
void units_index(const char *text, int length, int *offsets);

// Dictionary order, as .NET's invariant culture has it: letters first, then accents, then case.
int units_collate(const char *a, int a_length, const char *b, int b_length);

bool unit_is_letter(uint32_t unit);
bool unit_is_space(uint32_t unit);
// Whether the unit is in the class that a pattern's %a, %d, %p... names. `letter` is in lower case.
bool unit_in_class(uint32_t unit, char letter);
uint32_t unit_upper(uint32_t unit);
uint32_t unit_lower(uint32_t unit);
