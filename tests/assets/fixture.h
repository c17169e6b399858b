// A battle's assets over the folders "Moth" and "Default" of the running test.
#pragma once

#include "assets/assets.h"
#include "assets/prefetcher.h"
#include "support/fixtures.h"
#include "support/test.h"

typedef struct Fixture {
    Context *context;
    Files *files;
    Assets *assets;
} Fixture;

Fixture fixture_open(void);
// Over any mod, and without defaults. Both `prefetcher` and `limits` are optional. It starts the prefetcher.
Fixture fixture_open_prefetched(const char *mod, Prefetcher *prefetcher, const Limits *limits);
void fixture_close(Fixture *fixture);
