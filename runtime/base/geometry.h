// Screen space is 640 by 480, with the origin at the bottom left and y up.
#pragma once

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480 };

#define PI 3.14159265358979323846

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef struct Rect {
    float x, y, width, height; // from the bottom-left corner
} Rect;

typedef struct Color {
    float r, g, b, a; // 0 to 1
} Color;

#define COLOR_WHITE ((Color){1, 1, 1, 1})
#define COLOR_BLACK ((Color){0, 0, 0, 1})
#define COLOR_RED ((Color){1, 0, 0, 1})
#define COLOR_GREEN ((Color){0, 1, 0, 1})
#define COLOR_YELLOW ((Color){1, 1, 0, 1})

static inline Color color_from_hex(unsigned rgb) {
    return (Color){(rgb >> 16 & 255) / 255.0F, (rgb >> 8 & 255) / 255.0F, (rgb & 255) / 255.0F, 1};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_mul(Vec2 a, Vec2 b) {
    return (Vec2){a.x * b.x, a.y * b.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

// NaN gives `low`.
static inline float clamp_float(float value, float low, float high) {
    if (value > high) return high;
    return value >= low ? value : low;
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    if (value > high) return high;
    return value >= low ? value : low;
}

// Truncates as .NET does on x86, where NaN and anything out of range give the lowest integer.
static inline int truncate_to_int(double value) {
    return value > -2147483649.0 && value < 2147483648.0 ? (int)value : -2147483647 - 1;
}
