#include "assets/bitmap.h"

#include "assets/codec.h"
#include "base/digest.h"

// Enough for the header of nearly every file. A palette or a camera's thumbnail can come first.
enum { HEADER_SIZE = 2048 };

static size_t byte_count(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height * BYTES_PER_PIXEL;
}

// The inner loop has a fixed length and no early exit, so that the compiler vectorises it.
static bool is_opaque(const uint8_t *pixels, size_t size) {
    enum { RUN = 256, ALPHA = BYTES_PER_PIXEL - 1 };
    uint8_t common[BYTES_PER_PIXEL] = {[ALPHA] = UINT8_MAX};
    size_t at = 0;
    for (; size - at >= RUN && common[ALPHA] == UINT8_MAX; at += RUN) {
        uint32_t bits = UINT32_MAX, pixel;
        for (size_t i = 0; i < RUN; i += sizeof pixel) {
            memcpy(&pixel, pixels + at + i, sizeof pixel);
            bits &= pixel;
        }
        memcpy(common, &bits, sizeof bits);
    }
    while (at < size && pixels[at + ALPHA] == UINT8_MAX) at += BYTES_PER_PIXEL;
    return at == size && common[ALPHA] == UINT8_MAX;
}

static void set_pixels(Bitmap *bitmap, uint8_t *pixels) {
    size_t size = byte_count(bitmap);
    Digest digest = {(uint64_t)bitmap->width};
    digest_bytes(&digest, pixels, size);
    bitmap->pixels = pixels;
    bitmap->id = digest.hash | 1;
    bitmap->is_opaque = is_opaque(pixels, size);
}

Bitmap bitmap_of_pixels(uint8_t *pixels, int width, int height) {
    Bitmap bitmap = {.width = width, .height = height};
    set_pixels(&bitmap, pixels);
    return bitmap;
}

Image image_of_bitmap(Bitmap *bitmap) {
    return (Image){
        .name = "",
        .bitmap = bitmap,
        .width = bitmap->width,
        .height = bitmap->height,
        .region = {0, 0, bitmap->width, bitmap->height},
        .label = "",
    };
}

static bool measure(Bitmap *bitmap, Error *error) {
    BitmapSource *source = bitmap->source;
    Files *files = source->budget->files;
    Buffer *bytes = &source->copy;
    if (!source->file->is_written && files_read_part(files, source->file, 0, HEADER_SIZE, bytes, NULL) &&
        codec_measure(bytes, &bitmap->width, &bitmap->height, NULL))
        return true;
    buffer_truncate(bytes, 0);
    if (!files_read(files, source->file, bytes, error)) return false;
    return codec_measure(bytes, &bitmap->width, &bitmap->height, error) ||
           error_blame(error, source->file->short_path);
}

static bool charge(BitmapBudget *budget, size_t bytes, Error *error) {
    const Limits *limits = &budget->context->limits;
    if (!limit_allows(limits, LIMIT_UNPACKED, budget->bytes + (int64_t)bytes, "the images in use", error))
        return false;
    budget->bytes += (int64_t)bytes;
    return true;
}

bool bitmap_charge(Bitmap *bitmap, Error *error) {
    BitmapSource *source = bitmap->source;
    source->is_charged = source->is_charged || charge(source->budget, byte_count(bitmap), error);
    return source->is_charged;
}

Bitmap *bitmap_open(BitmapBudget *budget, const File *file, Error *error) {
    Bitmap *bitmap = NEW(Bitmap);
    BitmapSource *source = bitmap->source = NEW(BitmapSource);
    *source = (BitmapSource){.budget = budget, .file = file};
    bool ok = measure(bitmap, error) &&
              limit_allows(&budget->context->limits, LIMIT_IMAGE_PIXELS,
                           (int64_t)bitmap->width * bitmap->height, file->short_path, error);
    if (!file->is_written) buffer_free(&source->copy);
    ok = ok && bitmap_charge(bitmap, error) && (!budget->context->log.strict || bitmap_verify(bitmap, error));
    if (ok && charge(budget, source->copy.length, error)) return bitmap;
    bitmap_close(bitmap);
    return NULL;
}

bool bitmap_is_current(const Bitmap *bitmap, const File *file) {
    const BitmapSource *source = bitmap->source;
    if (source->file != file || !file->is_written) return source->file == file;
    Buffer now = {0};
    bool is_same = files_read(source->budget->files, file, &now, NULL) && now.length == source->copy.length &&
                   memcmp(buffer_text(&now), buffer_text(&source->copy), now.length) == 0;
    buffer_free(&now);
    return is_same;
}

static bool is_as_measured(const Bitmap *bitmap, const Buffer *bytes, Error *error) {
    int width, height;
    return codec_measure(bytes, &width, &height, error) &&
           ((width == bitmap->width && height == bitmap->height) ||
            error_set(error, "the image changed its size while in use"));
}

