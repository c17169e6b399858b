#include "base/heap_image.h"
#include "platform/address_space.h"
#include "sandbox.h"

#define COMPILED "require('jit.util').traceinfo(1)"

static void expect_sum(Sandbox *sandbox) {
    assert_string_equal(sandbox_run(sandbox, "return sum(5000)"), "12502500");
}

TEST(a_copy_keeps_the_traces_and_can_be_put_back_after_their_code_is_freed) {
    Heap heap;
    assert_true(heap_open(&heap, address_space_reserve(1 << 30)));
    mem_use_heap(&heap);
    Sandbox *sandbox = sandbox_open((DialectOptions){0}, NULL);
    sandbox_run(sandbox, "function sum(n) local s = 0 for i = 1, n do s = s + i end return s end");
    expect_sum(sandbox);
    dialect_before_copy(sandbox->dialect);
    sandbox_host(sandbox, "assert(" COMPILED ")");

    mem_use_heap(NULL);
    HeapImage image = heap_image_take(&heap, &(HeapImage){0});
    mem_use_heap(&heap);
    for (int i = 0; i < 3; i++) {
        dialect_before_restore(sandbox->dialect);
        heap_image_restore(&heap, &image);
        dialect_after_restore(sandbox->dialect);
        sandbox_host(sandbox, "assert(not " COMPILED ")");
        expect_sum(sandbox);
    }
    sandbox_close(sandbox);
    mem_use_heap(NULL);
    heap_image_free(&image);
    heap_close(&heap);
    address_space_release(heap.space);
}
