#include "frontend/play/saved_place.h"

#include "base/json.h"
#include "files/saves.h"
#include "support/test.h"

#define SAMPLE "tests/samples/saved-place-version-1"

// The sample's fight set `turns` to 1 by itself, so its replay must begin without that.
TEST(version_1_of_a_saved_place_is_read_and_joined_by_what_was_saved_since) {
    assert_int_equal(saved_place_turn(SAMPLE, "MOTH", "only"), 2);
    assert_int_equal(saved_place_turn(SAMPLE, "Moth", "other"), 0);

    test_write("Moth/Lua/Encounters/only.lua", "");
    SessionSetup setup = {
        .mod = test_path("Moth"), .saves = saves_create(NULL), .start = start_state_from_seed(0)};
    start_state_set_encounter(&setup.start, "only");
    saves_set_global(setup.saves, GLOBAL_ALMIGHTY, "turns", value_number(1), &setup.start.limits, NULL);
    saves_set_global(setup.saves, GLOBAL_ALMIGHTY, "later", value_number(7), &setup.start.limits, NULL);
    Replay replay = {0};
    assert_true(saved_place_load(SAMPLE, &setup, &replay, NULL));
    assert_int_equal(replay.frames, 6);
    assert_null(field(field(replay.saves, "almighty"), "turns"));
    assert_int_equal(field_number(field(replay.saves, "almighty"), "later"), 7);
    replay_free(&replay);
    saves_destroy(setup.saves);
}
