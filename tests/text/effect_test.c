#include "support/test.h"

#include "text/effect.h"

#include <math.h>

enum { SEED = 5, GLYPHS = 6 };

static Moment at_frame(int frame) {
    return (Moment){frame, frame / 60.0};
}

static float length(Vec2 v) {
    return hypotf(v.x, v.y);
}

TEST(rotation_turns_at_seven_radians_a_second_and_leads_by_glyph) {
    TextEffect effect = {.kind = EFFECT_ROTATE, .step = 0.5F, .start = at_frame(30)};
    Vec2 offset = page_effect_offset(&effect, at_frame(90), SEED, 3, GLYPHS);
    assert_near(offset.x, -1.5 * sin(7 + 1 + 1.5));
    assert_near(offset.y, 1.5 * cos(7 + 1 + 1.5));
    effect.intensity = 4;
    assert_near(letter_effect_offset(&effect, at_frame(90), SEED, 3).y, 4 * cos(7 + 0.5));
}

TEST(a_shake_changes_direction_every_second_frame) {
    TextEffect effect = {.kind = EFFECT_SHAKE, .intensity = 3};
    Vec2 first = page_effect_offset(&effect, at_frame(2), SEED, 0, GLYPHS);
    assert_near(length(first), 3);
    assert_near(length(vec2_sub(first, page_effect_offset(&effect, at_frame(3), SEED, 0, GLYPHS))), 0);
    assert_true(length(vec2_sub(first, page_effect_offset(&effect, at_frame(4), SEED, 0, GLYPHS))) > 0);
    assert_true(length(vec2_sub(first, page_effect_offset(&effect, at_frame(2), SEED, 1, GLYPHS))) > 0);
}

static float page_movement(const TextEffect *effect, int frame) {
    float total = 0;
    for (int i = 0; i < GLYPHS; i++)
        total += length(page_effect_offset(effect, at_frame(frame), SEED, i, GLYPHS));
    return total;
}

static float letter_movement(const TextEffect *effect, int frame) {
    return length(letter_effect_offset(effect, at_frame(frame), SEED, 0));
}

static void assert_twitches(float (*movement)(const TextEffect *, int), float step, int least, int most) {
    TextEffect effect = {.kind = EFFECT_TWITCH, .step = step};
    int last = 0, frames = 100 * most;
    for (int frame = 0; frame < frames; frame++) {
        if (movement(&effect, frame) == 0) continue;
        assert_near(movement(&effect, frame), 2);
        assert_in_range(frame - last, least, most);
        last = frame;
    }
    assert_in_range(frames - last, 0, most);
}

TEST(one_glyph_twitches_for_one_frame_at_uneven_intervals) {
    assert_twitches(page_movement, 0, 32, 64);
    assert_twitches(page_movement, 9, 6, 12);
    assert_twitches(letter_movement, 0, 100, 900);
    assert_twitches(letter_movement, 10, 2, 18);
}
