// Bytes are counted, never timed. The waves are those of the benchmarks' mod.
#include "footprint.h"
#include "support/test.h"

enum { FRAMES_IN_A_VOLLEY = 11 };

static Session *start_volleys(bool no_jit) {
    SessionSetup setup = {.mod = "bench/mod", .start = start_state_from_seed(0), .host.no_jit = no_jit};
    strcpy(setup.start.encounter, "stage");
    setup.start.invincible = true;
    Session *session = session_open(&setup, NULL);
    assert_non_null(session);
    session_start(session);
    assert_true(session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, "count = 20", NULL));
    assert_true(session_act(session, ACTION_LOOP, 0, "volley", NULL));
    return session;
}

static size_t footprint_after_volleys(Session *session, int volleys) {
    for (int frame = 0; frame < volleys * FRAMES_IN_A_VOLLEY; frame++) session_step(session, NULL);
    assert_false(session_is_over(session));
    return footprint_of_battle(session);
}

static void assert_flat_over_waves(bool no_jit, size_t slack) {
    Session *session = start_volleys(no_jit);
    size_t early = footprint_after_volleys(session, 100), late = footprint_after_volleys(session, 900);
    Buffer waves = {0};
    session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, "volleys", &waves);
    assert_in_range(strtol(buffer_text(&waves), NULL, 10), 1000, 1001);
    assert_in_range(late, 0, early + slack);
    buffer_free(&waves);
    session_close(session);
}

// Less than the smallest allocation, if each wave made one.
TEST(memory_is_flat_over_a_thousand_waves) {
    assert_flat_over_waves(true, 8 * 1024);
}

// Rare paths of the engine's own Lua go on being compiled for a long while.
TEST(the_compiled_code_of_a_thousand_waves_is_let_go) {
    assert_flat_over_waves(false, 256 * 1024);
}

static size_t heap_after_battles(int battles) {
    for (int battle = 0; battle < battles; battle++) {
        Session *session = start_volleys(false);
        footprint_after_volleys(session, 2);
        free(session_screenshot(session));
        session_close(session);
    }
    return footprint_of_heap();
}

// The first makes what libraries keep for good.
TEST(a_hundred_battles_leave_nothing_behind) {
    size_t early = heap_after_battles(1);
    assert_in_range(heap_after_battles(100), 0, early + 1024);
}
