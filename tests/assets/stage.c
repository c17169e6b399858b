#include "stage.h"

Stage stage_open(void) {
    test_write("Moth/Lua/Encounters/main.lua", "");
    test_write("Default/readme.txt", "");
    Stage stage = {.context = context_create(0)};
    stage.files = files_open(&(FilesOptions){test_path("Moth"), .defaults = test_path("Default")}, NULL);
    assert_non_null(stage.files);
    stage.assets = assets_create(stage.context, stage.files);
    return stage;
}

Stage stage_open_scouted(const char *mod, Scout *scout, const Limits *limits) {
    test_write("Moth/Lua/Encounters/main.lua", "");
    Stage stage = {.context = context_create(0)};
    if (limits) stage.context->limits = *limits;
    stage.files = files_open(&(FilesOptions){test_path(mod), .limits = limits}, NULL);
    assert_non_null(stage.files);
    stage.assets = assets_create(stage.context, stage.files);
    assets_use_scout(stage.assets, scout);
    if (scout) scout_set_out(scout, test_path(mod), &stage.context->limits);
    return stage;
}

void stage_close(Stage *stage) {
    assets_destroy(stage->assets);
    files_close(stage->files);
    context_destroy(stage->context);
}
