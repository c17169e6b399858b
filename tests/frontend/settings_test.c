#include "frontend/settings/settings.h"

#include "frontend/settings/bindings.h"
#include "frontend/settings/selections.h"
#include "platform/os.h"
#include "support/test.h"

static void copy_sample(const char *sample, const char *name) {
    Buffer text = {0};
    assert_true(os_read_file(sample, &text, NULL));
    test_write(name, text.data);
    buffer_free(&text);
}

static Settings load(Error *error) {
    SettingsFile file;
    Settings settings;
    error_clear(error);
    assert_true(settings_load(&file, test_path("config"), &settings, error) != error_is_set(error));
    settings_close(&file);
    return settings;
}

static void assert_keys(const UserKeys *keys, Button button, const char *wanted) {
    char *text = bindings_format(keys, button);
    assert_string_equal(text, wanted);
    free(text);
}

TEST(version_1_of_the_settings_is_read) {
    copy_sample("tests/samples/settings-version-1.json", "config/settings.json");
    Error error;
    Settings settings = load(&error);
    assert_string_equal(error.message, "");
    assert_true(settings.fullscreen && settings.reduces_shake);
    assert_int_equal(settings.volume, 70);
    assert_int_equal(settings.zoom, 2);
    assert_int_equal(settings.scaling, SCALING_FIT);
    assert_keys(&settings.keys, BUTTON_CONFIRM, "Space, Return, JoystickButton1");
    assert_keys(&settings.keys, BUTTON_UP, "I, Vertical1 +");
    assert_keys(&settings.keys, BUTTON_DOWN, "S, DownArrow, Vertical1 -");
}

TEST(version_1_of_the_choices_is_read) {
    copy_sample("tests/samples/choices-version-1.json", "data/choices.json");
    Selections selections;
    Profile profile;
    assert_true(selections_load(&selections, test_path("data"), NULL));
    assert_string_equal(selections_last_path(&selections), "/mods/Moth.zip");
    assert_string_equal(selections_encounter(&selections, "MOTH"), "rematch");
    assert_false(selections_profile(&selections, "Wasp", &profile));
    assert_true(selections_profile(&selections, "Moth", &profile));
    assert_int_equal(profile, PROFILE_UNITALE);
    selections_close(&selections);
}

TEST(each_bad_setting_is_named_and_the_rest_are_used) {
    test_write("config/settings.json",
               "{\"version\": 1, \"values\": {\"volume\": 1e99, \"zom\": 2, \"up\": \"Uparow\","
               "\"menu\": \"Escape\", \"left\": \"\", \"Scaling\": \"FIT\", \"down\": \"k,space\"}}");
    Error error;
    Settings settings = load(&error);
    assert_contains(error.message, "config/settings.json");
    assert_contains(error.message, "\"volume\": it must be a whole number from 0 to 100");
    assert_contains(error.message, "the nearest name is \"zoom\"");
    assert_contains(error.message, "the nearest name is \"UpArrow\"");
    assert_contains(error.message, "\"menu\": Escape is one of Understudy's own keys");
    assert_contains(error.message, "\"left\": it must name a key");
    assert_int_equal(settings.volume, FULL_VOLUME);
    assert_int_equal(settings.scaling, SCALING_FIT);
    assert_keys(&settings.keys, BUTTON_UP, "W, UpArrow, Vertical1 +");
    assert_keys(&settings.keys, BUTTON_DOWN, "K, Space");
}

TEST(a_null_or_a_list_costs_that_setting_alone) {
    test_write("config/settings.json", "{\"version\": 1, \"values\": {\"volume\": null, \"zoom\": {}, "
                                       "\"up\": [\"I\"], \"down\": \"K\"}}");
    SettingsFile file;
    Settings settings;
    Error error;
    assert_false(settings_load(&file, test_path("config"), &settings, &error));
    assert_contains(error.message, "\"volume\": it must be a whole number");
    assert_contains(error.message, "\"up\": it must be text");
    assert_int_equal(settings.volume, FULL_VOLUME);
    settings.volume = 30;
    assert_true(settings_save(&file, &settings, NULL));
    settings_close(&file);
    settings = load(&error);
    assert_int_equal(settings.volume, 30);
    assert_keys(&settings.keys, BUTTON_DOWN, "K");
}

TEST(a_null_costs_that_choice_alone) {
    test_write("data/choices.json",
               "{\"version\": 1, \"values\": {\"last\": null, \"encounter/Moth\": \"rematch\"}}");
    Selections selections;
    assert_true(selections_load(&selections, test_path("data"), NULL));
    assert_null(selections_last_path(&selections));
    assert_string_equal(selections_encounter(&selections, "Moth"), "rematch");
    selections_close(&selections);
}

TEST(damaged_settings_are_named_and_set_aside) {
    test_write("config/settings.json", "{\"version\": 1,\n\"values\": {\"volume\": 3");
    Error error;
    assert_int_equal(load(&error).volume, FULL_VOLUME);
    assert_contains(error.message, "settings.json is damaged (line 2");
    assert_int_equal(os_path_info(test_path("config/settings.json.damaged")).kind, PATH_FILE);
    load(&error);
    assert_string_equal(error.message, "");
}

TEST(two_running_copies_keep_each_others_settings) {
    SettingsFile first, second;
    Settings one, two;
    assert_true(settings_load(&first, test_path("config"), &one, NULL));
    assert_true(settings_load(&second, test_path("config"), &two, NULL));
    one.volume = 30;
    assert_true(bindings_toggle(&two.keys, BUTTON_MENU, KEY_TAB, NULL));
    assert_true(settings_save(&first, &one, NULL));
    assert_true(settings_save(&second, &two, NULL));
    settings_close(&first);
    settings_close(&second);
    Error error;
    Settings both = load(&error);
    assert_int_equal(both.volume, 30);
    assert_memory_equal(&both.keys, &two.keys, sizeof both.keys);
}

TEST(a_key_moves_between_buttons_but_leaves_none_without) {
    UserKeys keys = default_user_keys;
    Error error;
    assert_true(bindings_toggle(&keys, BUTTON_CANCEL, 'z', NULL));
    assert_true(bindings_toggle(&keys, BUTTON_CANCEL, 'x', NULL));
    assert_false(bindings_toggle(&keys, BUTTON_CANCEL, KEY_RETURN, &error));
    assert_string_equal(error.message, "Enter is the only key for Confirm");
    assert_keys(&keys, BUTTON_CONFIRM, "Return");
    assert_keys(&keys, BUTTON_CANCEL, "LeftShift, RightShift, Z");
}

TEST(a_key_refused_by_a_full_button_stays_where_it_was) {
    UserKeys keys = default_user_keys;
    assert_true(bindings_parse(&keys, BUTTON_MENU, "E,F,G,H,I,J,K,L", NULL));
    assert_false(bindings_toggle(&keys, BUTTON_MENU, 'z', NULL));
    assert_keys(&keys, BUTTON_CONFIRM, "Z, Return");
}
