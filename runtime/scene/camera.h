// The view. A point p appears at p - position, interface included.
#pragma once

#include "base/geometry.h"
#include "base/random.h"

#include <stdbool.h>

typedef struct Camera {
    Vec2 position;     // writable; includes the shake
    int width, height; // writable: of the picture, which is centred on the 640 by 480 screen

    bool is_shaking, shake_fades;
    float shake_frames, shake_intensity;
    int shake_step;
    Vec2 shake_offset;
} Camera;

// Takes its first step at once. Ignored while another shake runs.
void camera_shake(Camera *camera, Random *random, float frames, float intensity, bool fades);
// The shake ends at its next step.
void camera_stop_shake(Camera *camera);
// Ends any shake now, and returns to (0, 0).
void camera_reset(Camera *camera);
void camera_step(Camera *camera, Random *random);
// The place in the scene that the picture's bottom left corner shows.
Vec2 camera_corner(const Camera *camera);
