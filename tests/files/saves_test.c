#include "fixture.h"

#include "base/containers.h"
#include "platform/os.h"

#include <cjson/cJSON.h>
#include <math.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

static Saves *start(void) {
    Saves *saves = saves_create(test_path("data"));
    Error error = {0};
    saves_load(saves, "Moth", 0, &error);
    assert_string_equal(error.message, "");
    return saves;
}

static void set(Saves *saves, const char *name, Value value) {
    Limits limits = limits_default();
    assert_true(saves_set_global(saves, GLOBAL_ALMIGHTY, name, value, &limits, NULL));
}

static Value get(Saves *saves, const char *name) {
    return saves_global(saves, GLOBAL_ALMIGHTY, name);
}

static void quit(Saves *saves) {
    assert_true(saves_flush(saves, NULL));
    saves_destroy(saves);
}

static char **names_on_disk(void) {
    Saves *saves = start();
    char **names = saves_global_names(saves, GLOBAL_ALMIGHTY);
    saves_destroy(saves);
    return names;
}

static char *text_of(const char *path) {
    Buffer text = {0};
    assert_true(os_read_file(path, &text, NULL));
    return buffer_take(&text);
}

static void assert_file_is(const char *path, const char *wanted) {
    char *text = text_of(test_path(path));
    assert_string_equal(text, wanted);
    free(text);
}

TEST(numbers_come_back_exactly) {
    const double numbers[] = {0.1 + 0.2, 1e300, 9007199254740991, -0.0, 5e-324,
                              -INFINITY, NAN,   2147483648,       1.5};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        Saves *saves = start();
        set(saves, "n", value_number(numbers[i]));
        quit(saves);
        saves = start();
        double number = get(saves, "n").number;
        assert_memory_equal(&number, &numbers[i], sizeof number);
        saves_destroy(saves);
    }
}

TEST(a_version_1_save_is_read) {
    char *sample = text_of("tests/files/samples/globals-v1.json");
    test_write("data/globals.json", sample);
    Saves *saves = start();
    assert_true(get(saves, "met").boolean);
    assert_string_equal(get(saves, "name").string, "Zoë");
    assert_true(get(saves, "third").number == 1.0 / 3);
    assert_int_equal(get(saves, "bytes").length, 3);
    assert_int_equal(get(saves, "WINS").type, VALUE_NIL);
    saves_destroy(saves);
    free(sample);
}

TEST(nothing_is_written_unless_something_changed) {
    quit(start());
    assert_int_equal(os_path_info(test_path("data")).kind, PATH_MISSING);
    Saves *saves = start();
    set(saves, "a", value_string("same"));
    assert_true(saves_tick(saves, NULL));
    assert_int_equal(unlink(test_path("data/globals.json")), 0);
    set(saves, "a", value_string("same"));
    quit(saves);
    assert_int_equal(os_path_info(test_path("data/globals.json")).kind, PATH_MISSING);
}

TEST(a_damaged_save_is_set_aside_and_never_overwritten) {
    const char *damaged[] = {"{\"version\": 1,\n\"values\": {\"a\": 1", "",
                             "{\"version\": 1, \"values\": {\"a\": []}}"};
    const char *aside[] = {"data/globals.json.damaged", "data/globals.json.damaged-2",
                           "data/globals.json.damaged-3"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        test_write("data/globals.json", damaged[i]);
        Saves *saves = saves_create(test_path("data"));
        Error error = {0};
        assert_false(saves_load(saves, "Moth", 0, &error));
        assert_contains(error.message, "data/globals.json is damaged");
        set(saves, "b", value_boolean(true));
        quit(saves);
    }
    for (size_t i = 0; i < COUNT_OF(damaged); i++) assert_file_is(aside[i], damaged[i]);
    assert_names(names_on_disk(), "b");
}

TEST(a_save_damaged_during_a_battle_is_rebuilt_from_memory) {
    Saves *saves = start();
    set(saves, "a", value_number(1));
    assert_true(saves_flush(saves, NULL));
    test_write("data/globals.json", "junk");
    set(saves, "b", value_number(2));
    assert_false(saves_flush(saves, NULL));
    saves_destroy(saves);
    assert_file_is("data/globals.json.damaged", "junk");
    assert_names(names_on_disk(), "a,b");
}

