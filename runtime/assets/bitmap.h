// Bitmaps that come from a mod's files.
#pragma once

#include "assets/pixel_store.h"
#include "assets/prefetcher.h"

// What the bitmaps of one battle share.
typedef struct BitmapBudget {
    Context *context;
    Files *files;
    PixelStore *store;
    Prefetcher *prefetcher; // optional
    int64_t bytes;          // of the pixels of every loaded image, decoded or not, and of the copies below
    int64_t decoded_bytes;  // of the pixels that are in memory
} BitmapBudget;

typedef struct BitmapSource {
    BitmapBudget *budget;
    const File *file;
    Buffer copy;      // of a written file, which the mod may write again before the pixels are wanted
    bool owns_pixels; // which are otherwise the store's
    bool is_charged;  // its pixels count in `bytes`
} BitmapSource;

// Reads no more than the header of a shipped file, unless --strict has it verified.
Bitmap *bitmap_open(BitmapBudget *budget, const File *file, Error *error);
// Whether opening the file again would give the same pixels.
bool bitmap_is_current(const Bitmap *bitmap, const File *file);
// Decodes the file just to see that it can be done.
bool bitmap_verify(const Bitmap *bitmap, Error *error);
// Counts its pixels against the limit, unless they already are. That happens when an image is loaded, not
// when it is decoded, so that drawing cannot end a battle.
bool bitmap_charge(Bitmap *bitmap, Error *error);
// Frees its pixels and stops counting them. They are decoded again if anyone asks.
void bitmap_unload(Bitmap *bitmap);
void bitmap_close(Bitmap *bitmap);
