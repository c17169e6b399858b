#include "scene/internal.h"

#include "base/quirks.h"

#include <math.h>

enum { STOPPED = -1 };

static int frame_count(const Animation *animation) {
    return (int)arrlen(animation->frames);
}

static double total_time(const Animation *animation) {
    return (double)animation->frame_time * frame_count(animation);
}

static double time_in_loop(const Animation *animation) {
    return fmod(animation->time, total_time(animation));
}

// The quotient is rounded as its terms were, so that 0.7 seconds are all of seven frames of 0.1.
static int frames_in(const Animation *animation, double time) {
    return truncate_to_int((float)(time / animation->frame_time));
}

static bool is_running(const Sprite *sprite) {
    return sprite->animation && sprite->animation->running_index != STOPPED;
}

// From 0. It passes the last frame once a one-shot has ended.
static int frame_index(const Sprite *sprite) {
    const Animation *animation = sprite->animation;
    if (sprite->loop_mode != LOOP_REPEAT)
        return clamp_int(frames_in(animation, animation->time), 0, INT32_MAX - 1);
    return clamp_int(frames_in(animation, time_in_loop(animation)), 0, frame_count(animation) - 1);
}

static void show_empty_image(Sprite *sprite) {
    sprite_set_image(sprite, "empty", NULL);
    sprite->image_name = "blank";
}

// Since CYF 0.6.6 each frame also undoes the turn that the sprite has from its parent.
static void show_frame(Sprite *sprite, const Image *frame) {
    Basis orientation = sprite->node.orientation;
    sprite_show(sprite, frame);
    if (has_quirk(sprite->node.scene->context, QUIRK_ANIMATION_KEEPS_ANGLE))
        sprite->node.orientation = orientation;
}

static void advance(Sprite *sprite, float dt) {
    Animation *animation = sprite->animation;
    if (animation->is_paused) return;
    animation->time += dt;
    int index = frame_index(sprite);
    if (index < frame_count(animation))
        show_frame(sprite, animation->frames[index]);
    else if (sprite->loop_mode == LOOP_ONE_SHOT)
        animation_stop(sprite);
    else
        show_empty_image(sprite);
}

// Backwards, because one that stops gives its place to the last.
void animations_step(Scene *scene, float dt) {
    for (ptrdiff_t i = arrlen(scene->animated) - 1; i >= 0; i--) advance(scene->animated[i], dt);
}

static const char *join_prefix(Region *scratch, const char *prefix, const char *name) {
    if (!*prefix) return name;
    prefix += strspn(prefix, "/");
    bool has_slash = *prefix && prefix[strlen(prefix) - 1] == '/';
    return region_format(scratch, "%s%s%s", prefix, has_slash ? "" : "/", name);
}

static const Image *load_frame(Scene *scene, const char *name, const Image *before, Error *error) {
    Error cause;
    error_clear(&cause);
    const Image *image = assets_image(scene->assets, name, &cause);
    if (image) return image;
    if (before && !cause.is_limit && has_quirk(scene->context, QUIRK_MISSING_FRAMES_HELD))
        return log_lenient(&scene->context->log, error, "%s", cause.message) ? before : NULL;
    if (error) *error = cause;
    return NULL;
}

// NULL if an image is missing.
static const Image **load_frames(const Sprite *sprite, const char *const *names, int count,
                                 const char *prefix, Error *error) {
    Scene *scene = sprite->node.scene;
    const Image **frames = NULL;
    for (int i = 0; i < count; i++) {
        const char *name = join_prefix(&scene->context->scratch, prefix, names[i]);
        const Image *frame = load_frame(scene, name, i ? frames[i - 1] : sprite->image, error);
        arrput(frames, frame);
        if (frames[i]) continue;
        arrfree(frames);
        return NULL;
    }
    return frames;
}

static bool check_frame_time(float frame_time, Error *error) {
    return frame_time > 0 ||
           error_set(error, "an animation's time per frame must be above 0, not %g", frame_time);
}

