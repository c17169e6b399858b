#include "files/store.h"

#include "base/containers.h"
#include "base/heap.h"
#include "files/path.h"

// Counted for every item, so that a great many empty ones are limited too.
enum { ITEM_OVERHEAD = 128 };

static char *key_for(const Store *store, const char *name) {
    if (!store->ignores_case) return mem_string(name);
    Buffer key = {0};
    path_fold(&key, name, strlen(name));
    return buffer_take(&key);
}

static StoreItem *find(Store *store, const char *name) {
    if (!store->items) return NULL;
    if (!store->ignores_case) return shgetp_null(store->items, name);
    char *key = key_for(store, name);
    StoreItem *item = shgetp_null(store->items, key);
    mem_free(key);
    return item;
}

Value store_get(Store *store, const char *name) {
    const StoreItem *item = find(store, name);
    return item ? item->value : value_nil();
}

static int64_t size_of(const char *name, Value value) {
    return ITEM_OVERHEAD + (int64_t)strlen(name) + (value.type == VALUE_STRING ? value.length : 0);
}

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static bool is_same(Value a, Value b) {
    if (a.type != b.type) return false;
    if (a.type == VALUE_STRING)
        return a.length == b.length && memcmp(a.string, b.string, (size_t)a.length) == 0;
    if (a.type == VALUE_NUMBER) return bits_of(a.number) == bits_of(b.number);
    return a.type != VALUE_BOOLEAN || a.boolean == b.boolean;
}

static void free_contents(StoreItem *item) {
    if (item->value.type == VALUE_STRING) mem_free((char *)item->value.string);
    mem_free(item->name);
}

static void drop(Store *store, StoreItem *item) {
    char *key = item->key;
    store->bytes -= size_of(item->name, item->value);
    free_contents(item);
    (void)shdel(store->items, key);
    mem_free(key);
}

static Value copy_of(Value value) {
    if (value.type != VALUE_STRING) return value;
    Buffer bytes = {0};
    buffer_append(&bytes, value.string, (size_t)value.length);
    value.string = buffer_take(&bytes);
    return value;
}

// The copies are made first, because the arguments may point into the item being replaced.
static void set(Store *store, const char *name, Value value) {
    StoreItem *old = find(store, name);
    if (is_same(old ? old->value : value_nil(), value)) return;
    if (value.type == VALUE_NIL && !store->tracks_changes) {
        drop(store, old);
        return;
    }
    StoreItem item = {old ? old->key : key_for(store, name), mem_string(name), copy_of(value),
                      store->tracks_changes};
    store->bytes += size_of(name, value) - (old ? size_of(old->name, old->value) : 0);
    store->has_changes = store->tracks_changes;
    if (old) {
        free_contents(old);
        *old = item;
    } else {
        shputs(store->items, item);
    }
}

// Saved data outlives the battle that sets it.
void store_set(Store *store, const char *name, Value value) {
    Heap *heap = mem_use_heap(heap_of(store));
    set(store, name, value);
    mem_use_heap(heap);
}

bool store_has_room(Store *store, const char *name, Value value, const Limits *limits, Error *error) {
    const StoreItem *old = find(store, name);
    int64_t growth = size_of(name, value) - (old ? size_of(old->name, old->value) : 0);
    return value.type == VALUE_NIL || growth <= 0 ||
           limit_allows(limits, LIMIT_SAVED_BYTES, store->bytes + growth, "the saved data", error);
}

// Sizes are rounded up so that most additions find the block large enough already.
bool store_append(Store *store, const char *name, Value text, const Limits *limits, Error *error) {
    if (text.length == 0) return true;
    if (!limit_allows(limits, LIMIT_SAVED_BYTES, store->bytes + text.length, "the saved data", error))
        return false;
    StoreItem *item = find(store, name);
    size_t length = (size_t)item->value.length + (size_t)text.length, size = 1;
    while (size <= length) size *= 2;
    char *bytes = mem_resize((char *)item->value.string, size);
    memcpy(bytes + item->value.length, text.string, (size_t)text.length);
    bytes[length] = '\0';
    item->value = (Value){.type = VALUE_STRING, .length = (int)length, .string = bytes};
    store->bytes += text.length;
    store->has_changes = item->is_changed = store->tracks_changes;
    return true;
}

void store_clear(Store *store) {
    for (ptrdiff_t i = 0; i < shlen(store->items); i++) {
        free_contents(&store->items[i]);
        mem_free(store->items[i].key);
    }
    shfree(store->items);
    store->bytes = 0;
    store->has_changes = false;
}

static int compare_items(const void *a, const void *b) {
    return strcmp((*(const StoreItem *const *)a)->key, (*(const StoreItem *const *)b)->key);
}

const StoreItem **store_sorted(const Store *store) {
    const StoreItem **sorted = NULL;
    for (ptrdiff_t i = 0; i < shlen(store->items); i++)
        if (store->items[i].value.type != VALUE_NIL) arrput(sorted, &store->items[i]);
    arrsort(sorted, compare_items);
    return sorted;
}

void store_copy_changes(Store *store, const Store *changed) {
    for (ptrdiff_t i = 0; i < shlen(changed->items); i++)
        if (changed->items[i].is_changed) store_set(store, changed->items[i].name, changed->items[i].value);
}

// Backwards, because dropping an item moves the last one into its place.
void store_become(Store *store, Store *wanted) {
    for (ptrdiff_t i = shlen(store->items) - 1; i >= 0; i--)
        store_set(store, store->items[i].name, store_get(wanted, store->items[i].name));
    for (ptrdiff_t i = 0; i < shlen(wanted->items); i++)
        store_set(store, wanted->items[i].name, wanted->items[i].value);
}

void store_forget_changes(Store *store) {
    for (ptrdiff_t i = shlen(store->items) - 1; i >= 0; i--) {
        store->items[i].is_changed = false;
        if (store->items[i].value.type == VALUE_NIL) drop(store, &store->items[i]);
    }
    store->has_changes = false;
}
