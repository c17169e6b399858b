#include "assets/image_cache.h"

#include "assets/codec.h"
#include "base/containers.h"
#include "base/digest.h"
#include "platform/thread.h"

typedef struct Cached {
    Bitmap bitmap; // first, so that a Bitmap * can be cast back; without pixels if the file is damaged
    ImageKey key;
    int64_t priority;
    int borrowers;
    bool is_decoding; // until then, its bitmap must not be read and it must not be removed
} Cached;

struct ImageCache {
    int64_t capacity;
    Lock *lock; // held around every static function below
    Cached **images;
};

ImageKey image_key(const Buffer *file, int width, int height) {
    Digest digest = {0};
    digest_bytes(&digest, buffer_text(file), file->length);
    return (ImageKey){digest.hash, width, height};
}

ImageCache *image_cache_create(int64_t capacity) {
    ImageCache *cache = NEW(ImageCache);
    *cache = (ImageCache){.capacity = capacity, .lock = lock_create()};
    return cache;
}

static void free_image(Cached *image) {
    mem_free(image->bitmap.pixels);
    mem_free(image);
}

void image_cache_destroy(ImageCache *cache) {
    FOR_EACH (image, cache->images) free_image(*image);
    arrfree(cache->images);
    lock_destroy(cache->lock);
    mem_free(cache);
}

int64_t image_cache_capacity(const ImageCache *cache) {
    return cache->capacity;
}

static Cached *find(const ImageCache *cache, ImageKey key) {
    FOR_EACH (image, cache->images) {
        ImageKey other = (*image)->key;
        if (other.hash == key.hash && other.width == key.width && other.height == key.height) return *image;
    }
    return NULL;
}

static bool raise_priority(ImageCache *cache, ImageKey key, int64_t priority) {
    Cached *image = find(cache, key);
    if (image && image->priority < priority) image->priority = priority;
    return image != NULL;
}

static int64_t idle_bytes(const ImageCache *cache, int64_t least_priority) {
    int64_t bytes = 0;
    FOR_EACH (image, cache->images)
        if ((*image)->borrowers == 0 && (*image)->priority >= least_priority)
            bytes += image_key_bytes((*image)->key);
    return bytes;
}

// The image to evict, or -1. Ties go to the newest, since a restarted battle needs the oldest first.
static ptrdiff_t lowest_priority(const ImageCache *cache) {
    ptrdiff_t least = -1;
    for (ptrdiff_t i = 0; i < arrlen(cache->images); i++) {
        const Cached *image = cache->images[i];
        if (image->borrowers > 0 || image->is_decoding) continue;
        if (least < 0 || image->priority <= cache->images[least]->priority) least = i;
    }
    return least;
}

static void trim(ImageCache *cache) {
    ptrdiff_t index;
    while (idle_bytes(cache, 0) > cache->capacity && (index = lowest_priority(cache)) >= 0) {
        free_image(cache->images[index]);
        arrdel(cache->images, index);
    }
}

static Bitmap decode(ImageKey key, const Buffer *file) {
    int width, height;
    uint8_t *pixels = codec_decode(file, &width, &height, NULL);
    if (pixels && width == key.width && height == key.height) return bitmap_of_pixels(pixels, width, height);
    mem_free(pixels);
    return (Bitmap){0};
}

// Releases the lock while it decodes.
static Cached *add(ImageCache *cache, Cached wanted, const Buffer *file) {
    Cached *image = NEW(Cached);
    *image = wanted;
    image->is_decoding = true;
    arrput(cache->images, image);
    trim(cache);
    lock_release(cache->lock);
    Bitmap bitmap = decode(wanted.key, file);
    lock_acquire(cache->lock);
    image->bitmap = bitmap;
    image->is_decoding = false;
    lock_wake_all(cache->lock);
    return image;
}

int64_t image_cache_idle_bytes(ImageCache *cache) {
    lock_acquire(cache->lock);
    int64_t bytes = idle_bytes(cache, 0);
    lock_release(cache->lock);
    return bytes;
}

const Bitmap *image_cache_borrow(ImageCache *cache, ImageKey key, const Buffer *file) {
    lock_acquire(cache->lock);
    Cached *image = find(cache, key);
    if (image)
        image->borrowers++;
    else
        image = add(cache, (Cached){.key = key, .borrowers = 1}, file);
    image->priority = 0;
    while (image->is_decoding) lock_wait(cache->lock);
    lock_release(cache->lock);
    if (image->bitmap.pixels) return &image->bitmap;
    image_cache_return(cache, &image->bitmap);
    return NULL;
}

void image_cache_return(ImageCache *cache, const Bitmap *bitmap) {
    lock_acquire(cache->lock);
    ((Cached *)bitmap)->borrowers--;
    trim(cache);
    lock_release(cache->lock);
}

bool image_cache_has_room(ImageCache *cache, int64_t bytes, int64_t priority) {
    lock_acquire(cache->lock);
    bool has_room = idle_bytes(cache, priority) + bytes <= cache->capacity;
    lock_release(cache->lock);
    return has_room;
}

bool image_cache_raise(ImageCache *cache, ImageKey key, int64_t priority) {
    lock_acquire(cache->lock);
    bool is_there = raise_priority(cache, key, priority);
    lock_release(cache->lock);
    return is_there;
}

void image_cache_add(ImageCache *cache, ImageKey key, const Buffer *file, int64_t priority) {
    lock_acquire(cache->lock);
    if (!raise_priority(cache, key, priority)) add(cache, (Cached){.key = key, .priority = priority}, file);
    lock_release(cache->lock);
}

void image_cache_reset_priorities(ImageCache *cache) {
    lock_acquire(cache->lock);
    FOR_EACH (image, cache->images) (*image)->priority = 0;
    lock_release(cache->lock);
}
