#include "fixture.h"

#include "base/containers.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const File *sprite(Files *files, const char *name) {
    return files_find_asset(files, ASSET_SPRITE, name, NULL);
}

TEST(names_ignore_case_and_slash_direction) {
    write_mod("Moth");
    test_write("Moth/SPRITES/Éte #1/Wing.PNG", "wing");
    Files *files = open_view("Moth", NULL);
    const char *spellings[] = {"éte #1/wing", "ÉTE #1\\WING.png", "/éte #1//./wing", "x/../e\u0301te #1/wing",
                               "/Mods/moth/sprites/éte #1/wing"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_ptr_equal(sprite(files, spellings[i]), sprite(files, "Éte #1/Wing"));
    assert_string_equal(sprite(files, spellings[0])->path, "/Mods/Moth/SPRITES/Éte #1/Wing.PNG");
    assert_string_equal(sprite(files, spellings[0])->short_path, "SPRITES/Éte #1/Wing.PNG");
    files_close(files);
}

TEST(folders_that_differ_only_in_case_are_merged) {
    write_mod("Moth");
    test_write("Moth/lua/encounters/Second.LUA", "");
    test_write("Moth/Lua/Encounters/@hidden.lua", "");
    test_write("Moth/Lua/Encounters/._main.lua", "");
    test_write("Moth/Lua/Encounters/deep.lua/inner.lua", "");
    Files *files = open_view("Moth", NULL);
    assert_names(files_encounters(files), "main,Second");
    assert_non_null(files_find_script(files, SCRIPT_ENCOUNTER, "@hidden", NULL));
    files_close(files);
}

TEST(assets_fall_back_to_the_defaults_but_scripts_do_not) {
    write_mod("Moth");
    test_write("Moth/Sprites/a.png", "mod");
    test_write("Default/Sprites/a.png", "default");
    test_write("Default/Sprites/b.png", "default");
    test_write("Default/Lua/Waves/w.lua", "");
    Files *files = open_view("Moth", NULL);
    assert_holds(files, sprite(files, "a"), "mod");
    assert_holds(files, sprite(files, "../../../Default/Sprites/a"), "default");
    assert_string_equal(sprite(files, "b")->short_path, "/Default/Sprites/b.png");
    assert_null(files_find_script(files, SCRIPT_WAVE, "w", NULL));
    files_close(files);
}

TEST(a_players_defaults_come_before_ours) {
    write_mod("Moth");
    test_write("Default/Sprites/a.png", "ours");
    test_write("Default/Sprites/b.png", "ours");
    test_write("cyf/Default/Sprites/a.png", "theirs");
    const char *given[] = {"cyf/Default", "cyf"};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        Files *files = files_open(&(FilesOptions){test_path("Moth"), .defaults = test_path("Default"),
                                                  .user_defaults = test_path(given[i])},
                                  NULL);
        assert_holds(files, sprite(files, "a"), "theirs");
        assert_holds(files, sprite(files, "b"), "ours");
        files_close(files);
    }
    Error error = {0};
    assert_null(
        files_open(&(FilesOptions){test_path("Moth"), .user_defaults = test_path("nowhere")}, &error));
    assert_contains(error.message, "nowhere");
}

TEST(a_view_needs_no_mod) {
    test_write("Default/Sprites/a.png", "ours");
    Files *files = files_open(&(FilesOptions){.defaults = test_path("Default")}, NULL);
    assert_holds(files, sprite(files, "a"), "ours");
    assert_names(files_encounters(files), "");
    files_close(files);
}

