#include "render/atlas.h"

#include "base/containers.h"
#include "render/pixel.h"

#include <stb_rect_pack.h>

enum { SHARED_PAGE_SIDE = 1024, LARGEST_SHARED_BITMAP = SHARED_PAGE_SIDE * SHARED_PAGE_SIDE / 4 };

typedef struct Page {
    GLuint texture;
    int width, height;
    bool is_shared;       // and so begins with a white texel
    int64_t last_picture; // that drew from it
    uint64_t *bitmap_ids; // stb_ds array
} Page;

typedef struct Entry {
    uint64_t key; // the bitmap's id
    Page *page;
    int x, y;
} Entry;

struct Atlas {
    int largest_side;
    int64_t picture;
    Page **pages;         // stb_ds array
    Page *filling;        // the shared page that takes new bitmaps, or NULL
    Entry *entries;       // stb_ds map
    stbrp_context packer; // of `filling`
    stbrp_node skyline[SHARED_PAGE_SIDE];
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
    mem_free(page);
}

void atlas_destroy(Atlas *atlas) {
    while (arrlen(atlas->pages) > 0) drop_page(atlas, 0);
    arrfree(atlas->pages);
    hmfree(atlas->entries);
    mem_free(atlas);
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
static bool drop_oldest_page(Atlas *atlas) {
    ptrdiff_t unused = -1;
    int64_t oldest = atlas->picture;
    for (ptrdiff_t i = 0; i < arrlen(atlas->pages); i++) {
        if (atlas->pages[i]->last_picture >= oldest) continue;
        oldest = atlas->pages[i]->last_picture;
        unused = i;
    }
    if (unused >= 0) drop_page(atlas, unused);
    return unused >= 0;
}

static Page *add_page(Atlas *atlas, int width, int height) {
    int64_t room_for_others = ATLAS_BUDGET_TEXELS - (int64_t)width * height;
    while (atlas_texel_count(atlas) > room_for_others && drop_oldest_page(atlas)) continue;
    Page *page = NEW(Page);
    *page = (Page){.texture = texture_create(width, height, GL_RGBA), .width = width, .height = height};
    arrput(atlas->pages, page);
    return page;
}

bool atlas_folds(const Atlas *atlas, const Bitmap *bitmap) {
    return bitmap->width > atlas->largest_side || bitmap->height > atlas->largest_side;
}

static void copy_texels(int x, int y, int width, int height, const Pixel *texels) {
    if (width > 0 && height > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void add_shared_page(Atlas *atlas) {
    atlas->filling = add_page(atlas, SHARED_PAGE_SIDE, SHARED_PAGE_SIDE);
    atlas->filling->is_shared = true;
    stbrp_init_target(&atlas->packer, SHARED_PAGE_SIDE, SHARED_PAGE_SIDE, atlas->skyline,
                      COUNT_OF(atlas->skyline));
    stbrp_pack_rects(&atlas->packer, &(stbrp_rect){.w = 1, .h = 1}, 1); // the first goes in the corner
    copy_texels(0, 0, 1, 1, &(Pixel){PIXEL_WHITE});
}

static Entry find_shared_room(Atlas *atlas, const Bitmap *bitmap) {
    stbrp_rect room = {.w = bitmap->width, .h = bitmap->height};
    while (!atlas->filling || !stbrp_pack_rects(&atlas->packer, &room, 1)) add_shared_page(atlas);
    return (Entry){bitmap->id, atlas->filling, room.x, room.y};
}

static Entry find_room(Atlas *atlas, const Bitmap *bitmap) {
    int width = bitmap->width, height = bitmap->height, side = atlas->largest_side;
    if (width * height <= LARGEST_SHARED_BITMAP && max_int(width, height) < SHARED_PAGE_SIDE)
        return find_shared_room(atlas, bitmap);
    Page *page = atlas_folds(atlas, bitmap) ? add_page(atlas, side, (width * height - 1) / side + 1)
                                            : add_page(atlas, width, height);
    return (Entry){bitmap->id, page, 0, 0};
}

static void copy_folded(const Page *page, const Pixel *texels, int count) {
    int rows = count / page->width;
    copy_texels(0, 0, page->width, rows, texels);
    copy_texels(0, rows, count % page->width, 1, texels + rows * page->width);
}

static Entry upload(Atlas *atlas, Bitmap *bitmap) {
    Entry entry = find_room(atlas, bitmap);
    const Pixel *texels = (const Pixel *)bitmap_pixels(bitmap);
    glBindTexture(GL_TEXTURE_2D, entry.page->texture);
    if (atlas_folds(atlas, bitmap))
        copy_folded(entry.page, texels, bitmap->width * bitmap->height);
    else
        copy_texels(entry.x, entry.y, bitmap->width, bitmap->height, texels);
    arrput(entry.page->bitmap_ids, bitmap->id);
    hmputs(atlas->entries, entry);
    return entry;
}

static AtlasPlace use_page(const Atlas *atlas, Page *page, int x, int y) {
    page->last_picture = atlas->picture;
    return (AtlasPlace){page->texture, x, y};
}

AtlasPlace atlas_place(Atlas *atlas, Bitmap *bitmap) {
    const Entry *known = hmgetp_null(atlas->entries, bitmap->id);
    Entry entry = known ? *known : upload(atlas, bitmap);
    return use_page(atlas, entry.page, entry.x, entry.y);
}

AtlasPlace atlas_place_white(Atlas *atlas, GLuint preferred_texture) {
    FOR_EACH (page, atlas->pages)
        if ((*page)->is_shared && (*page)->texture == preferred_texture) return use_page(atlas, *page, 0, 0);
    if (!atlas->filling) add_shared_page(atlas);
    return use_page(atlas, atlas->filling, 0, 0);
}

// Not GL_RGBA8, for which Mesa ignores the order.
GLuint texture_create(int width, int height, GLenum order) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, order, GL_UNSIGNED_BYTE, NULL);
    return texture;
}
