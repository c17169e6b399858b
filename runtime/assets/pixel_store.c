#include "assets/pixel_store.h"

#include "assets/codec.h"
#include "base/containers.h"

typedef struct Stored {
    ImageKey key;
    Bitmap bitmap;
    ImageCache *lender;
    const Bitmap *borrowed; // from that
} Stored;

struct PixelStore {
    Stored *images; // stb_ds map
};

PixelStore *pixel_store_create(void) {
    Heap *heap = mem_use_heap(NULL);
    PixelStore *store = NEW(PixelStore);
    hmdefaults(store->images, (Stored){0});
    mem_use_heap(heap);
    return store;
}

void pixel_store_destroy(PixelStore *store) {
    for (Stored *image = store->images; image < store->images + hmlen(store->images); image++) {
        if (image->borrowed)
            image_cache_return(image->lender, image->borrowed);
        else
            mem_free(image->bitmap.pixels);
    }
    hmfree(store->images);
    mem_free(store);
}

static const Bitmap *find(PixelStore *store, ImageKey key) {
    const Stored *image = hmgetp_null(store->images, key);
    return image ? &image->bitmap : NULL;
}

static void add(PixelStore *store, ImageKey key, const Buffer *file, ImageCache *cache, Error *error) {
    Stored image = {
        .key = key, .lender = cache, .borrowed = cache ? image_cache_borrow(cache, key, file) : NULL};
    int width, height;
    uint8_t *pixels = image.borrowed ? NULL : codec_decode(file, &width, &height, error);
    if (!image.borrowed && !pixels) return;
    image.bitmap = image.borrowed ? *image.borrowed : bitmap_of_pixels(pixels, width, height);
    hmputs(store->images, image);
}

const Bitmap *pixel_store_get(PixelStore *store, ImageKey key, const Buffer *file, ImageCache *cache,
                              Error *error) {
    Heap *heap = mem_use_heap(NULL);
    if (!find(store, key)) add(store, key, file, cache, error);
    mem_use_heap(heap);
    return find(store, key);
}

// The zeroes are never written to, so they take no real memory.
static void add_blank(PixelStore *store, ImageKey key) {
    Bitmap blank = {
        .width = key.width, .height = key.height, .pixels = mem_zeroed((size_t)image_key_bytes(key), 1)};
    blank.id = 2 * ((uint64_t)key.width << 32 | (uint64_t)key.height); // even, unlike any hash
    hmputs(store->images, ((Stored){.key = key, .bitmap = blank}));
}

const Bitmap *pixel_store_blank(PixelStore *store, int width, int height) {
    ImageKey key = {0, width, height};
    Heap *heap = mem_use_heap(NULL);
    if (!find(store, key)) add_blank(store, key);
    mem_use_heap(heap);
    return find(store, key);
}
