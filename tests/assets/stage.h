// A battle's assets over the folders "Moth" and "Default" of the running test.
#pragma once

#include "assets/assets.h"
#include "support/fixtures.h"
#include "support/test.h"

typedef struct Stage {
    Context *context;
    Files *files;
    Assets *assets;
} Stage;

Stage stage_open(void);
void stage_close(Stage *stage);
