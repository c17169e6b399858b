// A sprite's keyframe animation.
// Times are in seconds, and 32-bit as in CYF, so frames change when they do there.
#pragma once

#include "scene/sprite.h"

struct Animation {
    const Image **frames; // stb_ds array
    float frame_time;
    double time;       // a sum of floats would drift, and show some images for a frame too long
    bool is_paused;    // writable; outlasts animation_start
    int running_index; // in the scene's `animated`, or -1 once stopped
};

// Shows the first frame now. `prefix` is a folder for all the names, or "".
bool animation_start(Sprite *sprite, const char *const *names, int count, float frame_time,
                     const char *prefix, Error *error);
// Keeps the image shown.
void animation_stop(Sprite *sprite);
void animation_set_loop_mode(Sprite *sprite, LoopMode mode);

// These give false or 0 for a sprite that was never animated. Frames count from 1.
bool animation_is_complete(const Sprite *sprite);
int animation_frame(const Sprite *sprite);
float animation_time(const Sprite *sprite);
float animation_total_time(const Sprite *sprite);

bool animation_set_frame(Sprite *sprite, int frame, Error *error);
bool animation_set_time(Sprite *sprite, float time, Error *error);
bool animation_set_frame_time(Sprite *sprite, float frame_time, Error *error);
