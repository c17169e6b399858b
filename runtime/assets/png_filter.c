#include "assets/png_filter.h"

#include <string.h>

enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_AVERAGE, FILTER_PAETH };

// The compiler's own vectors, which it makes from plain arithmetic for a processor that has none.
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint8_t HalfBytes __attribute__((vector_size(8)));
typedef int16_t Levels __attribute__((vector_size(16)));

// A pixel's channels are the first lanes. What the others give is overwritten by the next pixel.
static Levels load_pixel(const uint8_t *place) {
    Bytes bytes;
    memcpy(&bytes, place, sizeof bytes);
    typedef int16_t AllLevels __attribute__((vector_size(2 * sizeof bytes)));
    union {
        AllLevels all;
        Levels first;
    } widened = {__builtin_convertvector(bytes, AllLevels)};
    return widened.first;
}

// Adds the guess, and returns the sum as well.
static Levels restore_pixel(uint8_t *place, const uint8_t *difference, Levels guess) {
    Levels pixel = (load_pixel(difference) + guess) & UINT8_MAX;
    HalfBytes bytes = __builtin_convertvector(pixel, HalfBytes);
    memcpy(place, &bytes, sizeof bytes);
    return pixel;
}

static Levels choose(Levels condition, Levels yes, Levels no) {
    return (condition & yes) | (~condition & no);
}

// Whichever of the three is nearest to left + above - corner, with ties settled in that order. This form has
// the fewest steps that wait for `left`.
static Levels paeth(Levels left, Levels above, Levels corner) {
    Levels threshold = 3 * corner - above - left;
    Levels low = choose(left < above, left, above), high = left ^ above ^ low;
    return choose(threshold > low, choose(high > threshold, corner, low), high);
}

static void add_left(uint8_t *row, const uint8_t *differences, size_t length, size_t step) {
    Levels left = {0};
    for (size_t i = 0; i < length; i += step) left = restore_pixel(row + i, differences + i, left);
}

static void add_above(uint8_t *row, const uint8_t *above, const uint8_t *differences, size_t length) {
    for (size_t i = 0; i < length; i += sizeof(Bytes)) {
        Bytes guess, sum;
        memcpy(&guess, above + i, sizeof guess);
        memcpy(&sum, differences + i, sizeof sum);
        sum += guess;
        memcpy(row + i, &sum, sizeof sum);
    }
}

static void add_average(uint8_t *row, const uint8_t *above, const uint8_t *differences, size_t length,
                        size_t step) {
    Levels left = {0};
    for (size_t i = 0; i < length; i += step)
        left = restore_pixel(row + i, differences + i, (left + load_pixel(above + i)) >> 1);
}

static void add_paeth(uint8_t *row, const uint8_t *above, const uint8_t *differences, size_t length,
                      size_t step) {
    Levels left = {0}, corner = {0};
    for (size_t i = 0; i < length; i += step) {
        Levels up = load_pixel(above + i);
        left = restore_pixel(row + i, differences + i, paeth(left, up, corner));
        corner = up;
    }
}

bool png_unfilter(uint8_t *row, const uint8_t *above, const uint8_t *filtered, size_t length, size_t step) {
    const uint8_t *differences = filtered + 1;
    switch (filtered[0]) {
    case FILTER_NONE: memcpy(row, differences, length); return true;
    case FILTER_LEFT: add_left(row, differences, length, step); return true;
    case FILTER_ABOVE: add_above(row, above, differences, length); return true;
    case FILTER_AVERAGE: add_average(row, above, differences, length, step); return true;
    case FILTER_PAETH: add_paeth(row, above, differences, length, step); return true;
    default: return false;
    }
}
