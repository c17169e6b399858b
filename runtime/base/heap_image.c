#include "base/heap_image.h"

#include "base/containers.h"

typedef struct HeapPage {
    size_t users;
    char bytes[HEAP_PAGE_SIZE];
} HeapPage;

static _Thread_local size_t page_count; // the spares too
static _Thread_local HeapPage **spares; // stb_ds array

static HeapPage *new_page(void) {
    page_count++;
    return mem_resize(NULL, sizeof(HeapPage));
}

static void free_page(HeapPage *page) {
    mem_free(page);
    page_count--;
}

static HeapPage *take_page(const char *bytes, HeapPage *similar) {
    if (similar && memcmp(similar->bytes, bytes, HEAP_PAGE_SIZE) == 0) {
        similar->users++;
        return similar;
    }
    HeapPage *page = arrlen(spares) > 0 ? arrpop(spares) : new_page();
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
    FOR_EACH (page, image->pages)
        if (--(*page)->users == 0) free_page(*page);
    arrfree(image->pages);
}

void heap_images_add_spares(const Heap *heap) {
    enum { PAGES_AT_ONCE = SPARE_BYTES_AT_ONCE / sizeof(HeapPage) };
    for (int i = 0; i < PAGES_AT_ONCE && arrlenu(spares) < heap_extent(heap) / HEAP_PAGE_SIZE; i++) {
        HeapPage *page = memset(new_page(), 1, sizeof *page); // zeroes would let the compiler use calloc
        arrput(spares, page);
    }
}

void heap_images_free_spares(void) {
    FOR_EACH (page, spares) free_page(*page);
    arrfree(spares);
}

size_t heap_images_size(void) {
    return page_count * sizeof(HeapPage);
}
