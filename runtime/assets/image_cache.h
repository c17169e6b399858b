// Decoded images that outlast a battle, and that any thread may add to. An image is known by the contents of
// its file, so an edited file never gets its old pixels.
#pragma once

#include "assets/image.h"

typedef struct ImageCache ImageCache;

typedef struct ImageKey {
    uint64_t hash; // of the file
    int width, height;
} ImageKey;

ImageKey image_key(const Buffer *file, int width, int height);

// The size of its decoded pixels.
static inline int64_t image_key_bytes(ImageKey key) {
    return (int64_t)key.width * key.height * BYTES_PER_PIXEL;
}

// A smaller image decodes in a fraction of a millisecond.
static inline bool image_is_costly(int width, int height) {
    return (int64_t)width * height >= 256 * 256;
}

// `capacity` bounds the bytes of the images that nobody has borrowed.
NEVER_NULL ImageCache *image_cache_create(int64_t capacity);
// Return what was borrowed first.
void image_cache_destroy(ImageCache *cache);
int64_t image_cache_capacity(const ImageCache *cache);
int64_t image_cache_idle_bytes(ImageCache *cache);

// Decodes the file, unless that has been done or another thread is doing it. NULL if it is damaged.
const Bitmap *image_cache_borrow(ImageCache *cache, ImageKey key, const Buffer *file);
void image_cache_return(ImageCache *cache, const Bitmap *bitmap);

// For images that may be wanted later. When the cache is full, those of the lowest priority are evicted.
// Borrowing an image resets its priority to 0.

bool image_cache_has_room(ImageCache *cache, int64_t bytes, int64_t priority);
// False if the image is not there.
bool image_cache_raise(ImageCache *cache, ImageKey key, int64_t priority);
// If the image is already there, this only raises its priority.
void image_cache_add(ImageCache *cache, ImageKey key, const Buffer *file, int64_t priority);
// Sets every priority to 0.
void image_cache_reset_priorities(ImageCache *cache);
