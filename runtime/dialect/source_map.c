// A map is "=", the padding, the line count, one place for each line, the functions' names, the locals and
// the file's name. Numbers are in base 64 with the top bit set, so that no byte of one is a NUL or a mark.
#include "dialect/source_map.h"

#include "base/geometry.h"

#include <lua.h>
#include <string.h>

enum {
    PADDING = LUA_IDSIZE - 1, // as much of a name as LuaJIT copies into its messages
    LINE_DIGITS = 4,
    COLUMN_DIGITS = 2,
    PLACE_SIZE = LINE_DIGITS + 2 * COLUMN_DIGITS,
    PLACES_START = 1 + PADDING + LINE_DIGITS,
    DIGIT_BITS = 6,
    DIGIT_MASK = 63,
};

#define PAD '\xFF'
#define NAME_MARK '\xFE'
#define FILE_MARK '\xFD'
#define LOCAL_MARK '\xFC'

static const char marks[] = {NAME_MARK, LOCAL_MARK, FILE_MARK, '\0'};

static void add_number(Buffer *out, int number, int digits) {
    char *bytes = buffer_extend(out, (size_t)digits);
    number = clamp_int(number, 0, (1 << digits * DIGIT_BITS) - 1);
    for (int i = 0; i < digits; i++) bytes[i] = (char)(0x80 | (number >> i * DIGIT_BITS & DIGIT_MASK));
}

static int number_at(const char *bytes, int digits) {
    int number = 0;
    for (int i = 0; i < digits; i++) number |= (bytes[i] & DIGIT_MASK) << i * DIGIT_BITS;
    return number;
}

void source_map_add_line(SourceMap *map, SourcePlace place) {
    map->lines++;
    add_number(&map->places, place.line, LINE_DIGITS);
    add_number(&map->places, place.column, COLUMN_DIGITS);
    add_number(&map->places, place.end_column, COLUMN_DIGITS);
}

void source_map_name_function(SourceMap *map, const char *name) {
    buffer_add_char(&map->names, NAME_MARK);
    add_number(&map->names, map->lines, LINE_DIGITS);
    buffer_add(&map->names, name);
}

void source_map_add_local(SourceMap *map, int block, int number, const char *name) {
    buffer_add_char(&map->locals, LOCAL_MARK);
    add_number(&map->locals, block, LINE_DIGITS);
    add_number(&map->locals, number, LINE_DIGITS);
    add_number(&map->locals, map->lines, LINE_DIGITS);
    buffer_add(&map->locals, name);
}

void source_map_finish(SourceMap *map, const char *file, Buffer *chunk_name) {
    buffer_add_char(chunk_name, '=');
    memset(buffer_extend(chunk_name, PADDING), PAD, PADDING);
    add_number(chunk_name, map->lines, LINE_DIGITS);
    buffer_append(chunk_name, map->places.data, map->places.length);
    buffer_append(chunk_name, map->names.data, map->names.length);
    buffer_append(chunk_name, map->locals.data, map->locals.length);
    buffer_add_char(chunk_name, FILE_MARK);
    buffer_add(chunk_name, file);
    buffer_free(&map->places);
    buffer_free(&map->names);
    buffer_free(&map->locals);
}

bool is_source_map(const char *chunk_name) {
    return chunk_name[0] == '=' && chunk_name[1] == PAD;
}

static int line_count(const char *chunk_name) {
    return number_at(chunk_name + 1 + PADDING, LINE_DIGITS);
}

static const char *after_places(const char *chunk_name) {
    return chunk_name + PLACES_START + (size_t)line_count(chunk_name) * PLACE_SIZE;
}

const char *source_map_file(const char *chunk_name) {
    return strchr(after_places(chunk_name), FILE_MARK) + 1;
}

SourcePlace source_map_place(const char *chunk_name, int emitted_line) {
    size_t index = (size_t)clamp_int(emitted_line, 1, line_count(chunk_name)) - 1;
    const char *place = chunk_name + PLACES_START + index * PLACE_SIZE;
    return (SourcePlace){number_at(place, LINE_DIGITS), number_at(place + LINE_DIGITS, COLUMN_DIGITS),
                         number_at(place + LINE_DIGITS + COLUMN_DIGITS, COLUMN_DIGITS)};
}

bool source_map_function(const char *chunk_name, int emitted_line, Buffer *out) {
    for (const char *entry = after_places(chunk_name); *entry == NAME_MARK;) {
        const char *name = entry + 1 + LINE_DIGITS;
        size_t length = strcspn(name, marks);
        if (number_at(entry + 1, LINE_DIGITS) == emitted_line) {
            buffer_append(out, name, length);
            return true;
        }
        entry = name + length;
    }
    return false;
}

bool source_map_next_local(const char *chunk_name, MappedLocal *local) {
    const char *at = local->name ? local->name : after_places(chunk_name);
    at += strcspn(at, (const char[]){LOCAL_MARK, FILE_MARK, '\0'});
    if (*at++ != LOCAL_MARK) return false;
    int *numbers[] = {&local->block, &local->number, &local->line};
    for (size_t i = 0; i < COUNT_OF(numbers); i++, at += LINE_DIGITS)
        *numbers[i] = number_at(at, LINE_DIGITS);
    local->name = at;
    local->length = strcspn(at, marks);
    return true;
}

const char *source_map_skip_prefix(const char *message, int *emitted_line) {
    const char *colon = message[0] == PAD ? strchr(message, ':') : NULL;
    if (!colon) return NULL;
    char *rest;
    *emitted_line = (int)strtol(colon + 1, &rest, 10);
    return rest + strspn(rest, ": ");
}
