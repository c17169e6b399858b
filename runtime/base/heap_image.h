// A copy of a whole heap, which can be put back into that same heap any number of times.
#pragma once

#include "base/heap.h"
#include "base/memory.h"

// Start from `HeapImage image = {0};`.
typedef struct HeapImage {
    struct HeapPage **pages; // stb_ds array
} HeapImage;

// Pages that are the same as in `similar`, which may be empty, are shared with it rather than copied.
HeapImage heap_image_take(const Heap *heap, const HeapImage *similar);
void heap_image_restore(Heap *heap, const HeapImage *image);
// Another image of the same pages.
HeapImage heap_image_share(const HeapImage *image);
void heap_image_free(HeapImage *image);

// The first write to new memory can take far longer than the copy itself. So each call makes a few pages
// ready for the next image of the heap, up to 24 MB.
void heap_images_add_spares(const Heap *heap);
void heap_images_free_spares(void);

// The bytes that all of this thread's images take up together.
size_t heap_images_size(void);
