// Plane transforms. Angles are degrees, anticlockwise.
#pragma once

#include "base/geometry.h"

#include <stdbool.h>

// A 2 by 2 matrix, as the places where it sends the two unit vectors.
typedef struct Basis {
    Vec2 x_axis, y_axis;
} Basis;

typedef struct Transform {
    Basis basis;
    Vec2 position;
} Transform;

#define BASIS_IDENTITY ((Basis){{1, 0}, {0, 1}})
#define TRANSFORM_IDENTITY ((Transform){{{1, 0}, {0, 1}}, {0, 0}})

static inline Vec2 basis_apply(Basis basis, Vec2 v) {
    return vec2_add(vec2_scale(basis.x_axis, v.x), vec2_scale(basis.y_axis, v.y));
}

// `inner` acts first.
static inline Basis basis_multiply(Basis outer, Basis inner) {
    return (Basis){basis_apply(outer, inner.x_axis), basis_apply(outer, inner.y_axis)};
}

// The stretch acts first.
static inline Basis basis_stretched(Basis basis, Vec2 stretch) {
    return (Basis){vec2_scale(basis.x_axis, stretch.x), vec2_scale(basis.y_axis, stretch.y)};
}

// The inverse of a basis that only turns and mirrors.
static inline Basis basis_transposed(Basis basis) {
    return (Basis){{basis.x_axis.x, basis.y_axis.x}, {basis.x_axis.y, basis.y_axis.y}};
}

static inline Vec2 transform_apply(Transform transform, Vec2 point) {
    return vec2_add(transform.position, basis_apply(transform.basis, point));
}

static inline Transform transform_multiply(Transform outer, Transform inner) {
    return (Transform){basis_multiply(outer.basis, inner.basis), transform_apply(outer, inner.position)};
}

// Exact at quarter turns, so that they keep pixels on the grid.
Basis basis_rotation(float degrees);
// From 0 up to 360. A mirrored basis counts as a rotation followed by a flip of x, as it does in Unity.
float basis_angle(Basis basis);
// The vector that the basis sends to `v`; zero if the basis is flat.
Vec2 basis_solve(Basis basis, Vec2 v);
// Into 0 up to 360.
float wrap_degrees(float degrees);
