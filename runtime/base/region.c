#include "base/region.h"

#include "base/buffer.h"

#include <string.h>

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8 };

struct RegionBlock {
    RegionBlock *older;
    size_t size, size_of_older;
    char bytes[];
};

size_t region_size(const Region *region) {
    return region->newest ? region->newest->size_of_older + region->newest->size : 0;
}

static void add_block(Region *region, size_t size) {
    RegionBlock *block = mem_resize_beside(region, NULL, sizeof *block + size);
    block->older = region->newest;
    block->size = size;
    block->size_of_older = region_size(region);
    *region = (Region){.newest = block};
}

static void drop_block(Region *region) {
    RegionBlock *block = region->newest;
    region->newest = block->older;
    mem_free(block);
}

void *region_alloc(Region *region, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!region->newest || size > region->newest->size - region->used)
        add_block(region, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    char *bytes = region->newest->bytes + region->used;
    region->used += size;
    return memset(bytes, 0, size);
}

char *region_substring(Region *region, const char *text, size_t length) {
    return memcpy(region_alloc(region, length + 1), text, length);
}

char *region_string(Region *region, const char *text) {
    return region_substring(region, text, strlen(text));
}

char *region_format(Region *region, const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    char *text = region_substring(region, buffer_text(&buffer), buffer.length);
    buffer_free(&buffer);
    return text;
}

void region_rewind(Region *region, Region mark) {
    while (region->newest && region->newest != mark.newest && region->newest->older) drop_block(region);
    region->used = mark.used;
}

void region_clear(Region *region) {
    region_rewind(region, (Region){0});
}

void region_free(Region *region) {
    while (region->newest) drop_block(region);
    region->used = 0;
}
