#include "assets/codec.h"

#include "platform/os.h"

#include <stb_image.h>
#include <stb_image_write.h>

static bool explain(const Buffer *bytes, Error *error) {
    if (bytes->length == 0) return error_set(error, "the image is an empty file");
    const char *reason = stbi_failure_reason();
    return error_set(error, "the image is damaged, or is not a PNG, JPEG, GIF or BMP (%s)",
                     reason && reason[0] ? reason : "it ends too soon");
}

static int length_of(const Buffer *bytes) {
    return bytes->length < INT32_MAX ? (int)bytes->length : INT32_MAX;
}

// stb_image 2.27 gives a negative height for a BMP that is stored from the top down.
bool codec_measure(const Buffer *bytes, int *width, int *height, Error *error) {
    if (!stbi_info_from_memory((const stbi_uc *)buffer_text(bytes), length_of(bytes), width, height, NULL))
        return explain(bytes, error);
    if (*height < 0 && *height > INT32_MIN) *height = -*height;
    return (*width > 0 && *height > 0) || error_set(error, "the image is damaged: it has no pixels");
}

uint8_t *codec_decode(const Buffer *bytes, int *width, int *height, Error *error) {
    // PNGs taken from an iOS app are stored premultiplied, blue first.
    stbi_convert_iphone_png_to_rgb(true);
    stbi_set_unpremultiply_on_load(true);
    uint8_t *pixels = stbi_load_from_memory((const stbi_uc *)buffer_text(bytes), length_of(bytes), width,
                                            height, NULL, BYTES_PER_PIXEL);
    if (!pixels) explain(bytes, error);
    return pixels;
}

static void append(void *out, void *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
}

void png_encode(const uint8_t *pixels, int width, int height, Buffer *out) {
    stbi_write_png_to_func(append, out, width, height, BYTES_PER_PIXEL, pixels, width * BYTES_PER_PIXEL);
}

bool png_save(const char *real_path, const uint8_t *pixels, int width, int height, Error *error) {
    Buffer png = {0};
    png_encode(pixels, width, height, &png);
    bool ok = os_write_file(real_path, png.data, png.length, error);
    buffer_free(&png);
    return ok;
}

uint8_t *png_load(const char *real_path, int *width, int *height, Error *error) {
    Buffer bytes = {0};
    uint8_t *pixels = NULL;
    if (os_read_file(real_path, &bytes, error)) {
        pixels = codec_decode(&bytes, width, height, error);
        if (!pixels && error) error_at(error, real_path, 0, "%s", error->message);
    }
    buffer_free(&bytes);
    return pixels;
}
