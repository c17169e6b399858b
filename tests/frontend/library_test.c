// What the picker knows of a mod, and adding one to the mods folder.
#include "base/containers.h"
#include "frontend/picker/catalog.h"
#include "frontend/picker/description.h"
#include "frontend/picker/mod_copy.h"
#include "frontend/picker/preview_job.h"
#include "platform/os.h"
#include "support/test.h"

#define MAIN "/Lua/Encounters/main.lua"

TEST(a_readme_gives_its_first_prose_without_markup) {
    test_write("Moth" MAIN, "");
    test_write("Moth/Read Me.md",
               "# Moth\r\n[![build](a.svg)](b)\r\n\r\n\u2B50A **dusty** [fight](http://x).\r\n"
               "<br>Hard if HP < 5.\r\n# Installing\r\nUnzip it.");
    Description description = description_of(test_path("Moth"));
    assert_string_equal(description.summary, "A dusty fight. Hard if HP < 5.");
    assert_contains(description.readme, "Unzip it.");
    description_free(&description);
}

TEST(mods_are_listed_by_their_titles_and_a_bad_manifest_is_the_problem) {
    test_write("mods/Ant" MAIN, "");
    test_write("mods/Ant/understudy.json", "{\"version\": 1, \"title\": \"Queen\"}");
    test_write("mods/Bee" MAIN, "");
    test_write("mods/Bee/understudy.json", "{\"version\": 1, \"title\": 5}");
    Catalog catalog = {0};
    catalog_add(&catalog, test_path("mods"), FROM_FOLDER);
    assert_contains(catalog.entries[0].mod->problem, "understudy.json");
    assert_string_equal(catalog.entries[1].title, "Queen");
    catalog_free(&catalog);
}

static bool stop_at(void *limit, double fraction) {
    return fraction < *(double *)limit;
}

TEST(adding_a_mod_copies_all_of_it_or_nothing_and_replaces_nothing) {
    test_write("download/Moth" MAIN, "first");
    const char *from = test_path("download/Moth"), *mods = test_path("mods");
    Error error = {0};
    assert_null(mod_copy(from, mods, stop_at, &(double){0.7}, &error));
    assert_null(os_list_folder(mods));
    char *copy = mod_copy(from, mods, stop_at, &(double){1}, NULL);
    assert_string_equal(copy, test_path("mods/Moth"));
    test_write("download/Moth" MAIN, "second");
    assert_null(mod_copy(from, mods, stop_at, &(double){1}, &error));
    assert_contains(error.message, "is there already");
    assert_int_equal(os_path_info(test_path("mods/Moth" MAIN)).size, strlen("first"));
    mem_free(copy);
}

// On Windows a child is this program started again, which would run the tests.
#ifndef _WIN32
TEST(a_preview_shows_the_battle_and_what_is_missing_and_is_run_once_for_each_version) {
    test_write("Moth" MAIN,
               "enemies, enemypositions, nextwaves, encountertext, music = {}, {}, {}, '', 'gone'\n"
               "function Later() Audio.PlaySound 'lost' end\n"
               "local card = CreateSprite('px', 'Top') card.Scale(99, 99) card.color = {0, 0, 1}");
    test_write("Moth/Shaders/glow/windows", "");
    SessionSetup setup = {.mod = test_path("Moth"), .start = start_state_from_seed(0)};
    start_state_set_encounter(&setup.start, "main");
    PreviewJob job = {0};
    preview_job_start(&job, &setup, 1, NULL);
    while (!preview_job_poll(&job)) os_sleep(0.01);
    preview_job_start(&job, &setup, 1, NULL);
    assert_null(job.child);
    assert_string_equal(job.result.missing, "music, some sounds, shaders");
    size_t middle = (size_t)(THUMBNAIL_HEIGHT + 1) * THUMBNAIL_WIDTH / 2 * BYTES_PER_PIXEL;
    assert_memory_equal(job.result.thumbnail + middle, "\0\0\xFF\xFF", BYTES_PER_PIXEL);
    preview_job_start(&job, &setup, 2, NULL);
    assert_non_null(job.child);
    preview_job_cancel(&job);
}
#endif