static void start_running(Sprite *sprite) {
    Scene *scene = sprite->node.scene;
    if (is_running(sprite)) return;
    if (!sprite->animation) sprite->animation = NEW(Animation);
    sprite->animation->running_index = (int)arrlen(scene->animated);
    arrput(scene->animated, sprite);
}

// Takes the array, which may be NULL.
static void replace_frames(Sprite *sprite, const Image **frames) {
    Animation *animation = sprite->animation;
    sprite->node.scene->animation_bytes +=
        (arrlen(frames) - frame_count(animation)) * (int64_t)sizeof(void *);
    arrfree(animation->frames);
    animation->frames = frames;
}

bool animation_start(Sprite *sprite, const char *const *names, int count, float frame_time,
                     const char *prefix, Error *error) {
    if (count == 0) return error_set(error, "an animation needs at least one image");
    Scene *scene = sprite->node.scene;
    if (!check_frame_time(frame_time, error) ||
        !limit_allows(&scene->context->limits, LIMIT_MEMORY, scene->animation_bytes, "animations", error))
        return false;
    const Image **frames = load_frames(sprite, names, count, prefix, error);
    if (!frames) return false;

    start_running(sprite);
    Animation *animation = sprite->animation;
    replace_frames(sprite, frames);
    animation->frame_time = frame_time;
    animation->time = 0;
    sprite_show(sprite, frames[0]);
    return true;
}

void animation_stop(Sprite *sprite) {
    if (!is_running(sprite)) return;
    Sprite **animated = sprite->node.scene->animated;
    int index = sprite->animation->running_index;
    arrlast(animated)->animation->running_index = index;
    arrdelswap(animated, index);
    sprite->animation->running_index = STOPPED;
}

void animation_free(Sprite *sprite) {
    if (!sprite->animation) return;
    animation_stop(sprite);
    replace_frames(sprite, NULL);
    mem_free(sprite->animation);
    sprite->animation = NULL;
}

void animation_set_loop_mode(Sprite *sprite, LoopMode mode) {
    Animation *animation = sprite->animation;
    sprite->loop_mode = mode;
    if (animation) animation->time = time_in_loop(animation);
}

bool animation_is_complete(const Sprite *sprite) {
    return sprite->animation &&
           (!is_running(sprite) || frame_index(sprite) >= frame_count(sprite->animation));
}

int animation_frame(const Sprite *sprite) {
    return sprite->animation ? frame_index(sprite) + 1 : 0;
}

float animation_total_time(const Sprite *sprite) {
    return sprite->animation ? (float)total_time(sprite->animation) : 0;
}

float animation_time(const Sprite *sprite) {
    if (!sprite->animation || animation_is_complete(sprite)) return animation_total_time(sprite);
    return (float)time_in_loop(sprite->animation);
}

static bool check_running(const Sprite *sprite, const char *what, Error *error) {
    return is_running(sprite) ||
           error_set(error, "the %s can be set only while an animation is running", what);
}

bool animation_set_frame(Sprite *sprite, int frame, Error *error) {
    Animation *animation = sprite->animation;
    if (!check_running(sprite, "current frame", error)) return false;
    if (frame < 1 || frame > frame_count(animation))
        return error_set(error, "frame %d is out of bounds: the animation has %d", frame,
                         frame_count(animation));
    double progress = fmod(animation->time / animation->frame_time, 1);
    animation->time = (frame - 1 + progress) * animation->frame_time;
    return true;
}

bool animation_set_time(Sprite *sprite, float time, Error *error) {
    if (!check_running(sprite, "current time", error)) return false;
    float total = animation_total_time(sprite);
    if (!(time >= 0 && time <= total))
        return error_set(error, "time %g is out of bounds: the animation lasts %g seconds", time, total);
    sprite->animation->time = fmodf(time, total);
    return true;
}

bool animation_set_frame_time(Sprite *sprite, float frame_time, Error *error) {
    Animation *animation = sprite->animation;
    if (!animation) return error_set(error, "the speed cannot be set on a sprite that was never animated");
    if (!check_frame_time(frame_time, error)) return false;
    animation->time = time_in_loop(animation) / animation->frame_time * frame_time;
    animation->frame_time = frame_time;
    return true;
}
