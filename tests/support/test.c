#include "support/test.h"

#include "base/containers.h"
#include "platform/os.h"

#include <stdio.h>
#include <sys/stat.h>

static struct CMUnitTest *tests;
static char *folder;
static char **paths;

// The target of a link is left alone.
static bool remove_tree(const char *path) {
    FolderEntry *entries = os_list_folder(path);
    FOR_EACH (entry, entries) {
        char *inner = mem_format("%s/%s", path, entry->name);
        if (entry->kind == PATH_FOLDER && !entry->is_link)
            remove_tree(inner);
        else
            os_remove(inner, NULL);
        mem_free(inner);
    }
    os_free_listing(entries);
    return os_remove(path, NULL);
}

static int remove_folder(void **state) {
    (void)state;
    if (folder) remove_links_under_wine(folder);
    int result = !folder || remove_tree(folder) ? 0 : -1;
    free(folder);
    strings_free(paths);
    folder = NULL;
    paths = NULL;
    return result;
}

void test_add(const char *name, CMUnitTestFunction run, void *state) {
    arrput(tests, ((struct CMUnitTest){name, run, NULL, remove_folder, state}));
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

const char *test_path(const char *relative) {
    if (!folder) {
        const char *temporary = getenv(TEMPORARY_FOLDER_VARIABLE);
        folder = mem_format("%s/understudy-test-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(folder));
        setenv("XDG_CACHE_HOME", test_path("cache"), true);
    }
    arrput(paths, mem_format("%s/%s", folder, relative));
    return arrlast(paths);
}

void test_write(const char *relative, const char *text) {
    test_write_bytes(relative, text, strlen(text));
}

void test_write_bytes(const char *relative, const void *bytes, size_t length) {
    const char *path = test_path(relative);
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *parent = mem_substring(path, (size_t)(slash - path));
        mkdir(parent, 0777);
        free(parent);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, arrlenu(tests), NULL, NULL) != 0;
}
