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

Buffer plain_png(int width, int height, uint32_t color) {
    size_t size = (size_t)width * (size_t)height * BYTES_PER_PIXEL;
    uint8_t *pixels = mem_zeroed(size, 1);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)(color >> (24 - i % BYTES_PER_PIXEL * 8));
    Buffer png = {0};
    png_encode(pixels, width, height, &png);
    free(pixels);
    return png;
}

void write_png(const char *path, int width, int height, uint32_t color) {
    Buffer png = plain_png(width, height, color);
    test_write_bytes(path, png.data, png.length);
    buffer_free(&png);
}
