#include "base/heap_image.h"

#include "base/containers.h"

typedef struct HeapPage {
    size_t users;
    char bytes[HEAP_PAGE_SIZE];
} HeapPage;

static _Thread_local size_t page_count;
static _Thread_local HeapPage **spares; // stb_ds array

static HeapPage *take_page(const char *bytes, HeapPage *similar) {
    if (similar && memcmp(similar->bytes, bytes, HEAP_PAGE_SIZE) == 0) {
        similar->users++;
        return similar;
    }
    HeapPage *page = arrlen(spares) > 0 ? arrpop(spares) : mem_resize(NULL, sizeof *page);
    page_count++;
    page->users = 1;
    memcpy(page->bytes, bytes, HEAP_PAGE_SIZE);
    return page;
}

HeapImage heap_image_take(const Heap *heap, const HeapImage *similar) {
    HeapImage image = {0};
    size_t extent = heap_extent(heap);
    heap_begin_copy(heap, extent);
    for (size_t i = 0; i < extent / HEAP_PAGE_SIZE; i++) {
        HeapPage *candidate = i < arrlenu(similar->pages) ? similar->pages[i] : NULL;
        arrput(image.pages, take_page(heap->space.start + i * HEAP_PAGE_SIZE, candidate));
    }
    heap_end_copy(heap);
    return image;
}

void heap_image_restore(Heap *heap, const HeapImage *image) {
    heap_begin_copy(heap, arrlenu(image->pages) * HEAP_PAGE_SIZE);
    for (size_t i = 0; i < arrlenu(image->pages); i++)
        memcpy(heap->space.start + i * HEAP_PAGE_SIZE, image->pages[i]->bytes, HEAP_PAGE_SIZE);
    heap_end_copy(heap);
}

HeapImage heap_image_share(const HeapImage *image) {
    HeapImage copy = {0};
    FOR_EACH (page, image->pages) {
        (*page)->users++;
        arrput(copy.pages, *page);
    }
    return copy;
}

void heap_image_free(HeapImage *image) {
    FOR_EACH (page, image->pages) {
        if (--(*page)->users > 0) continue;
        mem_free(*page);
        page_count--;
    }
    arrfree(image->pages);
}

void heap_images_add_spares(const Heap *heap) {
    enum { PAGES_AT_ONCE = 32, MOST_BYTES = 24 << 20 };
    size_t wanted = (heap_extent(heap) < MOST_BYTES ? heap_extent(heap) : MOST_BYTES) / HEAP_PAGE_SIZE;
    for (int i = 0; i < PAGES_AT_ONCE && arrlenu(spares) < wanted; i++) {
        HeapPage *page = mem_resize(NULL, sizeof *page);
        memset(page, 1, sizeof *page); // zeroes would let the compiler use calloc, which writes nothing
        arrput(spares, page);
    }
}

void heap_images_free_spares(void) {
    FOR_EACH (page, spares) mem_free(*page);
    arrfree(spares);
}

size_t heap_images_size(void) {
    return page_count * sizeof(HeapPage);
}
