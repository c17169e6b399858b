#include "fixture.h"

#include "base/containers.h"
#include "files/mods.h"

#include <unistd.h>

static char **names_of(const ModList *list) {
    char **names = NULL;
    FOR_EACH (mod, list->mods) arrput(names, mem_string(mod->name));
    return names;
}

TEST(a_wrapped_mod_is_found_if_it_is_the_only_one) {
    write_mod("repo/Assets/Mods/Moth");
    write_mod("repo/Assets/Mods/@Title");
    Files *files = open_view("repo/", NULL);
    assert_string_equal(files_mod_name(files), "Moth");
    files_close(files);

    write_mod("repo/Assets/Mods/Wasp");
    Error error = {0};
    assert_int_equal(mod_locate(test_path("repo"), NULL, &error), MOD_ABSENT);
    assert_contains(error.message, "holds 2 mods");
    assert_contains(error.message, "repo/Assets/Mods/Wasp");
}

TEST(a_dot_takes_the_name_of_its_folder) {
    write_mod("Moth");
    Files *files = open_view("Moth/Lua/..", NULL);
    assert_string_equal(files_mod_name(files), "Moth");
    files_close(files);
}

TEST(what_is_not_a_mod_says_why) {
    test_write("empty/Lua/Encounters/notes.txt", "");
    static const char *const cases[][2] = {
        {"nowhere", "there is no folder or archive at"},
        {"empty", "its Lua/Encounters holds no .lua file"},
        {"empty/Lua", "a mod is a folder with Lua/Encounters/NAME.lua"},
        {"empty/Lua/Encounters/notes.txt", "give the mod's folder"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        assert_int_equal(mod_locate(test_path(cases[i][0]), NULL, &error), MOD_ABSENT);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(an_install_lists_its_mods_and_a_broken_one_hides_none) {
    write_mod("cyf/Mods/wasp");
    write_mod("cyf/Mods/Ant");
    write_mod("cyf/Mods/@Title");
    write_mod("elsewhere");
    assert_int_equal(symlink(test_path("elsewhere"), test_path("cyf/Mods/Linked")), 0);
    test_write("cyf/Default/Sprites/a.png", "");
    test_write("cyf/Mods/broken.zip", "PK");
    test_write("cyf/Mods/readme.txt", "");
    write_zip("cyf/Mods/pack.zip", "Moth/Lua/Encounters/a.lua", "moth", "Bee/Lua/Encounters/b.lua", "", NULL);

    ModList list = mods_find(test_path("cyf"));
    assert_names(names_of(&list), "Ant,Bee,broken.zip,Linked,Moth,wasp");
    assert_contains(list.mods[3].defaults, "cyf/Default");
    assert_contains(list.mods[2].problem, "broken.zip is not a zip, 7z, rar or tar archive, or is damaged");
    assert_null(list.mods[4].problem);
    assert_string_equal(list.mods[4].encounters[0], "a");
    Files *files = files_open(&(FilesOptions){.mod = list.mods[4].path}, NULL);
    assert_path_holds(files, "Lua/Encounters/a.lua", "moth");
    files_close(files);
    mods_free(&list);
}

TEST(a_single_mod_lists_itself_and_a_missing_folder_nothing) {
    write_mod("Moth");
    ModList one = mods_find(test_path("Moth")), none = mods_find(test_path("nowhere"));
    assert_names(names_of(&one), "Moth");
    assert_null(one.mods[0].defaults);
    assert_null(none.mods);
    mods_free(&one);
    mods_free(&none);
}
