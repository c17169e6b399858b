#include "dialect/numbers.h"

#include "base/words.h"
#include "dialect/dialect.h"

#include <math.h>
#include <stdio.h>

enum { SIGNIFICANT = 15 };

#define BLANKS " \t\n\v\f\r"
#define DIGITS "0123456789"

int dialect_number_text(double number, char text[NUMBER_TEXT_SIZE]) {
    if (isnan(number)) return snprintf(text, NUMBER_TEXT_SIZE, "NaN");
    if (isinf(number)) return snprintf(text, NUMBER_TEXT_SIZE, number > 0 ? "Infinity" : "-Infinity");
    if (fabs(number) < INT32_MAX && number == (int)number)
        return snprintf(text, NUMBER_TEXT_SIZE, "%d", (int)number);
    return snprintf(text, NUMBER_TEXT_SIZE, "%.*G", SIGNIFICANT, number);
}

static size_t copy_run(const char **cursor, const char *set, Buffer *out) {
    size_t length = strspn(*cursor, set);
    buffer_append(out, *cursor, length);
    *cursor += length;
    return length;
}

// Commas may stand anywhere between the first digit and the point.
static bool copy_magnitude(const char **cursor, Buffer *out) {
    size_t digits = copy_run(cursor, DIGITS, out);
    while (digits > 0 && skip_prefix(cursor, ",")) copy_run(cursor, DIGITS, out);
    if (skip_prefix(cursor, ".")) {
        buffer_add_char(out, '.');
        digits += copy_run(cursor, DIGITS, out);
    }
    if (!skip_prefix(cursor, "e") && !skip_prefix(cursor, "E")) return digits > 0;
    buffer_add_char(out, 'e');
    return copy_run(cursor, "+-", out) <= 1 && copy_run(cursor, DIGITS, out) > 0 && digits > 0;
}

// 0 if there is none.
static int read_sign(const char **cursor) {
    return skip_prefix(cursor, "-") ? -1 : skip_prefix(cursor, "+");
}

// The sign may come first, last, or as an accountant's parentheses.
static bool read_finite(const char **cursor, double *number) {
    bool is_bracketed = skip_prefix(cursor, "(");
    int sign = is_bracketed ? -1 : read_sign(cursor);
    Buffer plain = {0};
    bool is_number = copy_magnitude(cursor, &plain);
    *cursor += strspn(*cursor, BLANKS);
    if (sign == 0) sign = read_sign(cursor);
    *number = copysign(strtod(buffer_text(&plain), NULL), sign);
    buffer_free(&plain);
    return is_number && isfinite(*number) && (!is_bracketed || skip_prefix(cursor, ")"));
}

bool number_parse(const char *text, size_t length, double *number) {
    const char *cursor = text + strspn(text, BLANKS);
    if (skip_prefix(&cursor, "NaN"))
        *number = NAN;
    else if (skip_prefix(&cursor, "Infinity"))
        *number = INFINITY;
    else if (skip_prefix(&cursor, "-Infinity"))
        *number = -INFINITY;
    else if (!read_finite(&cursor, number))
        return false;
    return cursor + strspn(cursor, BLANKS) == text + length;
}

// The value is 0.digits times ten to the power `point`.
typedef struct Decimal {
    char digits[SIGNIFICANT];
    int point;
} Decimal;

static Decimal to_decimal(double number) {
    char text[NUMBER_TEXT_SIZE]; // d.dddddddddddddde+dd
    snprintf(text, sizeof text, "%.*e", SIGNIFICANT - 1, fabs(number));
    Decimal decimal = {{text[0]}, (int)strtol(text + SIGNIFICANT + 2, NULL, 10) + 1};
    memcpy(decimal.digits + 1, text + 2, SIGNIFICANT - 1);
    return decimal;
}

static void round_to(Decimal *decimal, int kept) {
    if (kept < 0 || kept >= SIGNIFICANT || decimal->digits[kept] < '5') return;
    while (kept > 0 && decimal->digits[kept - 1] == '9') kept--;
    memset(decimal->digits + kept, '0', (size_t)(SIGNIFICANT - kept));
    if (kept > 0) {
        decimal->digits[kept - 1]++;
    } else {
        decimal->digits[0] = '1';
        decimal->point++;
    }
}

// Adds the digits with the point after that many of them, and zeroes wherever there are none.
static void add_digits(Buffer *out, const Decimal *decimal, int point, int precision) {
    for (int i = point > 0 ? 0 : point - 1; i < point + precision; i++) {
        if (i == point) buffer_add_char(out, '.');
        buffer_add_char(out, i >= 0 && i < SIGNIFICANT ? decimal->digits[i] : '0');
    }
}

void number_add_fixed(Buffer *out, double number, int precision) {
    Decimal decimal = to_decimal(number);
    round_to(&decimal, decimal.point + precision);
    add_digits(out, &decimal, decimal.point, precision);
}

void number_add_scientific(Buffer *out, double number, int precision, char exponent_letter) {
    Decimal decimal = to_decimal(number);
    round_to(&decimal, 1 + precision);
    add_digits(out, &decimal, 1, precision);
    buffer_format(out, "%c%+04d", exponent_letter, decimal.point - 1);
}
