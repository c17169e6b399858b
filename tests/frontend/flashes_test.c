#include "frontend/play/flashes.h"

#include "frontend/display/canvas.h"
#include "support/test.h"

#include <math.h>

// How much of a picture of one colour, over that share of the screen, gets through.
static float show(Flashes *flashes, Color color, float share) {
    Canvas canvas = {0};
    canvas_begin(&canvas, SCREEN_WIDTH, SCREEN_HEIGHT);
    canvas_fill(&canvas, (Rect){0, 0, SCREEN_WIDTH * share, SCREEN_HEIGHT}, color);
    float shown = 1 - flashes_shade(flashes, &canvas.list);
    draw_list_free(&canvas.list);
    return shown;
}

TEST(a_strobe_stays_dim_whatever_its_colours) {
    const Color pairs[][2] = {{COLOR_BLACK, COLOR_WHITE},
                              {color_from_hex(0xFF0000), color_from_hex(0x0000FF)}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Flashes flashes = {0};
        float brightest = 0;
        for (int frame = 0; frame < 120; frame++) {
            float shown = show(&flashes, pairs[i][frame / 4 % 2], 1);
            if (frame / 4 % 2) brightest = fmaxf(brightest, shown);
        }
        assert_true(brightest < 0.15F);
        flashes_free(&flashes);
    }
}

TEST(a_lasting_brightness_comes_through_and_small_changes_are_untouched) {
    Flashes flashes = {0};
    assert_near(show(&flashes, COLOR_WHITE, 0.05F), 1);
    assert_true(show(&flashes, COLOR_WHITE, 1) < 0.15F);
    for (int frame = 0; frame < 90; frame++) show(&flashes, COLOR_WHITE, 1);
    assert_near(show(&flashes, COLOR_WHITE, 1), 1);
    flashes_free(&flashes);
}