static void use_stored_pixels(Bitmap *bitmap, const Bitmap *stored) {
    bitmap->pixels = stored->pixels;
    bitmap->id = stored->id;
    bitmap->is_opaque = stored->is_opaque;
}

// The prefetcher is told first, so that it can start on the next frame even while this one is being decoded.
static bool decode_shipped(Bitmap *bitmap, const Buffer *bytes, Error *error) {
    const BitmapBudget *budget = bitmap->source->budget;
    Prefetcher *prefetcher = image_is_costly(bitmap->width, bitmap->height) ? budget->prefetcher : NULL;
    if (prefetcher) prefetcher_note_drawing(prefetcher, bitmap->source->file);
    const Bitmap *stored = pixel_store_get(budget->store, image_key(bytes, bitmap->width, bitmap->height),
                                           bytes, prefetcher ? prefetcher_images(prefetcher) : NULL, error);
    if (stored) use_stored_pixels(bitmap, stored);
    return stored != NULL;
}

// Such pixels may be freed during the battle, so a snapshot must hold them.
static uint8_t *allocate_own_pixels(Bitmap *bitmap) {
    bitmap->source->owns_pixels = true;
    return mem_resize_beside(bitmap, NULL, byte_count(bitmap));
}

static bool decode_written(Bitmap *bitmap, const Buffer *bytes, Error *error) {
    int width, height;
    uint8_t *pixels = codec_decode(bytes, &width, &height, error);
    if (!pixels) return false;
    set_pixels(bitmap, memcpy(allocate_own_pixels(bitmap), pixels, byte_count(bitmap)));
    mem_free(pixels);
    return true;
}

// The file, as the mod had written it when it was opened, or as it is shipped.
static bool read_source(const Bitmap *bitmap, Buffer *bytes, Error *error) {
    const BitmapSource *source = bitmap->source;
    if (source->file->is_written)
        buffer_append(bytes, source->copy.data, source->copy.length);
    else if (!files_read(source->budget->files, source->file, bytes, error))
        return false;
    return is_as_measured(bitmap, bytes, error);
}

bool bitmap_verify(const Bitmap *bitmap, Error *error) {
    Buffer bytes = {0};
    int width, height;
    uint8_t *pixels =
        read_source(bitmap, &bytes, error) ? codec_decode(&bytes, &width, &height, error) : NULL;
    bool ok = pixels != NULL;
    mem_free(pixels);
    buffer_free(&bytes);
    return ok || error_blame(error, bitmap->source->file->short_path);
}

static bool decode(Bitmap *bitmap, Error *error) {
    Buffer bytes = {0};
    bool ok = read_source(bitmap, &bytes, error) &&
              (bitmap->source->file->is_written ? decode_written : decode_shipped)(bitmap, &bytes, error);
    buffer_free(&bytes);
    return ok || error_blame(error, bitmap->source->file->short_path);
}

static void make_placeholder(Bitmap *bitmap) {
    enum { SQUARE = 8 };
    static const uint8_t colors[2][BYTES_PER_PIXEL] = {{255, 0, 255, 255}, {0, 0, 0, 255}};
    uint8_t *pixels = allocate_own_pixels(bitmap), *next = pixels;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++, next += BYTES_PER_PIXEL)
            memcpy(next, colors[(x / SQUARE + y / SQUARE) % 2], BYTES_PER_PIXEL);
    set_pixels(bitmap, pixels);
    bitmap->is_placeholder = true;
}

// Sprites may still show an image that was unloaded, and so is no longer counted. Only that can pass the
// limit.
const uint8_t *bitmap_decode(Bitmap *bitmap) {
    BitmapBudget *budget = bitmap->source->budget;
    Context *context = budget->context;
    Error error = {0};
    budget->decoded_bytes += (int64_t)byte_count(bitmap);
    if (!bitmap->source->is_charged && !limit_allows(&context->limits, LIMIT_UNPACKED, budget->decoded_bytes,
                                                     "the unloaded images in use", &error))
        use_stored_pixels(bitmap, pixel_store_blank(budget->store, bitmap->width, bitmap->height));
    else if (!decode(bitmap, &error))
        make_placeholder(bitmap);
    if (error_is_set(&error)) log_warn(&context->log, "%s", error_text(&error).text);
    return bitmap->pixels;
}

void bitmap_unload(Bitmap *bitmap) {
    BitmapSource *source = bitmap->source;
    if (source->is_charged) source->budget->bytes -= (int64_t)byte_count(bitmap);
    if (bitmap->pixels) source->budget->decoded_bytes -= (int64_t)byte_count(bitmap);
    if (source->owns_pixels) mem_free(bitmap->pixels);
    source->owns_pixels = false;
    source->is_charged = false;
    bitmap->pixels = NULL;
}

void bitmap_close(Bitmap *bitmap) {
    bitmap_unload(bitmap);
    buffer_free(&bitmap->source->copy);
    mem_free(bitmap->source);
    mem_free(bitmap);
}
