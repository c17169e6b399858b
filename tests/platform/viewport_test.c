#include "platform/viewport.h"

#include "support/test.h"

static void assert_fits(Size window, Scaling scaling, int left, int top, int width, int height) {
    Viewport view = viewport_fit((Size){640, 480}, window, scaling);
    assert_int_equal(view.left, left);
    assert_int_equal(view.top, top);
    assert_int_equal(view.width, width);
    assert_int_equal(view.height, height);
}

TEST(integer_scaling_takes_the_largest_whole_multiple) {
    assert_fits((Size){1920, 1080}, SCALING_INTEGER, 320, 60, 1280, 960);
    assert_fits((Size){640, 480}, SCALING_INTEGER, 0, 0, 640, 480);
}

TEST(fitted_scaling_fills_one_axis) {
    assert_fits((Size){1920, 1080}, SCALING_FIT, 240, 0, 1440, 1080);
    assert_fits((Size){800, 1000}, SCALING_FIT, 0, 200, 800, 600);
}

TEST(a_small_window_still_shows_the_whole_picture) {
    assert_fits((Size){320, 300}, SCALING_INTEGER, 0, 30, 320, 240);
    assert_fits((Size){0, 0}, SCALING_FIT, 0, 0, 1, 1);
}
