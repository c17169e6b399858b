// The decoded pixels of one battle's shipped images. They lie outside the battle's heap and last as long as
// the store, so a snapshot neither copies them nor can be left pointing at nothing.
#pragma once

#include "assets/image_cache.h"

typedef struct PixelStore PixelStore;

NEVER_NULL PixelStore *pixel_store_create(void);
void pixel_store_destroy(PixelStore *store);

// Decodes the file, unless the store has one with the same contents. With a `cache`, which must outlive the
// store, the pixels are borrowed from that. The result lasts until the next call. NULL if the file is
// damaged.
const Bitmap *pixel_store_get(PixelStore *store, ImageKey key, const Buffer *file, ImageCache *cache,
                              Error *error);
// Transparent pixels.
NEVER_NULL const Bitmap *pixel_store_blank(PixelStore *store, int width, int height);
