// These need a display.
#include "render/presenter.h"

#include "platform/surface.h"
#include "render/atlas.h"
#include "render/gallery.h"
#include "render/opengl.h"
#include "render/screen.h"

static const Backend backends[] = {BACKEND_SOFTWARE, BACKEND_OPENGL};

static void need_display(void) {
    if (!getenv("DISPLAY")) skip();
    screen_keep_driver_loaded();
}

static Presenter *open_presenter(Backend backend, WindowOptions options) {
    need_display();
    Error error = {0};
    Presenter *presenter = presenter_open(&options, backend, &error);
    if (!presenter) fail_msg("%s", error.message);
    return presenter;
}

TEST(back_ends_have_names) {
    Backend backend;
    Error error = {0};
    assert_true(backend_from_name("software", &backend, &error));
    assert_int_equal(backend, BACKEND_SOFTWARE);
    assert_string_equal(backend_name(BACKEND_OPENGL), "opengl");
    assert_false(backend_from_name("vulkan", &backend, &error));
    assert_contains(error.message, "\"vulkan\"; use auto, opengl or software");
}

// The two round differently at each layer of tint and blending.
TEST(opengl_agrees_with_software) {
    enum { ROUNDING = 4 };
    Presenter *presenter = open_presenter(BACKEND_OPENGL, (WindowOptions){0});
    SoftwareRenderer *software = software_create();
    Sketch overlay = sketch_start(0, 0);
    sketch_add(&overlay, quad_of(gallery_noise(&overlay, 30, 30), 5, 5));
    for (const TestPicture *picture = gallery; picture->name; picture++) {
        Sketch sketch = gallery_sketch(picture);
        presenter_show(presenter, &sketch.list, &overlay.list);
        const Frame *wanted = software_draw(software, &sketch.list, &overlay.list);
        int differences = frame_differences(presenter_capture(presenter), wanted, ROUNDING);
        if (differences > 0) fail_msg("%s: %d pixels differ", picture->name, differences);
        sketch_free(&sketch);
    }
    sketch_free(&overlay);
    software_destroy(software);
    presenter_close(presenter);
}

static void read_window(Window *window, Frame *frame) {
    int x, y;
    window_position(window, &x, &y);
    Size size = window_viewport(window).window;
    screen_read(frame, x, window_monitor_size(window).height - y - size.height, size.width, size.height);
}

static bool window_shows(Window *window, const Frame *picture) {
    Viewport view = window_viewport(window);
    Frame seen = {0};
    read_window(window, &seen);
    int wrong = 0;
    for (int y = -view.top; y < seen.height - view.top; y++) {
        for (int x = -view.left; x < seen.width - view.left; x++) {
            Pixel wanted = PIXEL_BLACK;
            if (x >= 0 && y >= 0 && x < view.width && y < view.height)
                wanted = frame_pixel(picture, viewport_source(x, view.width, picture->width),
                                     viewport_source(y, view.height, picture->height));
            wrong += frame_pixel(&seen, view.left + x, view.top + y) != wanted;
        }
    }
    frame_free(&seen);
    return wrong == 0;
}

// The server may take a moment to resize a window or to show a swapped buffer.
static void assert_comes_to_show(Presenter *presenter, const DrawList *list) {
    for (int tries = 0; tries < 50; tries++) {
        presenter_show(presenter, list, NULL);
        if (window_shows(presenter_window(presenter), presenter_capture(presenter))) return;
        window_wait(presenter_window(presenter), 0.02);
    }
    fail_msg("the %s window does not show its picture", backend_name(presenter_backend(presenter)));
}

