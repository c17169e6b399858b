#include "text/slice.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 };

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Slice slice_trimmed(Slice slice) {
    while (slice.length > 0 && is_blank(slice.start[slice.length - 1])) slice.length--;
    while (slice.length > 0 && is_blank(*slice.start)) slice = (Slice){slice.start + 1, slice.length - 1};
    return slice;
}

bool slice_is(Slice slice, const char *word) {
    return slice.start && (size_t)slice.length == strlen(word) &&
           memcmp(slice.start, word, slice.length) == 0;
}

bool slice_is_ignoring_case(Slice slice, const char *lower_case_word) {
    if (!slice.start || (size_t)slice.length != strlen(lower_case_word)) return false;
    for (int i = 0; i < slice.length; i++)
        if (slice.start[i] != lower_case_word[i] && slice.start[i] != lower_case_word[i] - 'a' + 'A')
            return false;
    return true;
}

char *slice_string(Slice slice, Region *region) {
    return region_substring(region, slice.start ? slice.start : "", slice.length);
}

// Copies a slice that is short, not empty, and made only of the `allowed` characters.
static bool copy_number(Slice slice, const char *allowed, char digits[LONGEST_NUMBER + 1]) {
    if (slice.length == 0 || slice.length > LONGEST_NUMBER) return false;
    memcpy(digits, slice.start, slice.length);
    digits[slice.length] = '\0';
    return !digits[strspn(digits, allowed)];
}

static bool slice_to_double(Slice slice, double most, double *number) {
    char digits[LONGEST_NUMBER + 1], *end;
    if (!copy_number(slice, "0123456789.+-eE", digits)) return false;
    *number = strtod(digits, &end);
    return !*end && fabs(*number) <= most;
}

bool slice_to_float(Slice slice, float *number) {
    double parsed;
    if (!slice_to_double(slice, FLT_MAX, &parsed)) return false;
    *number = (float)parsed;
    return true;
}

// As in .NET, "2.0" is an integer and "1.5" is malformed.
bool slice_to_int(Slice slice, int *number) {
    double parsed;
    if (!slice_to_double(slice, INT_MAX, &parsed) || parsed != floor(parsed)) return false;
    *number = (int)parsed;
    return true;
}

bool slice_to_hex(Slice slice, uint32_t *number) {
    char digits[LONGEST_NUMBER + 1];
    if (!copy_number(slice, "0123456789abcdefABCDEF", digits)) return false;
    unsigned long long parsed = strtoull(digits, NULL, 16);
    if (parsed > UINT32_MAX) return false;
    *number = (uint32_t)parsed;
    return true;
}
