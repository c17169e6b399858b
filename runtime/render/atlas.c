#include "render/atlas.h"

#include "base/containers.h"
#include "render/pixel.h"

enum {
    SHARED_PAGE_SIDE = 1024,
    SHARED_PAGE_TEXELS = SHARED_PAGE_SIDE * SHARED_PAGE_SIDE,
    LARGEST_SHARED_BITMAP = SHARED_PAGE_TEXELS / 4,
};

typedef struct Page {
    GLuint texture;
    int width, height;
    int used;             // texels
    int64_t last_picture; // that drew from it
    uint64_t *bitmap_ids; // stb_ds array
} Page;

typedef struct Entry {
    uint64_t key; // the bitmap's id
    Page *page;
    int first_texel;
} Entry;

struct Atlas {
    int largest_side;
    int64_t picture;
    Page **pages;   // stb_ds array
    Page *filling;  // the shared page that takes new bitmaps, or NULL
    Entry *entries; // stb_ds map
};

Atlas *atlas_create(int largest_texture_side) {
    Atlas *atlas = NEW(Atlas);
    atlas->largest_side = largest_texture_side;
    return atlas;
}

static void drop_page(Atlas *atlas, ptrdiff_t index) {
    Page *page = atlas->pages[index];
    arrdelswap(atlas->pages, index);
    if (page == atlas->filling) atlas->filling = NULL;
    FOR_EACH (id, page->bitmap_ids) (void)hmdel(atlas->entries, *id);
    glDeleteTextures(1, &page->texture);
    arrfree(page->bitmap_ids);
    free(page);
}

void atlas_destroy(Atlas *atlas) {
    while (arrlen(atlas->pages) > 0) drop_page(atlas, 0);
    arrfree(atlas->pages);
    hmfree(atlas->entries);
    free(atlas);
}

void atlas_start_picture(Atlas *atlas) {
    atlas->picture++;
}

int64_t atlas_texel_count(const Atlas *atlas) {
    int64_t count = 0;
    FOR_EACH (page, atlas->pages) count += (int64_t)(*page)->width * (*page)->height;
    return count;
}

// False if the present picture uses them all.
static bool drop_stalest_page(Atlas *atlas) {
    ptrdiff_t stalest = -1;
    int64_t oldest = atlas->picture;
    for (ptrdiff_t i = 0; i < arrlen(atlas->pages); i++) {
        if (atlas->pages[i]->last_picture >= oldest) continue;
        oldest = atlas->pages[i]->last_picture;
        stalest = i;
    }
    if (stalest >= 0) drop_page(atlas, stalest);
    return stalest >= 0;
}

static Page *add_page(Atlas *atlas, int width, int height) {
    int64_t room_for_others = ATLAS_BUDGET_TEXELS - (int64_t)width * height;
    while (atlas_texel_count(atlas) > room_for_others && drop_stalest_page(atlas)) continue;
    Page *page = NEW(Page);
    *page = (Page){.texture = texture_create(width, height), .width = width, .height = height};
    arrput(atlas->pages, page);
    return page;
}

static Page *page_with_room(Atlas *atlas, const Bitmap *bitmap) {
    int count = bitmap->width * bitmap->height, side = atlas->largest_side;
    if (count > LARGEST_SHARED_BITMAP) {
        if (bitmap->width <= side && bitmap->height <= side)
            return add_page(atlas, bitmap->width, bitmap->height);
        return add_page(atlas, side, (count - 1) / side + 1);
    }
    if (!atlas->filling || atlas->filling->used + count > SHARED_PAGE_TEXELS)
        atlas->filling = add_page(atlas, SHARED_PAGE_SIDE, SHARED_PAGE_SIDE);
    return atlas->filling;
}

// In up to three pieces: the rest of a row, whole rows, and the start of a row.
static void append_texels(Page *page, const Pixel *texels, int count) {
    glBindTexture(GL_TEXTURE_2D, page->texture);
    while (count > 0) {
        int x = page->used % page->width, y = page->used / page->width;
        int width = clamp_int(count, 0, page->width - x), height = width == page->width ? count / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        texels += width * height;
        count -= width * height;
        page->used += width * height;
    }
}

static Entry upload(Atlas *atlas, Bitmap *bitmap) {
    Page *page = page_with_room(atlas, bitmap);
    Entry entry = {bitmap->id, page, page->used};
    append_texels(page, (const Pixel *)bitmap_pixels(bitmap), bitmap->width * bitmap->height);
    arrput(page->bitmap_ids, bitmap->id);
    hmputs(atlas->entries, entry);
    return entry;
}

AtlasPlace atlas_place(Atlas *atlas, Bitmap *bitmap) {
    const Entry *known = hmgetp_null(atlas->entries, bitmap->id);
    Entry entry = known ? *known : upload(atlas, bitmap);
    entry.page->last_picture = atlas->picture;
    return (AtlasPlace){entry.page->texture, entry.first_texel};
}

GLuint texture_create(int width, int height) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}
