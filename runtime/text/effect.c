#include "text/effect.h"

#include <math.h>

#define RADIANS_PER_SECOND 7.0
#define RADIANS_PER_GLYPH (1 / 3.0)

// Twitches are `period` frames apart, give or take this share of it.
#define PAGE_TWITCH_SPREAD (1 / 3.0)
#define LETTER_TWITCH_SPREAD 0.8
enum { PAGE_TWITCH_PERIOD = 48, LETTER_TWITCH_PERIOD = 500, SHAKE_FRAMES = 2 };

static const struct {
    const char *name;
    float intensity;
} kinds[] = {
    [EFFECT_NONE] = {"none", 0},
    [EFFECT_ROTATE] = {"rotate", 1.5F},
    [EFFECT_SHAKE] = {"shake", 1},
    [EFFECT_TWITCH] = {"twitch", 2},
};

bool effect_kind_parse(Slice name, EffectKind *kind, Error *error) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!slice_is_ignoring_case(name, kinds[i].name)) continue;
        *kind = (EffectKind)i;
        return true;
    }
    return error_set(error,
                     "the text effect \"%.*s\" does not exist; there are none, rotate, shake and twitch",
                     name.length, name.start ? name.start : "");
}

// Only a rotation can have a negative intensity, which puts it half a turn ahead.
static float intensity_of(const TextEffect *effect) {
    bool given = effect->kind == EFFECT_ROTATE ? effect->intensity != 0 : effect->intensity > 0;
    return given ? effect->intensity : kinds[effect->kind].intensity;
}

// The same numbers always give the same generator, and any others an unrelated one.
static Random random_for(uint64_t seed, int64_t salt) {
    Random mixer = {seed + (uint64_t)salt};
    return (Random){random_bits(&mixer)};
}

static Vec2 toward(const TextEffect *effect, double angle) {
    return vec2_scale((Vec2){(float)-sin(angle), (float)cos(angle)}, intensity_of(effect));
}

static Vec2 in_random_direction(const TextEffect *effect, Random *random) {
    return toward(effect, 2 * PI * random_unit(random));
}

static Vec2 shake(const TextEffect *effect, int age, uint64_t seed, int glyph) {
    Random random =
        random_for(random_for(seed, glyph).state, effect->start.frames + age - age % SHAKE_FRAMES);
    return in_random_direction(effect, &random);
}

// The nth twitch comes near frame n * period. Each strays by half the spread, so the gaps stray by all of it.
static bool twitches(const TextEffect *effect, int age, int period, double spread, Random *random) {
    if (truncate_to_int(effect->step) > 0) period = truncate_to_int(effect->step);
    int64_t nth = (age + (int64_t)period / 2) / period;
    *random = random_for(random->state + (uint64_t)effect->start.frames, nth);
    double stray = (random_unit(random) - 0.5) * floor(period * spread);
    return nth > 0 && age == nth * period + (int64_t)stray;
}

Vec2 page_effect_offset(const TextEffect *effect, Moment now, uint64_t seed, int glyph, int count) {
    Moment age = moment_since(now, effect->start);
    Random random = {seed};
    switch (effect->kind) {
    case EFFECT_ROTATE:
        return toward(effect, age.seconds * RADIANS_PER_SECOND + glyph * (RADIANS_PER_GLYPH + effect->step));
    case EFFECT_SHAKE: return shake(effect, age.frames, seed, glyph);
    case EFFECT_TWITCH:
        if (!twitches(effect, age.frames, PAGE_TWITCH_PERIOD, PAGE_TWITCH_SPREAD, &random)) break;
        if (random_below(&random, count) == glyph) return in_random_direction(effect, &random);
        break;
    case EFFECT_NONE: break;
    }
    return (Vec2){0};
}

Vec2 letter_effect_offset(const TextEffect *effect, Moment now, uint64_t seed, int glyph) {
    if (effect->kind == EFFECT_NONE) return (Vec2){0};
    Moment age = moment_since(now, effect->start);
    if (effect->kind == EFFECT_ROTATE) return toward(effect, age.seconds * RADIANS_PER_SECOND + effect->step);
    if (effect->kind == EFFECT_SHAKE) return shake(effect, age.frames, ~seed, glyph);
    Random random = random_for(seed, glyph);
    bool is_due = twitches(effect, age.frames, LETTER_TWITCH_PERIOD, LETTER_TWITCH_SPREAD, &random);
    return is_due ? in_random_direction(effect, &random) : (Vec2){0};
}
