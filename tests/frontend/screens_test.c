// Gamepads and drops, which xdotool cannot imitate. Their events are put straight into the window's queue.
#include "frontend/picker/screens.h"

#include "base/containers.h"
#include "frontend/picker/picker.h"
#include "frontend/settings/bindings.h"
#include "frontend/settings/settings_screen.h"
#include "platform/os.h"
#include "platform/thread.h"
#include "platform/window_state.h"
#include "support/test.h"

enum { PAD_A, PAD_B, PAD_RIGHT_BUMPER = 5, PAD_START = 7, PATIENCE_SECONDS = 60 };

static void open_frontend(Frontend *frontend) {
    const FrontendOptions options = {.setup.start = start_state_from_seed(0)};
    if (!getenv("DISPLAY")) skip();
    setenv("XDG_CONFIG_HOME", test_path("config"), true);
    setenv("XDG_DATA_HOME", test_path("data"), true);
    setenv("ALSOFT_DRIVERS", "null", true);
    assert_true(frontend_open(frontend, &options, NULL));
}

static void send(Frontend *frontend, WindowEvent event) {
    arrput(frontend->display.window->controls.events, event);
}

static void press_button(Frontend *frontend, int button) {
    for (int joystick = 0; joystick <= 1; joystick++)
        send(frontend, (WindowEvent){.kind = WINDOW_KEY, .key = key_of_joystick_button(joystick, button)});
}

static void push_stick(Frontend *frontend, bool up, int times) {
    while (times-- > 0) send(frontend, (WindowEvent){.kind = WINDOW_KEY, .key = key_of_axis(1, up)});
}

TEST(a_gamepad_chooses_an_encounter) {
    Frontend frontend;
    open_frontend(&frontend);
    FoundMod mod = {.name = "Moth", .path = "Moth"};
    for (int i = 0; i < 20; i++) arrput(mod.encounters, mem_format("round %d", i));
    press_button(&frontend, PAD_RIGHT_BUMPER);
    push_stick(&frontend, false, 2);
    press_button(&frontend, PAD_A);
    assert_string_equal(encounter_screen_run(&frontend, &mod), "round 14");
    press_button(&frontend, PAD_B);
    assert_null(encounter_screen_run(&frontend, &mod));
    strings_free(mod.encounters);
    frontend_close(&frontend);
}

TEST(a_gamepad_rebinds_its_own_buttons) {
    Frontend frontend;
    open_frontend(&frontend);
    press_button(&frontend, PAD_A);
    press_button(&frontend, PAD_START);
    press_button(&frontend, PAD_B);
    controls_screen_run(&frontend.gui, &frontend.settings);
    frontend_close(&frontend);

    open_frontend(&frontend);
    char *keys = bindings_format(&frontend.settings.values.keys, BUTTON_CONFIRM);
    assert_string_equal(keys, "Z, Return, JoystickButton0, JoystickButton7");
    free(keys);
    frontend_close(&frontend);
}

// Confirm leaves only if the menu has opened. Otherwise the mod ends the battle, and says so.
static void leave_by_gamepad(Frontend *frontend) {
    test_write(
        "Moth/Lua/Encounters/only.lua",
        "enemies, enemypositions, nextwaves, encountertext, unescape = {}, {}, {}, '', true\n"
        "function Update() if Time.frameCount > 9 then SetRealGlobal('ran', true) State 'DONE' end end");
    Launch launch = {.setup = frontend->options.setup, .frames = ENDLESS};
    launch.setup.mod = test_path("Moth");
    start_state_set_encounter(&launch.setup.start, "only");
    push_stick(frontend, true, 1);
    press_button(frontend, PAD_A);
    assert_int_equal(frontend_play(frontend, &launch, "Moth"), EXIT_DONE);
    assert_false(value_as_flag(saves_global(frontend->saves, GLOBAL_REAL, "ran")));
    launch_free(&launch);
    frontend_close(frontend);
}

TEST(start_opens_the_pause_menu_and_a_gamepad_works_it) {
    Frontend frontend;
    open_frontend(&frontend);
    press_button(&frontend, PAD_START);
    leave_by_gamepad(&frontend);
}

TEST(minimising_the_window_opens_the_pause_menu) {
    Frontend frontend;
    open_frontend(&frontend);
    GLFWwindow *handle = frontend.display.window->handle;
    glfwSetWindowIconifyCallback(handle, NULL)(handle, true);
    leave_by_gamepad(&frontend);
}

typedef struct Closer {
    GLFWwindow *window;
    const char *awaited;
} Closer;

static void close_once_saved(void *self) {
    const Closer *closer = self;
    double end = os_monotonic_seconds() + PATIENCE_SECONDS;
    while (os_path_info(closer->awaited).kind == PATH_MISSING && os_monotonic_seconds() < end) os_sleep(0.01);
    glfwSetWindowShouldClose(closer->window, true);
    glfwPostEmptyEvent();
}

TEST(a_dropped_mod_plays) {
    test_write("download/docs/readme.txt", "");
    test_write("download/Moth/Lua/Encounters/only.lua", "SetAlMightyGlobal('played', true)");
    Frontend frontend;
    open_frontend(&frontend);
    send(&frontend, (WindowEvent){.kind = WINDOW_DROP, .text = mem_string(test_path("download"))});
    Closer closer = {frontend.display.window->handle, test_path("data/understudy/globals.json")};
    Thread *thread = thread_start(close_once_saved, &closer);
    picker_run(&frontend, NULL);
    thread_join(thread);
    assert_true(value_as_flag(saves_global(frontend.saves, GLOBAL_ALMIGHTY, "played")));
    frontend_close(&frontend);
}
