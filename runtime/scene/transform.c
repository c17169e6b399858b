#include "scene/transform.h"

#include <math.h>

enum { QUARTER_TURN = 90, FULL_TURN = 360 };

// Angles read back from a basis are rounded to this many parts of a degree, so that 30 does not
// become 29.999998.
#define ANGLE_PRECISION 1e4

float wrap_degrees(float degrees) {
    if (degrees >= 0 && degrees < FULL_TURN) return degrees;
    float wrapped = fmodf(degrees, FULL_TURN);
    if (wrapped < 0) wrapped += FULL_TURN;
    return wrapped < FULL_TURN ? wrapped + 0.0F : 0; // never negative zero, and 0 for NaN
}

static Vec2 unit_vector(float degrees) {
    static const Vec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int quarter = (int)degrees / QUARTER_TURN;
    if (degrees == (float)(quarter * QUARTER_TURN)) return quarters[quarter];
    double radians = degrees * (PI / 180);
    return (Vec2){(float)cos(radians), (float)sin(radians)};
}

Basis basis_rotation(float degrees) {
    Vec2 x_axis = unit_vector(wrap_degrees(degrees));
    return (Basis){x_axis, {-x_axis.y, x_axis.x}};
}

static double determinant(Basis basis) {
    return (double)basis.x_axis.x * basis.y_axis.y - (double)basis.y_axis.x * basis.x_axis.y;
}

float basis_angle(Basis basis) {
    double across = determinant(basis) < 0 ? -basis.x_axis.x : basis.x_axis.x;
    double degrees = atan2((double)basis.x_axis.y, across) * (180 / PI);
    return wrap_degrees((float)(round(degrees * ANGLE_PRECISION) / ANGLE_PRECISION) + 0.0F);
}

Vec2 basis_solve(Basis basis, Vec2 v) {
    double area = determinant(basis);
    if (area == 0) return (Vec2){0, 0};
    return (Vec2){(float)(((double)v.x * basis.y_axis.y - (double)v.y * basis.y_axis.x) / area),
                  (float)(((double)v.y * basis.x_axis.x - (double)v.x * basis.x_axis.y) / area)};
}
