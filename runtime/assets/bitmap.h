// Bitmaps that come from a mod's files.
#pragma once

#include "assets/prefetcher.h"

// What the bitmaps of one battle share.
typedef struct BitmapBudget {
    Context *context;
    Files *files;
    Prefetcher *prefetcher; // optional
    int64_t bytes;          // of decoded pixels, and of the copies below
} BitmapBudget;

typedef struct BitmapSource {
    BitmapBudget *budget;
    const File *file;
    Buffer copy;            // of a written file, which the mod may write again before the pixels are wanted
    const Bitmap *borrowed; // from the prefetcher's cache, if the pixels are its
} BitmapSource;

// Reads no more than the header of a shipped file.
Bitmap *bitmap_open(BitmapBudget *budget, const File *file, Error *error);
// Whether opening the file again would give the same pixels.
bool bitmap_is_current(const Bitmap *bitmap, const File *file);
// They are decoded again if anyone asks.
void bitmap_drop_pixels(Bitmap *bitmap);
void bitmap_close(Bitmap *bitmap);
