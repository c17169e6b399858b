// A real window, driven by xdotool.
#include "platform/window.h"

#include "base/geometry.h"
#include "platform/os.h"
#include "platform/window_state.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define TITLE "understudy-window-test"

// Runs commands on our window, which is %1 among them. Returns the first line of output, until the next call.
static const char *xdotool(const char *commands) {
    static char line[512];
    char *command = mem_format("xdotool search --name '^" TITLE "' %s", commands);
    FILE *pipe = popen(command, "r");
    free(command);
    if (!fgets(line, sizeof line, pipe)) line[0] = '\0';
    assert_int_equal(pclose(pipe), 0);
    return line;
}

static Window *open_window(Size picture, int zoom) {
    if (!getenv("DISPLAY")) skip();
    Window *window = window_create(&(WindowOptions){.title = TITLE, .zoom = zoom}, SURFACE_PIXELS, NULL);
    assert_non_null(window);
    window_set_picture_size(window, picture);
    window_show(window);
    xdotool("windowfocus --sync");
    return window;
}

static Window *open_usual_window(void) {
    return open_window((Size){SCREEN_WIDTH, SCREEN_HEIGHT}, 1);
}

static WindowEvent await_event(Window *window) {
    WindowEvent event;
    for (double end = os_monotonic_seconds() + 5; os_monotonic_seconds() < end; window_wait(window, 0.05))
        if (window_next_event(window, &event)) return event;
    fail_msg("no event came");
    return (WindowEvent){0};
}

// Takes in everything that was sent before it.
static void catch_up(Window *window) {
    xdotool("windowfocus --sync key --clearmodifiers --window 0 Pause");
    while (await_event(window).key != KEY_PAUSE) {
    }
}

#ifndef _WIN32 // which always has a display
TEST(no_display_is_a_clear_error) {
    char *display = mem_string(getenv("DISPLAY") ? getenv("DISPLAY") : "");
    unsetenv("DISPLAY");
    Error error = {0};
    Window *window = window_create(&(WindowOptions){0}, SURFACE_PIXELS, &error);
    if (*display) setenv("DISPLAY", display, true);
    free(display);
    assert_null(window);
    assert_contains(error.message, "there is no display");
}
#endif

TEST(keys_come_as_events_text_and_frame_input) {
    Window *window = open_usual_window();
    xdotool("key --window 0 shift+z");
    assert_int_equal(await_event(window).key, KEY_LEFT_SHIFT);
    WindowEvent event = await_event(window);
    assert_int_equal(event.key, 'z');
    assert_int_equal(event.modifiers, MODIFIER_SHIFT);
    assert_string_equal(await_event(window).text, "Z");
    assert_true(window_has_focus(window));

    catch_up(window);
    FrameInput first = window_take_input(window), second = window_take_input(window);
    assert_true(key_set_has(&first.down, 'z'));
    assert_false(key_set_has(&second.down, 'z'));
    window_destroy(window);
}

TEST(a_held_key_repeats_and_can_be_swallowed) {
    Window *window = open_usual_window();
    xdotool("keydown --window 0 Left");
    bool repeats[] = {await_event(window).is_repeat, await_event(window).is_repeat};
    window_take_input(window);
    FrameInput held = window_take_input(window);
    window_swallow_key(window, KEY_LEFT_ARROW);
    FrameInput swallowed = window_take_input(window);
    xdotool("keyup --window 0 Left");

    assert_true(!repeats[0] && repeats[1]);
    assert_true(key_set_has(&held.down, KEY_LEFT_ARROW));
    assert_false(key_set_has(&swallowed.down, KEY_LEFT_ARROW));
    window_destroy(window);
}

