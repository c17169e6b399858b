// Decoded images that outlast a battle, and that any thread may add to. An image is known by the contents of
// its file, so one that was edited can never be mistaken for its former self.
#pragma once

#include "assets/image.h"

typedef struct ImageCache ImageCache;

typedef struct ImageKey {
    uint64_t hash; // of the file
    int width, height;
} ImageKey;

ImageKey image_key(const Buffer *file, int width, int height);

// Of its pixels, once decoded.
static inline int64_t image_key_bytes(ImageKey key) {
    return (int64_t)key.width * key.height * BYTES_PER_PIXEL;
}

// A smaller image decodes in a fraction of a millisecond.
static inline bool image_is_costly(int width, int height) {
    return (int64_t)width * height >= 256 * 256;
}

// `room` bounds the bytes of the images that nobody has borrowed.
NEVER_NULL ImageCache *image_cache_create(int64_t room);
// Return what was borrowed first.
void image_cache_destroy(ImageCache *cache);
int64_t image_cache_room(const ImageCache *cache);
int64_t image_cache_idle_bytes(ImageCache *cache);

// Decodes the file, unless that has been done or another thread is doing it. NULL where codec_try_decode
// refuses it.
const Bitmap *image_cache_borrow(ImageCache *cache, ImageKey key, const Buffer *file);
void image_cache_return(ImageCache *cache, const Bitmap *bitmap);

// For images that may be wanted later. One of more `worth` takes the room of those of less. An image that has
// been borrowed since it was given its worth has none.

bool image_cache_has_room(ImageCache *cache, int64_t bytes, int64_t worth);
// False if the image is not there.
bool image_cache_raise(ImageCache *cache, ImageKey key, int64_t worth);
// Only raises one that is already there.
void image_cache_add(ImageCache *cache, ImageKey key, const Buffer *file, int64_t worth);
// Leaves every image there, but worth nothing.
void image_cache_devalue(ImageCache *cache);