TEST(a_default_ogg_beats_the_mods_wav_except_in_unitale) {
    write_mod("Moth");
    test_write("Moth/Sounds/hit.wav", "mod wav");
    test_write("Default/Sounds/hit.ogg", "default ogg");
    test_write("Default/Sounds/Voices/v.wav", "voice");
    Files *files = open_view("Moth", NULL);
    assert_holds(files, files_find_asset(files, ASSET_SOUND, "hit", NULL), "default ogg");
    assert_holds(files, files_find_asset(files, ASSET_SOUND, "sounds/hit.WAV", NULL), "mod wav");
    assert_holds(files, files_find_asset(files, ASSET_VOICE, "Sounds/Voices/v", NULL), "voice");
    assert_holds(files, files_find_asset(files, ASSET_MUSIC, "../Sounds/hit", NULL), "default ogg");
    files_set_profile(files, PROFILE_UNITALE);
    assert_holds(files, files_find_asset(files, ASSET_SOUND, "hit", NULL), "mod wav");
    files_close(files);
}

TEST(require_tries_lua_then_libraries_then_our_own) {
    write_mod("Moth");
    test_write("Moth/Lua/both.lua", "top");
    test_write("Moth/Lua/Libraries/both.lua", "library");
    test_write("Moth/Lua/Libraries/a/lua.lua", "dotted");
    test_write("Moth/outer.lua", "outer");
    test_write("lualib/tween.lua", "tween");
    Files *files = open_view("Moth", NULL);
    assert_holds(files, files_find_module(files, "both", NULL), "top");
    assert_holds(files, files_find_module(files, "Libraries.both", NULL), "library");
    assert_holds(files, files_find_module(files, "a.lua", NULL), "dotted");
    assert_holds(files, files_find_module(files, "../outer", NULL), "outer");
    assert_string_equal(files_find_module(files, "understudy.tween", NULL)->short_path,
                        "understudy/tween.lua");
    assert_null(files_find_module(files, "understudy/../Moth/outer", NULL));
    files_close(files);
}

