#include "files/changes.h"

#include "base/containers.h"
#include "base/digest.h"
#include "base/geometry.h"
#include "base/heap.h"
#include "files/view.h"

// A script can look for endless names. Past this many, every file counts as used.
enum { MOST_USES = 1 << 16 };

// Editors keep swap files and backups beside what is being edited.
static bool is_temporary(const char *name) {
    return name[0] == '.' || path_has_extension(name, "~") || path_is_ignored(name);
}

typedef struct Stamper {
    Digest all;
    FileStamp **each;
} Stamper;

static void stamp_path(Stamper *stamper, const char *real_path, const char *path) {
    PathInfo info = os_path_info(real_path);
    Digest own = {0};
    if (info.kind == PATH_FILE) {
        digest_int(&own, info.size);
        digest_int(&own, info.modified);
    }
    digest_string(&stamper->all, path);
    digest_int(&stamper->all, (int64_t)own.hash);
    if (stamper->each) shput(*stamper->each, path, own.hash);
    FolderEntry *listing = info.kind == PATH_FOLDER ? os_list_folder(real_path) : NULL;
    FOR_EACH (entry, listing) {
        if (entry->is_link || is_temporary(entry->name)) continue;
        char *real_child = path_join(real_path, entry->name), *child = path_join(path, entry->name);
        stamp_path(stamper, real_child, child);
        mem_free(real_child);
        mem_free(child);
    }
    os_free_listing(listing);
}

uint64_t files_stamp_each(const Files *files, FileStamp **each) {
    Stamper stamper = {.each = each};
    if (each) sh_new_arena(*each);
    for (const Source *source = files->mod->sources; source; source = source->next) {
        const char *container = volume_real_path(source->volume);
        char *path = path_join(container, os_path_info(container).kind == PATH_FILE ? "" : source->path);
        stamp_path(&stamper, path, "");
        mem_free(path);
    }
    return stamper.all.hash;
}

uint64_t files_stamp(const Files *files) {
    return files_stamp_each(files, NULL);
}

// Two paths with one key would only make a reload start sooner than it needs to.
static uint64_t key_of(const char *path, size_t length, UseKind kind) {
    Buffer folded = {0};
    path_fold(&folded, path, length);
    Digest digest = {kind};
    digest_bytes(&digest, buffer_text(&folded), folded.length);
    buffer_free(&folded);
    return digest.hash;
}

void files_track_uses(Files *files, const Clock *clock) {
    files->clock = clock;
    files->uses_full_at = NEVER;
    hmdefault(files->uses, NEVER);
}

void view_note_use(Files *files, const char *path, UseKind kind) {
    if (!files->clock || files->uses_full_at != NEVER) return;
    Heap *heap = mem_use_heap(heap_of(files));
    uint64_t key = key_of(path, strlen(path), kind);
    if (hmget(files->uses, key) == NEVER) hmput(files->uses, key, files->clock->frame);
    if (hmlen(files->uses) >= MOST_USES) files->uses_full_at = files->clock->frame;
    mem_use_heap(heap);
}

int files_first_use(Files *files, const char *path, bool has_come_or_gone) {
    if (!files->clock || !path[0]) return 0;
    char *whole = path_join(files_mod_folder(files), path);
    uint64_t itself = key_of(whole, strlen(whole), USE_LOOKUP);
    uint64_t folder = key_of(whole, (size_t)(path_name(whole) - whole) - 1, USE_LISTING);
    mem_free(whole);
    int first = min_int(hmget(files->uses, itself), files->uses_full_at);
    return has_come_or_gone ? min_int(first, hmget(files->uses, folder)) : first;
}

void files_refresh(Files *files) {
    tree_refresh(&files->tree, files->mod);
}
