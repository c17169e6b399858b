#include "editor/lsp/uri.h"
#include "support/test.h"

static void assert_path(const char *uri, const char *wanted) {
    char *path = uri_to_path(uri);
    assert_string_equal(path, wanted);
    mem_free(path);
}

static void assert_both_ways(const char *uri, const char *path) {
    char *made = uri_from_path(path);
    assert_string_equal(made, uri);
    assert_path(uri, path);
    mem_free(made);
}

TEST(paths_of_every_system) {
    assert_both_ways("file:///a%20b/%C3%A9%23%25.lua", "/a b/é#%.lua");
    assert_both_ways("file:///C:/Mods/a.lua", "C:/Mods/a.lua");
    assert_both_ways("file://server/share/a.lua", "//server/share/a.lua");
}

TEST(other_spellings_that_editors_use) {
    assert_path("file:///c%3a/a.lua", "c:/a.lua");
    assert_path("file:/a/100%", "/a/100%");
    assert_path("file://localhost/a", "/a");
    assert_null(uri_to_path("untitled:Untitled-1"));
}
