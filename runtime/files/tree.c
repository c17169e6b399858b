#include "files/tree.h"

#include "base/containers.h"
#include "base/heap.h"
#include "files/path.h"

// One name from the listing of one source.
typedef struct Listed {
    const char *name, *key;
    PathKind kind;
    Source source;
    int order;
} Listed;

static const char *join(Tree *tree, const char *folder, const char *name) {
    size_t length = strlen(folder), name_length = strlen(name);
    char *path = region_alloc(&tree->region, length + name_length + 2);
    memcpy(path, folder, length + 1);
    if (length > 0) path[length++] = '/';
    memcpy(path + length, name, name_length + 1);
    return path;
}

static Entry *add_entry(Tree *tree, const char *path, const char *short_path, PathKind kind) {
    Entry *entry = region_alloc(&tree->region, sizeof *entry);
    entry->name = path_name(path);
    entry->kind = entry->shipped_kind = kind;
    entry->shipped = entry->written = (EntryFile){{path, short_path, false}, entry};
    arrput(tree->entries, entry);
    return entry;
}

Entry *tree_add_root(Tree *tree, const char *path) {
    path = region_string(&tree->region, path);
    return add_entry(tree, path, path, PATH_FOLDER);
}

// A folder's short path is the end of its path, so the same part of a child's path serves the child.
static Entry *new_child(Tree *tree, Entry *folder, const char *name, const char *key, PathKind kind) {
    const File *parent = &folder->shipped.file;
    const char *path =
        parent->path[0] ? join(tree, parent->path, name) : region_format(&tree->region, "/%s", name);
    size_t skipped = strlen(parent->path) - strlen(parent->short_path);
    Entry *child = add_entry(tree, path, path + skipped + (skipped > 0 && !parent->short_path[0]), kind);
    child->key = key;
    child->parent = folder;
    return child;
}

static void append_source(Tree *tree, Entry *entry, Source source) {
    Source **end = &entry->sources;
    while (*end) end = &(*end)->next;
    *end = region_alloc(&tree->region, sizeof source);
    **end = source;
}

void tree_add_source(Tree *tree, Entry *folder, Volume *volume, const char *path) {
    append_source(tree, folder, (Source){volume, region_string(&tree->region, path), NULL});
}

void tree_free(Tree *tree) {
    FOR_EACH (entry, tree->entries) arrfree((*entry)->children);
    arrfree(tree->entries);
    region_free(&tree->region);
}

// Passes a name through path_fold or path_decode.
static const char *convert(Tree *tree, void (*add)(Buffer *, const char *, size_t), const char *name) {
    Buffer converted = {0};
    add(&converted, name, strlen(name));
    const char *kept = region_string(&tree->region, buffer_text(&converted));
    buffer_free(&converted);
    return kept;
}

static void list_source(Tree *tree, const Source *source, Listed **all) {
    FolderEntry *listing = volume_list(source->volume, source->path);
    FOR_EACH (found, listing) {
        if (found->is_link || found->kind == PATH_MISSING || path_is_ignored(found->name)) continue;
        const char *name = convert(tree, path_decode, found->name);
        Source place = {source->volume, join(tree, source->path, found->name), NULL};
        Listed listed = {name, convert(tree, path_fold, name), found->kind, place, (int)arrlen(*all)};
        arrput(*all, listed);
    }
    os_free_listing(listing);
}

static int compare_listed(const void *left, const void *right) {
    const Listed *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : a->order - b->order;
}

// Among equal names the first decides; if it is a folder, the other folders are merged into it.
static void adopt(Tree *tree, Entry *folder, const Listed *listed) {
    Entry *twin = folder->children ? arrlast(folder->children) : NULL;
    if (!twin || strcmp(twin->key, listed->key) != 0) {
        Entry *child = new_child(tree, folder, listed->name, listed->key, listed->kind);
        append_source(tree, child, listed->source);
        arrput(folder->children, child);
    } else if (twin->kind == PATH_FOLDER && listed->kind == PATH_FOLDER) {
        append_source(tree, twin, listed->source);
    }
}