TEST(the_window_shows_the_picture_plain_zoomed_and_between_bars) {
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        Presenter *presenter = open_presenter(backends[i], (WindowOptions){0});
        Window *window = presenter_window(presenter);
        Sketch sketch = gallery_sketch(&gallery[0]);
        assert_comes_to_show(presenter, &sketch.list);
        assert_int_equal(window_viewport(window).window.width, sketch.list.width);

        window_set_zoom(window, 2);
        assert_comes_to_show(presenter, &sketch.list);
        assert_int_equal(window_viewport(window).width, 2 * sketch.list.width);

        window_set_fullscreen(window, true);
        assert_comes_to_show(presenter, &sketch.list);
        assert_int_equal(window_viewport(window).window.width, window_monitor_size(window).width);
        assert_true(window_viewport(window).left > 0);
        sketch_free(&sketch);
        presenter_close(presenter);
    }
}

TEST(pixels_reach_the_window_through_old_opengl_too) {
    need_display();
    Window *window = window_create(&(WindowOptions){.zoom = 2}, SURFACE_PIXELS_VIA_OPENGL, NULL);
    assert_non_null(window);
    SoftwareRenderer *software = software_create();
    Sketch sketch = gallery_sketch(&gallery[0]);
    const Frame *frame = software_draw(software, &sketch.list, NULL);
    window_set_picture_size(window, (Size){frame->width, frame->height});
    window_show(window);
    for (int tries = 0; tries < 50 && !window_shows(window, frame); tries++) {
        surface_show_pixels(window, frame->pixels);
        window_wait(window, 0.02);
    }
    assert_true(window_shows(window, frame));
    sketch_free(&sketch);
    software_destroy(software);
    window_destroy(window);
}

TEST(only_a_changed_picture_is_drawn) {
    Presenter *presenter = open_presenter(BACKEND_SOFTWARE, (WindowOptions){0});
    Sketch sketch = sketch_start(SCREEN_WIDTH, SCREEN_HEIGHT);
    Image *image = sketch_image(&sketch, "R");
    sketch_add(&sketch, quad_of(image, 0, 0));
    assert_true(presenter_show(presenter, &sketch.list, NULL));
    presenter_show(presenter, &sketch.list, NULL); // appearing may have called for the picture again
    assert_false(presenter_show(presenter, &sketch.list, NULL));

    sketch.list.items[0].quad.origin.x++;
    assert_true(presenter_show(presenter, &sketch.list, NULL));
    image->bitmap->id++; // as when the next battle's bitmap has the same address
    assert_true(presenter_show(presenter, &sketch.list, NULL));
    assert_true(presenter_show(presenter, &sketch.list, &sketch.list));
    sketch_free(&sketch);
    presenter_close(presenter);
}

TEST(emulated_opengl_is_passed_over) {
    Presenter *presenter = open_presenter(BACKEND_OPENGL, (WindowOptions){0});
    Backend wanted = opengl_is_emulated() ? BACKEND_SOFTWARE : BACKEND_OPENGL;
    presenter_close(presenter);
    presenter = open_presenter(BACKEND_AUTO, (WindowOptions){0});
    assert_int_equal(presenter_backend(presenter), wanted);
    presenter_close(presenter);
}

TEST(textures_stay_within_their_budget_as_battles_come_and_go) {
    Presenter *presenter = open_presenter(BACKEND_OPENGL, (WindowOptions){0});
    Atlas *atlas = atlas_create(PLAN_LARGEST_SIDE);
    Sketch sketch = sketch_start(0, 0);
    Bitmap *kept = gallery_noise(&sketch, 600, 600)->bitmap;
    Bitmap *small = gallery_noise(&sketch, 400, 400)->bitmap;
    Bitmap *large = gallery_noise(&sketch, 900, 900)->bitmap;
    GLuint kept_texture = atlas_place(atlas, kept).texture;
    for (int battle = 0; battle < 40; battle++) {
        atlas_start_picture(atlas);
        small->id++;
        large->id++;
        assert_int_not_equal(atlas_place(atlas, small).texture, atlas_place(atlas, large).texture);
        assert_int_equal(atlas_place(atlas, kept).texture, kept_texture);
        assert_true(atlas_texel_count(atlas) <= ATLAS_BUDGET_TEXELS);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
    atlas_destroy(atlas);
    sketch_free(&sketch);
    presenter_close(presenter);
}