TEST(the_mouse_is_in_screen_space_through_zoom_and_bars) {
    Window *window = open_window((Size){200, 100}, 2);
    xdotool(
        "windowsize --sync %1 500 220 mousemove --window %1 51 209 click --window 0 3 click --window 0 4");
    catch_up(window);
    // That is the picture's bottom-left pixel, and the picture is the middle of screen space.
    FrameInput input = window_take_input(window);
    assert_int_equal(input.mouse_x, SCREEN_WIDTH / 2 - 100);
    assert_int_equal(input.mouse_y, SCREEN_HEIGHT / 2 - 50);
    assert_int_equal(input.window_x, 25);
    assert_int_equal(input.window_y, 5);
    assert_true(input.mouse_in_window && key_set_has(&input.down, KEY_MOUSE_0 + 1));
    assert_int_equal(input.scroll, SCROLL_NOTCH);

    xdotool("mousemove --window %1 510 10");
    os_sleep(0.15); // for a tenth of a second, Wine repeats the last place that it saw
    input = window_take_input(window);
    assert_false(input.mouse_in_window);
    assert_int_equal(input.scroll, 0);
    window_destroy(window);
}

static void let_mouse_rest(Window *window) {
    catch_up(window);
    window_take_input(window);
    os_sleep(1.1);
    window_take_input(window);
}

TEST(a_mouse_that_has_rested_is_followed_at_once_in_the_window_and_soon_outside_it) {
    Window *window = open_usual_window();
    xdotool("mousemove --window %1 10 10");
    let_mouse_rest(window);
    xdotool("mousemove --window %1 30 10");
    catch_up(window);
    assert_int_equal(window_take_input(window).mouse_x, 30);

    xdotool("mousemove --window %1 700 10");
    let_mouse_rest(window);
    xdotool("mousemove --window %1 720 10");
    os_sleep(0.25);
    assert_int_equal(window_take_input(window).mouse_x, 720);
    window_destroy(window);
}

TEST(a_title_is_made_safe_and_short) {
    Window *window = open_usual_window();
    window_set_title(window, TITLE "\x1b[31m\n\xff");
    catch_up(window); // Wine sends the title only then
    assert_string_equal(xdotool("getwindowname"), TITLE "\\x1B[31m \xEF\xBF\xBD\n");

    char *long_title = mem_format(TITLE "%01000d", 0);
    window_set_title(window, long_title);
    free(long_title);
    catch_up(window);
    assert_in_range(strlen(xdotool("getwindowname")), 100, 210);
    window_destroy(window);
}

TEST(the_window_moves_with_y_up_but_not_out_of_sight) {
    Window *window = open_window((Size){200, 100}, 1);
    int x, y;
    window_move_to(window, 30, 40);
    window_position(window, &x, &y);
    assert_int_equal(x, 30);
    assert_int_equal(y, 40);

    window_move_to(window, INT32_MAX, INT32_MIN);
    window_position(window, &x, &y);
    assert_true(x < window_monitor_size(window).width && y > -100);
    window_destroy(window);
}

TEST(a_window_that_grows_stays_on_the_monitor) {
    Window *window = open_window((Size){200, 100}, 1);
    int x, y, monitor_width = window_monitor_size(window).width;
    window_move_to(window, monitor_width - 200, 0);
    window_set_zoom(window, 2);
    window_position(window, &x, &y);
    assert_int_equal(x, monitor_width - 400);
    assert_int_equal(y, 0);
    window_destroy(window);
}

// xdotool cannot drag a file, so this calls GLFW's callback itself.
TEST(dropped_files_queue_up_and_the_oldest_give_way) {
    Window *window = open_usual_window();
    GLFWdropfun drop = glfwSetDropCallback(window->handle, NULL);
    drop(window->handle, 2, (const char *[]){"/mods/a.zip", "/mods/b"});
    WindowEvent event = await_event(window);
    assert_int_equal(event.kind, WINDOW_DROP);
    assert_string_equal(event.text, "/mods/a.zip");

    for (int i = 0; i < 1000; i++) drop(window->handle, 1, (const char *[]){"/mods/c"});
    assert_string_equal(await_event(window).text, "/mods/c");
    window_destroy(window);
}

TEST(the_clipboard_keeps_text) {
    Window *window = open_usual_window();
    window_set_clipboard(window, "naïve");
    assert_string_equal(window_clipboard(window), "naïve");
    window_destroy(window);
}

TEST(waiting_sleeps_when_nothing_happens) {
    Window *window = open_usual_window();
    int wakings = 0;
    for (double end = os_monotonic_seconds() + 0.1; os_monotonic_seconds() < end; wakings++)
        window_wait(window, 0.05);
    assert_in_range(wakings, 1, 20);
    window_destroy(window);
}
