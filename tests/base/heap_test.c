#include "base/containers.h"
#include "base/heap_image.h"
#include "base/random.h"
#include "platform/address_space.h"
#include "support/test.h"

enum { SLOTS = 300, SPACE = 64 << 20 };

// Each block is filled with one byte, so an overlap or a lost copy shows.
typedef struct Slot {
    char *block;
    size_t size;
    char filling;
} Slot;

static void check_slot(const Slot *slot, size_t size) {
    size_t same = 0;
    while (same < size && slot->block[same] == slot->filling) same++;
    assert_int_equal(same, size);
}

static void churn(Heap *heap, Slot *slots, Random *random, int changes) {
    while (changes-- > 0) {
        Slot *slot = &slots[random_below(random, SLOTS)];
        size_t size = 1 + (size_t)random_below(random, 2 << random_below(random, 14));
        if (random_below(random, 3) == 0) {
            check_slot(slot, slot->size);
            heap_free(heap, slot->block);
            *slot = (Slot){0};
            continue;
        }
        slot->block = heap_resize(heap, slot->block, size);
        assert_int_equal((uintptr_t)slot->block % 16, 0);
        check_slot(slot, size < slot->size ? size : slot->size);
        *slot = (Slot){slot->block, size, (char)changes};
        memset(slot->block, slot->filling, size);
    }
}

static void close_heap(Heap *heap) {
    heap_close(heap);
    address_space_release(heap->space);
}

TEST(blocks_keep_their_contents_and_freeing_them_all_empties_the_heap) {
    Heap heap;
    Slot slots[SLOTS] = {0};
    assert_true(heap_open(&heap, address_space_reserve(SPACE)));
    churn(&heap, slots, &(Random){1}, 20000);
    assert_false(heap_is_empty(&heap));
    assert_true(heap_extent(&heap) < 2 << 20);
    for (int i = 0; i < SLOTS; i++) heap_free(&heap, slots[i].block);
    assert_true(heap_is_empty(&heap));
    assert_null(heap_resize(&heap, NULL, SPACE));
    close_heap(&heap);
}

TEST(an_image_puts_every_block_back_and_shares_its_unchanged_pages) {
    Heap heap;
    Slot slots[SLOTS] = {0}, kept[SLOTS];
    assert_true(heap_open(&heap, address_space_reserve(SPACE)));
    churn(&heap, slots, &(Random){2}, 2000);
    memcpy(kept, slots, sizeof slots);
    HeapImage image = heap_image_take(&heap, &(HeapImage){0});
    size_t size = heap_images_size();
    HeapImage twin = heap_image_take(&heap, &image);
    assert_int_equal(heap_images_size(), size);
    heap_image_free(&image);
    for (uint64_t round = 0; round < 3; round++) {
        churn(&heap, slots, &(Random){round}, 2000);
        heap_image_restore(&heap, &twin);
        memcpy(slots, kept, sizeof slots);
        for (int i = 0; i < SLOTS; i++) check_slot(&slots[i], slots[i].size);
    }
    heap_image_free(&twin);
    assert_int_equal(heap_images_size(), 0);
    close_heap(&heap);
}

TEST(a_block_stays_where_it_was_made) {
    Heap heap;
    assert_true(heap_open(&heap, address_space_reserve(SPACE)));
    char *outside = mem_string("outside");
    mem_use_heap(&heap);
    char *inside = mem_string("inside");
    outside = mem_resize(outside, 1000);
    mem_use_heap(NULL);
    inside = mem_resize(inside, 1000);
    assert_null(heap_of(outside));
    assert_ptr_equal(heap_of(inside), &heap);
    mem_free(inside);
    mem_free(outside);
    assert_true(heap_is_empty(&heap));
    close_heap(&heap);
}
