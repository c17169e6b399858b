#include "support/fixtures.h"

#include "assets/image.h"
#include "platform/os.h"
#include "support/test.h"

Buffer plain_png(int width, int height, uint32_t color) {
    size_t size = (size_t)width * (size_t)height * BYTES_PER_PIXEL;
    uint8_t *pixels = mem_zeroed(size, 1);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)(color >> (24 - i % BYTES_PER_PIXEL * 8));
    Buffer png = {0};
    png_encode(pixels, width, height, &png);
    free(pixels);
    return png;
}

void write_png(const char *relative, int width, int height, uint32_t color) {
    Buffer png = plain_png(width, height, color);
    test_write_bytes(relative, png.data, png.length);
    buffer_free(&png);
}

Buffer read_project_file(const char *format, ...) {
    Buffer path = {0}, bytes = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&path, format, arguments);
    va_end(arguments);
    Error error;
    if (!os_read_file(path.data, &bytes, &error)) fail_msg("%s", error.message);
    buffer_free(&path);
    return bytes;
}
