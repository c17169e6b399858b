#include "assets/codec.h"

#include "assets/file_kind.h"
#include "files/path.h"
#include "platform/os.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

static int length_of(const Buffer *bytes) {
    return bytes->length < INT32_MAX ? (int)bytes->length : INT32_MAX;
}

// Past the end come zeroes, as they do for stb_image.
static size_t byte_at(const Buffer *bytes, size_t at) {
    return at < bytes->length ? (uint8_t)bytes->data[at] : 0;
}

// Each table is a byte that names it, the number of codes of each length, and a byte for each code.
static bool huffman_tables_fit(const Buffer *jpeg, size_t at, size_t end) {
    enum { CODE_LENGTHS = 16, MOST_CODES = 256 };
    while (at < end) {
        size_t codes = 0;
        for (size_t i = 1; i <= CODE_LENGTHS; i++) codes += byte_at(jpeg, at + i);
        if (codes > MOST_CODES) return false;
        at += 1 + CODE_LENGTHS + codes;
    }
    return true;
}

// stb_image before 2.28 writes past its arrays when a JPEG claims too many Huffman codes.
static bool is_safe_to_parse(const Buffer *bytes, Error *error) {
    enum { MARK = 0xFF, HUFFMAN_TABLES = 0xC4, FIRST_RESTART = 0xD0, START = 0xD8, END = 0xD9 };
    if (byte_at(bytes, 0) != MARK) return true;
    for (size_t at = 0; at < bytes->length;) {
        if (byte_at(bytes, at++) != MARK) continue;
        size_t kind = byte_at(bytes, at);
        if (kind == END) break;
        if (kind == 0 || kind == MARK || (kind >= FIRST_RESTART && kind <= START))
            continue; // these have no length
        size_t end = at + 1 + (byte_at(bytes, at + 1) << 8 | byte_at(bytes, at + 2));
        if (kind == HUFFMAN_TABLES && !huffman_tables_fit(bytes, at + 3, end))
            return error_set(error, "the image is damaged: a JPEG table is too long");
        at = end;
    }
    return true;
}

// stb_image 2.27 gives a negative height for a BMP that is stored from the top down.
bool codec_measure(const Buffer *bytes, int *width, int *height, Error *error) {
    if (!is_safe_to_parse(bytes, error)) return false;
    if (!stbi_info_from_memory((const stbi_uc *)buffer_text(bytes), length_of(bytes), width, height, NULL))
        return explain_unreadable(bytes, FORMAT_IMAGE, error);
    if (*height < 0 && *height > INT32_MIN) *height = -*height;
    return (*width > 0 && *height > 0) || error_set(error, "the image is damaged: it has no pixels");
}

// PNGs taken from an iOS app are stored premultiplied, blue first. Every thread reads these settings.
__attribute__((constructor)) static void set_up_stb_image(void) {
    stbi_convert_iphone_png_to_rgb(true);
    stbi_set_unpremultiply_on_load(true);
}

typedef struct Reader {
    const Buffer *bytes;
    size_t position;
    bool read_past_end;
} Reader;

static int read_bytes(void *self, char *out, int wanted) {
    Reader *reader = self;
    size_t left = reader->bytes->length - reader->position,
           count = left < (size_t)wanted ? left : (size_t)wanted;
    if (count > 0) memcpy(out, reader->bytes->data + reader->position, count);
    reader->position += count;
    reader->read_past_end |= left == 0 && wanted > 0;
    return (int)count;
}

static void skip_bytes(void *self, int count) {
    Reader *reader = self;
    size_t left = reader->bytes->length - reader->position;
    reader->position += left < (size_t)count ? left : (size_t)count;
}

static int is_at_end(void *self) {
    const Reader *reader = self;
    return reader->position == reader->bytes->length;
}

// stb_image makes up the rest of a GIF or BMP that is cut short, so its reads are watched. It refuses a PNG
// or JPEG itself, unless no more than a last checksum is missing.
uint8_t *codec_decode(const Buffer *bytes, int *width, int *height, Error *error) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    if (!is_safe_to_parse(bytes, error)) return NULL;
    Reader reader = {.bytes = bytes};
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &reader, width, height, NULL, BYTES_PER_PIXEL);
    bool is_gif_or_bmp = byte_at(bytes, 0) == 'G' || byte_at(bytes, 0) == 'B';
    if (pixels && !(is_gif_or_bmp && reader.read_past_end)) return pixels;
    stbi_image_free(pixels);
    explain_unreadable(bytes, FORMAT_IMAGE, error);
    return NULL;
}

static void append(void *out, void *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
}

void png_encode(const uint8_t *pixels, int width, int height, Buffer *out) {
    stbi_write_png_to_func(append, out, width, height, BYTES_PER_PIXEL, pixels, width * BYTES_PER_PIXEL);
}

bool png_check_name(const char *option, const char *path, Error *error) {
    static const char *const others[] = {".gif", ".jpg",  ".jpeg", ".jfif", ".bmp", ".webp", ".avif", ".heic",
                                         ".tif", ".tiff", ".tga",  ".ico",  ".ppm", ".qoi",  ".psd",  ".svg",
                                         ".pdf", ".mp4",  ".webm", ".mkv",  ".mov", ".avi"};
    for (size_t i = 0; path && i < COUNT_OF(others); i++)
        if (path_has_extension(path, others[i]))
            return error_set(error, "%s writes a PNG, so its name should end in .png, not %s", option,
                             others[i]);
    return true;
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
        if (!pixels) error_blame(error, real_path);
    }
    buffer_free(&bytes);
    return pixels;
}
