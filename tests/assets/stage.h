// A battle's assets over the folders "Moth" and "Default" of the running test.
#pragma once

#include "assets/assets.h"
#include "assets/scout.h"
#include "support/fixtures.h"
#include "support/test.h"

typedef struct Stage {
    Context *context;
    Files *files;
    Assets *assets;
} Stage;

Stage stage_open(void);
// Over any mod, and without defaults. Both `scout` and `limits` are optional. It sends the scout out.
Stage stage_open_scouted(const char *mod, Scout *scout, const Limits *limits);
void stage_close(Stage *stage);
