#include "frontend/display/system_font.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "files/path.h"
#include "platform/os.h"

#include <math.h>
#include <stb_truetype.h>

enum { DEEPEST_FONT_FOLDER = 3 };

// Bold ones come first, since they sit better beside the pack's letters.
static const char *const known_files[] = {
    "DejaVuSans-Bold.ttf",
    "NotoSans-Bold.ttf",
    "segoeuib.ttf",
    "Arial Bold.ttf",
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "DroidSansFallbackFull.ttf",
    "wqy-microhei.ttc",
    "msgothic.ttc",
    "msyh.ttc",
    "malgun.ttf",
    "Arial Unicode.ttf",
};

typedef struct Typeface {
    char *path; // NULL if it is not installed, or once it has been read
    Buffer bytes;
    stbtt_fontinfo info;
    bool is_usable;
} Typeface;

static void search_folder(SystemFont *font, const char *folder, int depth) {
    FolderEntry *listing = os_list_folder(folder);
    FOR_EACH (entry, listing) {
        char *path = path_join(folder, entry->name);
        if (entry->kind == PATH_FOLDER && depth < DEEPEST_FONT_FOLDER) search_folder(font, path, depth + 1);
        for (size_t i = 0; i < COUNT_OF(known_files); i++)
            if (!font->typefaces[i].path && utf8_equal_ignoring_case(entry->name, known_files[i]))
                font->typefaces[i].path = mem_string(path);
        mem_free(path);
    }
    os_free_listing(listing);
}

static void find_typefaces(SystemFont *font) {
    for (size_t i = 0; i < COUNT_OF(known_files); i++) arrput(font->typefaces, (Typeface){0});
    char *folder = os_font_folder();
    search_folder(font, folder, 0);
    mem_free(folder);
}

static void read_typeface(Typeface *face) {
    if (os_read_file(face->path, &face->bytes, NULL) && face->bytes.length > 0) {
        const uint8_t *bytes = (const uint8_t *)face->bytes.data;
        int offset = stbtt_GetFontOffsetForIndex(bytes, 0);
        face->is_usable = offset >= 0 && stbtt_InitFont(&face->info, bytes, offset);
    }
    mem_free(face->path);
    face->path = NULL;
}

static Bitmap white_bitmap(const uint8_t *coverage, int width, int height) {
    size_t count = coverage ? (size_t)width * height : 0;
    uint8_t *pixels = mem_zeroed(count + 1, BYTES_PER_PIXEL);
    memset(pixels, UINT8_MAX, count * BYTES_PER_PIXEL);
    for (size_t i = 0; i < count; i++) pixels[(i + 1) * BYTES_PER_PIXEL - 1] = coverage[i];
    return count ? bitmap_of_pixels(pixels, width, height) : bitmap_of_pixels(pixels, 1, 1);
}

static SystemGlyph *rasterise(const stbtt_fontinfo *info, int index, int size) {
    SystemGlyph *glyph = NEW(SystemGlyph);
    float scale = stbtt_ScaleForMappingEmToPixels(info, (float)size);
    int width, height, advance;
    uint8_t *coverage =
        stbtt_GetGlyphBitmap(info, scale, scale, index, &width, &height, &glyph->left, &glyph->top);
    glyph->bitmap = white_bitmap(coverage, width, height);
    glyph->image = image_of_bitmap(&glyph->bitmap);
    stbtt_FreeBitmap(coverage, NULL);
    stbtt_GetGlyphHMetrics(info, index, &advance, NULL);
    glyph->advance = (int)ceilf((float)advance * scale);
    return glyph;
}

static SystemGlyph *make_glyph(SystemFont *font, uint32_t character, int size) {
    if (!font->typefaces) find_typefaces(font);
    FOR_EACH (face, font->typefaces) {
        if (face->path) read_typeface(face);
        int index = face->is_usable ? stbtt_FindGlyphIndex(&face->info, (int)character) : 0;
        if (index) return rasterise(&face->info, index, size);
    }
    return NULL;
}

const SystemGlyph *system_font_glyph(SystemFont *font, uint32_t character, int size) {
    uint64_t key = (uint64_t)size << 32 | character;
    if (hmgeti(font->glyphs, key) < 0) {
        SystemGlyph *glyph = make_glyph(font, character, size);
        hmput(font->glyphs, key, glyph);
    }
    return hmget(font->glyphs, key);
}

void system_font_free(SystemFont *font) {
    for (ptrdiff_t i = 0; i < hmlen(font->glyphs); i++) {
        if (font->glyphs[i].value) mem_free(font->glyphs[i].value->bitmap.pixels);
        mem_free(font->glyphs[i].value);
    }
    hmfree(font->glyphs);
    FOR_EACH (face, font->typefaces) {
        mem_free(face->path);
        buffer_free(&face->bytes);
    }
    arrfree(font->typefaces);
}