TEST(a_newer_save_is_left_alone) {
    test_write("data/globals.json", "{\"version\": 2}");
    Saves *saves = saves_create(test_path("data"));
    Error error = {0};
    assert_false(saves_load(saves, "Moth", 0, &error));
    assert_contains(error.message, "a newer Understudy wrote it");
    set(saves, "a", value_number(1));
    assert_false(saves_flush(saves, NULL));
    assert_file_is("data/globals.json", "{\"version\": 2}");
    saves_destroy(saves);
}

TEST(a_folder_that_cannot_be_made_is_reported_and_the_change_waits) {
    test_write("data", "in the way");
    Saves *saves = start();
    set(saves, "a", value_number(1));
    Error error = {0};
    assert_false(saves_flush(saves, &error));
    assert_contains(error.message, test_path("data"));
    assert_true(saves_load(saves, "Moth", 0, NULL));
    assert_int_equal(unlink(test_path("data")), 0);
    quit(saves);
    assert_names(names_on_disk(), "a");
}

static void save_many(char prefix, int count) {
    Saves *saves = start();
    for (int i = 0; i < count; i++) {
        set(saves, (char[]){prefix, (char)('a' + i), '\0'}, value_number(i));
        assert_true(saves_flush(saves, NULL));
    }
    saves_destroy(saves);
}

#ifndef _WIN32 // which has neither fork nor a limit on the size of files

// A limit on file size makes a write stop part of the way, as a full disk does.
TEST(a_full_disk_is_reported_and_the_old_save_stays) {
    Saves *saves = start();
    set(saves, "old", value_number(1));
    assert_true(saves_flush(saves, NULL));
    set(saves, "new", value_number(2));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    Error error = {0};
    bool is_saved = saves_flush(saves, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_saved);
    assert_contains(error.message, "globals.json: File too large");
    assert_names(names_on_disk(), "old");
    saves_destroy(saves);
}

TEST(two_running_copies_keep_each_others_globals) {
    enum { EACH = 20 };
    test_write("data/.lock", "");
    pid_t child = fork();
    save_many(child ? 'p' : 'c', EACH);
    if (child == 0) _exit(0);
    waitpid(child, NULL, 0);
    char **names = names_on_disk();
    assert_int_equal(arrlen(names), 2 * EACH);
    strings_free(names);
}

enum { PADDING = 20000 };

// Both globals change in each write, so a mixture of old and new would show.
static void count_until_killed(Saves *saves, int ready) {
    for (int turn = (int)value_as_number(get(saves, "turn")) + 1;; turn++) {
        char *padded = mem_format("%*d", PADDING, turn);
        set(saves, "turn", value_number(turn));
        set(saves, "padded", value_string(padded));
        free(padded);
        if (ready >= 0) close(ready);
        ready = -1;
        saves_flush(saves, NULL);
    }
}

static void kill_a_writer_after(Saves *saves, double seconds) {
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) count_until_killed(saves, ready[1]);
    close(ready[1]);
    assert_int_equal(read(ready[0], &(char){0}, 1), 0);
    close(ready[0]);
    os_sleep(seconds);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

TEST(killing_a_writer_leaves_the_old_save_or_the_new) {
    Saves *saves = start();
    set(saves, "padded", value_string("0"));
    assert_true(saves_flush(saves, NULL));
    int turn = 0;
    for (int kills = 0; kills < 200 || turn == 0; kills++) {
        kill_a_writer_after(saves, kills * 15e-6);
        assert_true(saves_load(saves, "Moth", 0, NULL));
        assert_true(value_as_number(get(saves, "turn")) >= turn);
        turn = (int)value_as_number(get(saves, "turn"));
        assert_int_equal(strtol(get(saves, "padded").string, NULL, 10), turn);
    }
    FolderEntry *left = os_list_folder(test_path("data"));
    assert_in_range(arrlen(left), 2, 4); // the save, the lock; perhaps the owners' folder and a partial file
    os_free_listing(left);
    saves_destroy(saves);
}