TEST(dofile_starts_from_the_root_or_else_from_lua) {
    write_mod("My Mod");
    test_write("My Mod/Lua/x.lua", "x");
    Files *files = open_view("My Mod", NULL);
    const char *paths[] = {"Mods/My Mod/Lua/x.lua", "\\Mods\\My Mod\\/Lua/x.lua", "x.lua", "../Lua/x.lua"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_holds(files, files_find_chunk(files, paths[i], NULL), "x");
    Error error = {0};
    assert_null(files_find_chunk(files, "x", &error));
    assert_contains(error.message, "the nearest name is \"x.lua\"");
    files_close(files);
}

TEST(a_missing_name_is_told_with_the_nearest) {
    write_mod("Moth");
    test_write("Moth/Lua/Waves/rain.lua", "");
    test_write("Moth/Lua/Libraries/anim.lua", "");
    test_write("Moth/Sprites/moth/idle.png", "");
    test_write("Moth/Sprites/moth/idle2.txt", "");
    test_write("Default/Sprites/bullet.png", "");
    Files *files = open_view("Moth", NULL);
    Error error = {0};
    assert_null(files_find_script(files, SCRIPT_WAVE, "rian", &error));
    assert_string_equal(
        error.message,
        "there is no wave \"rian\": looked for Lua/Waves/rian.lua; the nearest name is \"rain\"");
    assert_null(files_find_module(files, "anin", &error));
    assert_contains(error.message, "Lua/Libraries/anin.lua; the nearest name is \"anim\"");
    assert_null(files_find_asset(files, ASSET_SPRITE, "mohh/idle2", &error));
    assert_string_equal(error.message,
                        "Attempted to load /Mods/Moth/Sprites/mohh/idle2.png but neither the mod nor "
                        "the defaults have it; the nearest name is \"moth/idle\"");
    assert_null(files_find_asset(files, ASSET_SPRITE, "bulet.png", &error));
    assert_contains(error.message, "the nearest name is \"bullet\"");
    files_close(files);
}

TEST(no_path_leads_out_of_the_view) {
    write_mod("Mods/Moth");
    write_mod("Mods/Other");
    test_write("secret.txt", "secret");
    if (sees_links_to_files())
        assert_int_equal(symlink(test_path("secret.txt"), test_path("Mods/Moth/link.txt")), 0);
    assert_int_equal(symlink(test_path(""), test_path("Mods/Moth/up")), 0);
#ifndef _WIN32
    assert_int_equal(mkfifo(test_path("Mods/Moth/pipe"), 0600), 0);
#endif
    Files *files = open_view("Mods/Moth", NULL);
    const char *paths[] = {"../../secret.txt",
                           "..\\..\\secret.txt",
                           "../../../secret.txt",
                           test_path("secret.txt"),
                           "link.txt",
                           "up/secret.txt",
                           "pipe",
                           "../Other/Lua/Encounters/main.lua"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_null(files_find(files, paths[i]));
        assert_null(files_find_chunk(files, paths[i], &(Error){0}));
    }
    files_close(files);
}

TEST(a_folder_that_becomes_a_link_is_not_read) {
    write_mod("Moth");
    test_write("Moth/Data/a.txt", "plain");
    test_write("secrets/a.txt", "secret");
    Files *files = open_view("Moth", NULL);
    const File *file = files_find(files, "Data/a.txt");
    assert_int_equal(rename(test_path("Moth/Data"), test_path("moved")), 0);
    assert_int_equal(symlink(test_path("secrets"), test_path("Moth/Data")), 0);
    Buffer text = {0};
    assert_false(files_read(files, file, &text, &(Error){0}));
    buffer_free(&text);
    files_close(files);
}

TEST(a_file_that_becomes_a_link_is_not_read) {
    if (!sees_links_to_files()) skip();
    write_mod("Moth");
    test_write("Moth/a.txt", "plain");
    test_write("secret.txt", "secret");
    Files *files = open_view("Moth", NULL);
    const File *file = files_find(files, "a.txt");
    assert_int_equal(unlink(test_path("Moth/a.txt")), 0);
    assert_int_equal(symlink(test_path("secret.txt"), test_path("Moth/a.txt")), 0);
    Buffer text = {0};
    Error error = {0};
    assert_false(files_read(files, file, &text, &error));
    assert_string_equal(error.file, "a.txt");
    buffer_free(&text);
    files_close(files);
}

TEST(views_of_one_folder_are_independent) {
    write_mod("Moth");
    Files *first = open_view("Moth", NULL), *second = open_view("Moth", NULL);
    assert_path_holds(first, "Lua/Encounters/main.lua", "-- Moth");
    assert_path_holds(second, "Lua/Encounters/main.lua", "-- Moth");
    files_close(first);
    assert_path_holds(second, "Lua/Encounters/main.lua", "-- Moth");
    files_close(second);
}

TEST(the_listing_and_hash_are_the_same_for_a_folder_and_its_zip) {
    write_mod("Moth");
    test_write("Moth/b.txt", "b");
    test_write("Moth/.git/HEAD", "");
    write_zip("other.zip", "B.txt", "b", "Lua/Encounters/main.lua", "-- Moth", "Tests/a_test.lua", "", NULL);
    Files *folder = open_view("Moth", NULL), *zip = open_view("other.zip", NULL);
    const File **all = files_list_all(folder, FILES_MOD);
    assert_int_equal(arrlen(all), 2);
    assert_string_equal(all[1]->short_path, "Lua/Encounters/main.lua");
    uint64_t hash = files_hash(zip, FILES_MOD);
    assert_int_equal(files_hash(folder, FILES_MOD), hash);
    test_write("Moth/b.txt", "c");
    assert_int_not_equal(files_hash(folder, FILES_MOD), hash);
    arrfree(all);
    files_close(folder);
    files_close(zip);
}

TEST(the_stamp_changes_with_the_mod_but_not_with_an_editors_scratch_files) {
    write_mod("Moth");
    Files *files = open_view("Moth", NULL);
    uint64_t stamp = files_stamp(files);
    test_write("Moth/Lua/Encounters/.main.lua.swp", "");
    assert_int_equal(files_stamp(files), stamp);
    test_write("Moth/Lua/Encounters/main.lua", "-- edited, and longer");
    assert_int_not_equal(files_stamp(files), stamp);
    files_close(files);
}