// In order of key.
static Listed *list_sources(Tree *tree, const Entry *folder) {
    Listed *all = NULL;
    for (const Source *source = folder->sources; source; source = source->next)
        list_source(tree, source, &all);
    arrsort(all, compare_listed);
    return all;
}

Entry **tree_children(Tree *tree, Entry *folder) {
    if (folder->is_listed || folder->shipped_kind != PATH_FOLDER) return folder->children;
    Heap *heap = mem_use_heap(heap_of(tree)); // the window and the tests look into a battle's folders too
    folder->is_listed = true;
    Listed *all = list_sources(tree, folder);
    FOR_EACH (listed, all) adopt(tree, folder, listed);
    arrfree(all);
    mem_use_heap(heap);
    return folder->children;
}

// Also gives the place where such a child belongs.
static Entry *search(Tree *tree, Entry *folder, const char *name, size_t length, size_t *place) {
    Buffer key = {0};
    path_fold(&key, name, length);
    Entry **children = tree_children(tree, folder), *found = NULL;
    size_t low = 0, high = arrlenu(children);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(children[middle]->key, buffer_text(&key));
        if (order == 0) found = children[middle];
        if (order < 0) low = middle + 1;
        if (order >= 0) high = middle;
    }
    buffer_free(&key);
    *place = low;
    return found;
}

Entry *tree_child(Tree *tree, Entry *folder, const char *name, size_t length) {
    size_t place;
    return search(tree, folder, name, length, &place);
}

size_t tree_place(Tree *tree, Entry *folder, const char *name, size_t length) {
    size_t place;
    search(tree, folder, name, length, &place);
    return place;
}

Entry *tree_ensure_child(Tree *tree, Entry *folder, const char *name, size_t length) {
    size_t place;
    Entry *child = search(tree, folder, name, length, &place);
    if (child) return child;
    name = region_substring(&tree->region, name, length);
    child = new_child(tree, folder, name, convert(tree, path_fold, name), PATH_MISSING);
    arrins(folder->children, place, child);
    return child;
}

Entry *tree_find(Tree *tree, Entry *folder, const char *path) {
    Entry *entry = folder;
    for (path += strspn(path, "/"); entry && *path; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/");
        entry = entry->kind == PATH_FOLDER ? tree_child(tree, entry, path, length) : NULL;
        path += length;
    }
    return entry_is(entry, PATH_MISSING) ? NULL : entry;
}

// What the mod has written or deleted stays as it is.
static void set_shipped_kind(Entry *entry, PathKind kind) {
    if (entry->kind == entry->shipped_kind && !entry->written.file.is_written) entry->kind = kind;
    entry->shipped_kind = kind;
}

// Entries stay where they are, since a battle points to them.
static void list_again(Tree *tree, Entry *folder) {
    FOR_EACH (child, folder->children) (*child)->sources = NULL;
    Listed *all = list_sources(tree, folder);
    FOR_EACH (listed, all) {
        Entry *child = tree_ensure_child(tree, folder, listed->name, strlen(listed->name));
        if (!child->sources) set_shipped_kind(child, listed->kind);
        if (!child->sources || (listed->kind == PATH_FOLDER && child->shipped_kind == PATH_FOLDER))
            append_source(tree, child, listed->source);
    }
    arrfree(all);
    FOR_EACH (child, folder->children)
        if (!(*child)->sources) set_shipped_kind(*child, PATH_MISSING);
}

void tree_refresh(Tree *tree, Entry *folder) {
    if (!folder->is_listed) return;
    Heap *heap = mem_use_heap(heap_of(tree));
    list_again(tree, folder);
    mem_use_heap(heap);
    FOR_EACH (child, folder->children) tree_refresh(tree, *child);
}
