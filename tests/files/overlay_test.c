#include "fixture.h"

#include "files/disk.h"
#include "files/open_file.h"
#include "platform/os.h"

// Ends one run of the program and starts another.
static Files *restart(Files *files, Saves **saves, const char *mod) {
    files_close(files);
    if (*saves) assert_true(saves_flush(*saves, NULL));
    saves_destroy(*saves);
    *saves = saves_create(test_path("data"));
    return open_view(mod, *saves);
}

static void finish(Files *files, Saves *saves) {
    files_close(files);
    saves_destroy(saves);
}

TEST(writes_are_saved_beside_the_mod_and_never_in_it) {
    write_mod("Moth");
    test_write("Moth/a.txt", "shipped");
    test_write("Moth/Old/b.txt", "b");
    test_write("Default/Sprites/d.png", "default");
    Saves *saves = NULL;
    Files *files = restart(NULL, &saves, "Moth");
    uint64_t stamp = files_stamp(files);
    mod_writes(files, "A.TXT", "edited");
    mod_writes(files, "/Default/Sprites/d.png", "repainted");
    assert_true(disk_move_folder(files, "old", "New", NULL));
    assert_true(disk_make_folder(files, "Old", NULL));

    files = restart(files, &saves, "Moth");
    assert_path_holds(files, "a.txt", "edited");
    assert_holds(files, files_find_asset(files, ASSET_SPRITE, "d", NULL), "repainted");
    assert_path_holds(files, "New/b.txt", "b");
    assert_path_holds(files, "Old/b.txt", NULL);
    assert_true(disk_folder_exists(files, "Old"));
    assert_int_equal(files_stamp(files), stamp);
    assert_int_equal(os_path_info(test_path("Default/Sprites/d.png")).size, strlen("default"));
    finish(files, saves);
}

TEST(files_follow_a_mod_that_is_moved_updated_zipped_or_renamed) {
    write_mod("Moth");
    write_mod("moved/MOTH");
    write_mod("Wasp");
    write_zip("download.zip", "Lua/Encounters/main.lua", "-- Moth", NULL);
    Saves *saves = NULL;
    Files *files = restart(NULL, &saves, "Moth");
    mod_writes(files, "save", "kept");
    const char *same_mod[] = {"moved/MOTH", "download.zip"};
    for (size_t i = 0; i < COUNT_OF(same_mod); i++) {
        files = restart(files, &saves, same_mod[i]);
        assert_path_holds(files, "save", "kept");
    }
    files = restart(files, &saves, "Wasp");
    assert_path_holds(files, "save", NULL);

    assert_true(saves_reset_mod(saves, "download", NULL));
    files = restart(files, &saves, "download.zip");
    assert_path_holds(files, "save", NULL);
    files = restart(files, &saves, "Moth");
    assert_path_holds(files, "save", "kept");
    finish(files, saves);
}

TEST(a_written_file_outlives_the_folder_that_an_update_took_away) {
    write_mod("Moth");
    write_mod("update/Moth");
    test_write("Moth/Saves/readme.txt", "");
    Saves *saves = NULL;
    Files *files = restart(NULL, &saves, "Moth");
    mod_writes(files, "Saves/one", "kept");
    files = restart(files, &saves, "update/Moth");
    assert_path_holds(files, "Saves/one", "kept");
    finish(files, saves);
}

TEST(a_write_past_the_limit_changes_nothing) {
    write_mod("Moth");
    Limits limits = limits_default();
    limits.most[LIMIT_SAVED_BYTES] = 1000;
    Files *files = files_open(&(FilesOptions){test_path("Moth"), .limits = &limits}, NULL);
    mod_writes(files, "a", "small");
    OpenFile file = {0};
    Error error = {0};
    char *large = mem_format("%1000s", "");
    assert_true(open_file(&file, files, "a", "w", NULL));
    assert_false(open_file_write(&file, value_string(large), true, &error));
    assert_true(error.is_limit);
    assert_path_holds(files, "a", "small");
    free(large);
    open_file_close(&file);
    files_close(files);
}

TEST(nothing_is_written_outside_the_mod_and_the_defaults) {
    write_mod("Moth");
    Files *files = open_view("Moth", NULL);
    const char *paths[] = {"../x", "../../x", "../../../x", "/Mods/Other/x", "/Mods/x", "", "Lua"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        OpenFile file = {0};
        Error error = {0};
        assert_false(open_file(&file, files, paths[i], "w", &error) &&
                     open_file_write(&file, value_string("x"), true, &error));
        assert_true(error_is_set(&error));
        open_file_close(&file);
        assert_false(disk_make_folder(files, paths[i], NULL));
    }
    disk_remove_folder(files, "..", true);
    disk_remove_folder(files, "", true);
    assert_false(disk_move_folder(files, "Lua", "../Lua", NULL));
    assert_false(disk_move_folder(files, "Lua", "Lua/Encounters/inner", NULL));
    assert_false(disk_folder_exists(files, "Lua/Encounters/inner"));
    assert_path_holds(files, "Lua/Encounters/main.lua", "-- Moth");
    files_close(files);
}
