#include "fixture.h"

static Fixture open_with(FilesOptions options) {
    test_write("Moth/Lua/Encounters/main.lua", "");
    Fixture fixture = {.context = context_create(0)};
    if (options.limits) fixture.context->limits = *options.limits;
    fixture.files = files_open(&options, NULL);
    assert_non_null(fixture.files);
    fixture.assets = assets_create(fixture.context, fixture.files);
    return fixture;
}

Fixture fixture_open(void) {
    test_write("Default/readme.txt", "");
    return open_with((FilesOptions){test_path("Moth"), .defaults = test_path("Default")});
}

Fixture fixture_open_prefetched(const char *mod, Prefetcher *prefetcher, const Limits *limits) {
    Fixture fixture = open_with((FilesOptions){test_path(mod), .limits = limits});
    assets_use_prefetcher(fixture.assets, prefetcher);
    if (prefetcher) prefetcher_start(prefetcher, test_path(mod), &fixture.context->limits);
    return fixture;
}

void fixture_close(Fixture *fixture) {
    assets_destroy(fixture->assets);
    files_close(fixture->files);
    context_destroy(fixture->context);
}
