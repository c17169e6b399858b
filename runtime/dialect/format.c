// string.format, which MoonSharp builds on .NET's number formats.
#include "dialect/numbers.h"
#include "dialect/state.h"
#include "dialect/units.h"

#include <inttypes.h>
#include <math.h>

enum { DEFAULT_PRECISION = 6, MOST_WIDTH = 999, WORK_PER_FIELD = 4 };

typedef struct Field {
    bool is_left, pads_with_zeroes, is_alternate;
    char positive_sign;   // or NUL
    int width, precision; // -1 where the precision is not given
    char conversion;
} Field;

static int read_width(lua_State *lua, const char **cursor) {
    int width = 0;
    for (; **cursor >= '0' && **cursor <= '9'; ++*cursor) {
        width = width * 10 + (**cursor - '0');
        if (width > MOST_WIDTH) luaL_error(lua, "invalid format (width or precision too long)");
    }
    return width;
}

static Field read_field(lua_State *lua, const char **cursor) {
    Field field = {.precision = -1};
    for (; **cursor && strchr("-+ #0", **cursor); ++*cursor) {
        field.is_left |= **cursor == '-';
        field.pads_with_zeroes |= **cursor == '0';
        field.is_alternate |= **cursor == '#';
        if (**cursor == '+' || (**cursor == ' ' && !field.positive_sign)) field.positive_sign = **cursor;
    }
    field.width = read_width(lua, cursor);
    if (**cursor == '.') {
        ++*cursor;
        field.precision = read_width(lua, cursor);
    }
    field.conversion = *(*cursor)++;
    return field;
}

static void insert(Buffer *out, size_t at, char byte, int count) {
    if (count <= 0) return;
    size_t moved = out->length - at;
    buffer_extend(out, (size_t)count);
    memmove(out->data + at + count, out->data + at, moved);
    memset(out->data + at, byte, (size_t)count);
}

// Pads what has been added since `start`.
static void pad(Buffer *out, size_t start, const Field *field, char filler) {
    int missing = field->width - units_count(buffer_text(out) + start, (int)(out->length - start));
    insert(out, field->is_left ? out->length : start, field->is_left ? ' ' : filler, missing);
}

static int64_t to_integer(double number) {
    return fabs(number) < 0x1p63 ? (int64_t)number : INT64_MIN;
}

static void add_magnitude(Buffer *out, const Field *field, double number) {
    int precision = field->precision < 0 ? DEFAULT_PRECISION : field->precision;
    uint64_t bits = (uint64_t)to_integer(number);
    switch (field->conversion) {
    case 'f': number_add_fixed(out, number, precision); break;
    case 'e':
    case 'E': number_add_scientific(out, number, precision, field->conversion); break;
    case 'g': buffer_format(out, "%.*g", precision, fabs(number)); break;
    case 'G': buffer_format(out, "%.*G", precision, fabs(number)); break;
    case 'o': buffer_format(out, field->is_alternate ? "%#" PRIo64 : "%" PRIo64, bits); break;
    case 'x': buffer_format(out, field->is_alternate ? "%#" PRIx64 : "%" PRIx64, bits); break;
    case 'X': buffer_format(out, field->is_alternate ? "%#" PRIX64 : "%" PRIX64, bits); break;
    default: buffer_format(out, "%" PRIu64, (int64_t)bits < 0 ? -bits : bits); break;
    }
}

// Padding with zeroes fills the width without the sign, and what rounds to zero has no minus.
static void add_number(Buffer *out, const Field *field, double number) {
    size_t start = out->length;
    if (!isfinite(number) && strchr("feEgG", field->conversion)) {
        char text[NUMBER_TEXT_SIZE];
        buffer_append(out, text, (size_t)dialect_number_text(number, text));
        return;
    }
    add_magnitude(out, field, number);
    if (field->pads_with_zeroes && !field->is_left) pad(out, start, field, '0');
    if (strchr("oxX", field->conversion)) return;
    bool is_negative = number < 0 && strpbrk(out->data + start, "123456789");
    if (is_negative || field->positive_sign) insert(out, start, is_negative ? '-' : field->positive_sign, 1);
}

static void add_quoted(Buffer *out, const char *text, int length) {
    buffer_add_char(out, '"');
    for (int i = 0; i < length; i++) {
        if (text[i] == '"' || text[i] == '\\' || text[i] == '\n') buffer_add_char(out, '\\');
        if (text[i] == '\r')
            buffer_add(out, "\\r");
        else if ((uint8_t)text[i] < ' ' && text[i] != '\n')
            buffer_format(out, text[i + 1] >= '0' && text[i + 1] <= '9' ? "\\%03d" : "\\%d", text[i]);
        else
            buffer_add_char(out, text[i]);
    }
    buffer_add_char(out, '"');
}

static void add_text(lua_State *lua, Buffer *out, const Field *field, int argument) {
    int length;
    const char *text = check_text(lua, argument, &length);
    if (field->conversion == 'q')
        add_quoted(out, text, length);
    else
        buffer_append(out, text,
                      field->precision < 0 ? length : units_offset(text, length, field->precision));
}

static void add_field(lua_State *lua, Buffer *out, const Field *field, int argument) {
    size_t start = out->length;
    char conversion = field->conversion;
    if (conversion == 's' || conversion == 'q')
        add_text(lua, out, field, argument);
    else if (conversion == 'c')
        units_add(out, (uint16_t)to_integer(luaL_checknumber(lua, argument)));
    else if (conversion && strchr("diuoxXfeEgG", conversion))
        add_number(out, field, luaL_checknumber(lua, argument));
    else
        luaL_error(lua, "invalid option '%%%c' to 'format'", conversion > ' ' ? conversion : ' ');
    pad(out, start, field, ' ');
    budget_check_memory(lua, (double)out->length);
    budget_charge(lua, WORK_PER_FIELD + (int64_t)(out->length - start) / BYTES_PER_UNIT_OF_WORK);
}

static int format(lua_State *lua) {
    int length, argument = 1;
    const char *cursor = check_text(lua, 1, &length), *end = cursor + length;
    Buffer *out = clear_scratch(lua);
    for (const char *mark; (mark = memchr(cursor, '%', (size_t)(end - cursor))) != NULL;) {
        bool is_literal = mark[1] == '%';
        buffer_append(out, cursor, (size_t)(mark - cursor) + is_literal);
        cursor = mark + 1 + is_literal;
        if (is_literal) continue;
        Field field = read_field(lua, &cursor);
        add_field(lua, out, &field, ++argument);
    }
    buffer_append(out, cursor, (size_t)(end - cursor));
    return push_scratch(lua);
}

const luaL_Reg format_functions[] = {{"format", format}, {0}};
