#include "stage.h"

static Stage open_with(FilesOptions options) {
    test_write("Moth/Lua/Encounters/main.lua", "");
    Stage stage = {.context = context_create(0)};
    if (options.limits) stage.context->limits = *options.limits;
    stage.files = files_open(&options, NULL);
    assert_non_null(stage.files);
    stage.assets = assets_create(stage.context, stage.files);
    return stage;
}

Stage stage_open(void) {
    test_write("Default/readme.txt", "");
    return open_with((FilesOptions){test_path("Moth"), .defaults = test_path("Default")});
}

Stage stage_open_scouted(const char *mod, Scout *scout, const Limits *limits) {
    Stage stage = open_with((FilesOptions){test_path(mod), .limits = limits});
    assets_use_scout(stage.assets, scout);
    if (scout) scout_set_out(scout, test_path(mod), &stage.context->limits);
    return stage;
}

void stage_close(Stage *stage) {
    assets_destroy(stage->assets);
    files_close(stage->files);
    context_destroy(stage->context);
}
