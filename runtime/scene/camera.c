#include "scene/camera.h"

static void set_shake_offset(Camera *camera, Vec2 offset) {
    camera->position = vec2_add(vec2_sub(camera->position, camera->shake_offset), offset);
    camera->shake_offset = offset;
}

void camera_step(Camera *camera, Random *random) {
    if (!camera->is_shaking) return;
    float step = (float)camera->shake_step++;
    camera->is_shaking = step < camera->shake_frames;
    Vec2 offset = {0, 0};
    if (camera->is_shaking) {
        float reach = camera->shake_intensity * (camera->shake_fades ? 1 - step / camera->shake_frames : 1);
        offset.x = random_between(random, -reach, reach);
        offset.y = random_between(random, -reach, reach);
    }
    set_shake_offset(camera, offset);
}

void camera_shake(Camera *camera, Random *random, float frames, float intensity, bool fades) {
    if (camera->is_shaking) return;
    camera->is_shaking = true;
    camera->shake_frames = frames;
    camera->shake_intensity = intensity;
    camera->shake_fades = fades;
    camera->shake_step = 0;
    camera_step(camera, random);
}

void camera_stop_shake(Camera *camera) {
    camera->shake_frames = 0;
}

void camera_reset(Camera *camera) {
    *camera = (Camera){.width = camera->width, .height = camera->height};
}

// An odd size is centred half a pixel off, so that the picture's pixels stay on the screen's grid.
Vec2 camera_corner(const Camera *camera) {
    int left = SCREEN_WIDTH / 2 - (camera->width + 1) / 2;
    int bottom = SCREEN_HEIGHT / 2 - (camera->height + 1) / 2;
    return vec2_add(camera->position, (Vec2){(float)left, (float)bottom});
}
