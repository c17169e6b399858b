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

void stage_close(Stage *stage) {
    assets_destroy(stage->assets);
    files_close(stage->files);
    context_destroy(stage->context);
}
