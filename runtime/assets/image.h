// Images. Their sizes come from the files' headers; nothing is decoded until someone asks for pixels.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { BYTES_PER_PIXEL = 4 };

typedef enum WrapMode { WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR, WRAP_MIRROR_ONCE } WrapMode;

// In pixels, from the image's bottom-left corner.
typedef struct PixelRect {
    int x, y, width, height;
} PixelRect;

typedef struct Border {
    int left, bottom, right, top;
} Border;

// The pixels of one file, shared by every name that leads to it.
typedef struct Bitmap {
    int width, height;
    WrapMode wrap_x, wrap_y; // anyone may set these

    // These four are known once bitmap_pixels has been called.
    uint8_t *pixels;
    uint64_t id; // a hash of the size and pixels, for texture caches; never 0
    bool is_opaque;
    bool is_placeholder; // the file's pixels could not be decoded

    struct BitmapSource *source; // NULL in a bitmap that was made with its pixels
} Bitmap;

// A bitmap under the name that a script gave it, with what its XML says.
typedef struct Image {
    const char *name;
    Bitmap *bitmap;
    int width, height; // of the whole file
    PixelRect region;  // what is drawn; lies within the file
    Border border;
    const char *label; // the XML's `name`, which tells a speech bubble's side; "" if there is none
    float text_width;  // a speech bubble's; 0 if the XML gives none
} Image;

NEVER_NULL const uint8_t *bitmap_decode(Bitmap *bitmap);

// RGBA, eight bits each, straight alpha, the TOP row first. Valid until the next assets_unload_image. A file
// that turns out to be damaged gives a warning, and magenta and black squares. It never fails the battle.
static inline const uint8_t *bitmap_pixels(Bitmap *bitmap) {
    return bitmap->pixels ? bitmap->pixels : bitmap_decode(bitmap);
}

// For pictures that come from no file. Each borrows its argument.
Bitmap bitmap_of_pixels(uint8_t *pixels, int width, int height);
Image image_of_bitmap(Bitmap *bitmap);

// These take pixels laid out as above.
void png_encode(const uint8_t *pixels, int width, int height, Buffer *out);
// Fails if the name given to an option promises another format, as "shot.gif" does. `path` may be NULL.
bool png_check_name(const char *option, const char *path, Error *error);
bool png_save(const char *real_path, const uint8_t *pixels, int width, int height, Error *error);
// Reads any image format. The caller frees the pixels.
uint8_t *png_load(const char *real_path, int *width, int *height, Error *error);
