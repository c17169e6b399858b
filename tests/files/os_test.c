#include "platform/os.h"
#include "support/test.h"

#include <unistd.h>

static void assert_reads(const char *path, const char *wanted) {
    Buffer text = {0};
    assert_true(os_read_file(path, &text, NULL));
    assert_string_equal(buffer_text(&text), wanted);
    buffer_free(&text);
}

TEST(writing_through_a_link_replaces_its_target) {
    if (!sees_links_to_files()) skip();
    test_write("target", "old and long");
    assert_int_equal(symlink(test_path("target"), test_path("link")), 0);
    assert_true(os_write_file(test_path("link"), "new", 3, NULL));
    assert_reads(test_path("target"), "new");
}

#ifdef _WIN32

TEST(a_device_is_written_but_is_no_file) {
    assert_true(os_write_file("NUL", "gone", 4, NULL));
    assert_int_equal(os_path_info("NUL").kind, PATH_MISSING);
}

#define IS_A_FOLDER "Access"

#else

TEST(a_pipe_is_written_and_read_like_a_file) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char *source = mem_format("/dev/fd/%d", ends[0]), *sink = mem_format("/dev/fd/%d", ends[1]);
    assert_true(os_write_file(sink, "piped", 5, NULL));
    close(ends[1]);
    assert_reads(source, "piped");
    close(ends[0]);
    free(source);
    free(sink);
}

#define IS_A_FOLDER "Is a directory"

#endif

TEST(a_path_may_be_long_and_in_any_alphabet) {
    char *name = mem_format("%0200d/Ж日本語/%0200d.txt", 1, 2);
    const char *path = test_path(name);
    Buffer text = {0};
    buffer_add(&text, "far");
    assert_true(os_write_with_folders(path, &text, NULL));
    assert_reads(path, "far");
    assert_true(os_remove(path, NULL));
    assert_int_equal(os_path_info(path).kind, PATH_MISSING);
    buffer_free(&text);
    mem_free(name);
}

TEST(a_failed_read_gives_the_path_and_the_reason) {
    assert_true(os_make_folder(test_path("a/b/c"), NULL));
    Buffer text = {0};
    Error error = {0};
    assert_false(os_read_file(test_path("a/b/c"), &text, &error));
    assert_contains(error.message, "a/b/c: " IS_A_FOLDER);
    buffer_free(&text);
}
