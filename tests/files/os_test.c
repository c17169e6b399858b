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
    test_write("target", "old and long");
    assert_int_equal(symlink(test_path("target"), test_path("link")), 0);
    assert_true(os_write_file(test_path("link"), "new", 3, NULL));
    assert_reads(test_path("target"), "new");
}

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

TEST(a_failed_read_gives_the_path_and_the_reason) {
    assert_true(os_make_folder(test_path("a/b/c"), NULL));
    Buffer text = {0};
    Error error = {0};
    assert_false(os_read_file(test_path("a/b/c"), &text, &error));
    assert_contains(error.message, "a/b/c: Is a directory");
    buffer_free(&text);
}