#endif

TEST(a_version_1_export_is_played_without_touching_the_disk) {
    write_mod("Moth");
    test_write("Moth/shipped.txt", "");
    char *sample = text_of("tests/files/samples/export-v1.json");
    cJSON *exported = cJSON_Parse(sample);
    Saves *saves = saves_create(test_path("data"));
    assert_true(saves_import(saves, exported, NULL));
    Files *files = open_view("Moth", saves);
    cJSON *again = saves_export(saves);
    assert_true(cJSON_Compare(exported, again, true));
    assert_path_holds(files, "saves/one.txt", "level 2");
    assert_path_holds(files, "shipped.txt", NULL);
    mod_writes(files, "new", "");
    files_close(files);
    quit(saves);
    assert_int_equal(os_path_info(test_path("data")).kind, PATH_MISSING);
    cJSON_Delete(again);
    cJSON_Delete(exported);
    free(sample);
}

TEST(attaching_after_a_rewind_undoes_only_this_copys_writes) {
    write_mod("Moth");
    Saves *saves = start();
    set(saves, "before", value_number(1));
    cJSON *exported = saves_export(saves);
    Files *files = open_view("Moth", saves);
    set(saves, "undone", value_number(1));
    mod_writes(files, "undone", "");
    assert_true(saves_flush(saves, NULL));
    files_close(files);
    save_many('o', 1);

    assert_true(saves_import(saves, exported, NULL));
    files = open_view("Moth", saves);
    mod_writes(files, "redone", "yes");
    files_close(files);
    assert_true(saves_flush(saves, NULL));
    assert_names(names_on_disk(), "before,oa,undone");
    assert_true(saves_attach(saves, NULL));
    saves_destroy(saves);

    assert_names(names_on_disk(), "before,oa");
    saves = start();
    files = open_view("Moth", saves);
    assert_path_holds(files, "undone", NULL);
    assert_path_holds(files, "redone", "yes");
    files_close(files);
    saves_destroy(saves);
    cJSON_Delete(exported);
}

TEST(a_bad_export_changes_nothing) {
    Saves *saves = start();
    cJSON *exported =
        cJSON_Parse("{\"version\": 1, \"real\": {}, \"almighty\": {}, \"files\": {\"a\": {\"hex\": \"0\"}}}");
    Error error = {0};
    assert_false(saves_import(saves, exported, &error));
    assert_contains(error.message, "the value of \"a\" is unreadable");
    assert_names(saves_global_names(saves, GLOBAL_REAL), "CYFSwitch,ModFolder");
    assert_true(saves_use_disk(saves));
    cJSON_Delete(exported);
    saves_destroy(saves);
}

static void mod_sets(Saves *saves, const char *mod, GlobalKind kind, const char *name) {
    Limits limits = limits_default();
    assert_true(saves_load(saves, mod, 0, NULL));
    assert_true(saves_set_global(saves, kind, name, value_number(1), &limits, NULL));
    assert_true(saves_flush(saves, NULL));
}

TEST(resetting_a_mod_unsets_the_globals_that_it_set_last) {
    Saves *saves = start();
    mod_sets(saves, "Moth", GLOBAL_ALMIGHTY, "moth_deaths");
    mod_sets(saves, "Moth", GLOBAL_ALMIGHTY, "shared");
    mod_sets(saves, "Wasp", GLOBAL_ALMIGHTY, "shared");
    mod_sets(saves, "Wasp", GLOBAL_ALMIGHTY, "wasp_deaths");
    saves_destroy(saves);

    saves = saves_create(test_path("data"));
    mod_sets(saves, "Moth", GLOBAL_REAL, "moth_phase");
    mod_sets(saves, "Wasp", GLOBAL_REAL, "wasp_phase");
    assert_true(saves_reset_mod(saves, "MOTH", NULL));
    assert_names(saves_global_names(saves, GLOBAL_REAL), "CYFSwitch,ModFolder,wasp_phase");
    saves_destroy(saves);

    saves = start();
    assert_names(saves_global_names(saves, GLOBAL_ALMIGHTY), "shared,wasp_deaths");
    saves_destroy(saves);
}
