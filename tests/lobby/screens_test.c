// Gamepads and drops, which xdotool cannot imitate. Their events are put straight into the window's queue.
#include "app/picker/screens.h"

#include "app/picker/picker.h"
#include "app/settings/bindings.h"
#include "base/containers.h"
#include "platform/os.h"
#include "platform/thread.h"
#include "platform/window_state.h"
#include "support/test.h"

enum { PAD_A, PAD_B, PAD_RIGHT_BUMPER = 5, PAD_START = 7, PATIENCE_SECONDS = 60 };

static void open_lobby(Lobby *lobby) {
    static const Arguments no_arguments = {0};
    if (!getenv("DISPLAY")) skip();
    setenv("XDG_CONFIG_HOME", test_path("config"), true);
    setenv("XDG_DATA_HOME", test_path("data"), true);
    setenv("ALSOFT_DRIVERS", "null", true);
    assert_true(lobby_open(lobby, &no_arguments, NULL));
}

static void send(Lobby *lobby, WindowEvent event) {
    arrput(lobby->stage.window->controls.events, event);
}

static void press_button(Lobby *lobby, int button) {
    for (int joystick = 0; joystick <= 1; joystick++)
        send(lobby, (WindowEvent){.kind = WINDOW_KEY, .key = key_of_joystick_button(joystick, button)});
}

static void push_stick(Lobby *lobby, bool up, int times) {
    while (times-- > 0) send(lobby, (WindowEvent){.kind = WINDOW_KEY, .key = key_of_axis(1, up)});
}

TEST(a_gamepad_chooses_an_encounter) {
    Lobby lobby;
    open_lobby(&lobby);
    FoundMod mod = {.name = "Moth", .path = "Moth"};
    for (int i = 0; i < 20; i++) arrput(mod.encounters, mem_format("round %d", i));
    press_button(&lobby, PAD_RIGHT_BUMPER);
    push_stick(&lobby, false, 2);
    press_button(&lobby, PAD_A);
    assert_string_equal(encounter_screen_run(&lobby, &mod), "round 14");
    press_button(&lobby, PAD_B);
    assert_null(encounter_screen_run(&lobby, &mod));
    strings_free(mod.encounters);
    lobby_close(&lobby);
}

TEST(a_gamepad_rebinds_its_own_buttons) {
    Lobby lobby;
    open_lobby(&lobby);
    push_stick(&lobby, false, 5);
    press_button(&lobby, PAD_A);
    press_button(&lobby, PAD_START);
    press_button(&lobby, PAD_B);
    settings_screen_run(&lobby.gui);
    lobby_close(&lobby);

    open_lobby(&lobby);
    char *keys = bindings_format(&lobby.stage.settings.keys, BUTTON_CONFIRM);
    assert_string_equal(keys, "Z, Return, JoystickButton0, JoystickButton7");
    free(keys);
    lobby_close(&lobby);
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
    Lobby lobby;
    open_lobby(&lobby);
    send(&lobby, (WindowEvent){.kind = WINDOW_DROP, .text = mem_string(test_path("download"))});
    Closer closer = {lobby.stage.window->handle, test_path("data/understudy/globals.json")};
    Thread *thread = thread_start(close_once_saved, &closer);
    picker_run(&lobby, NULL);
    thread_join(thread);
    assert_true(value_as_flag(saves_global(lobby.saves, GLOBAL_ALMIGHTY, "played")));
    lobby_close(&lobby);
}
