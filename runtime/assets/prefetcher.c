#include "assets/prefetcher.h"

#include "assets/image_queue.h"
#include "assets/sound.h"
#include "base/containers.h"
#include "files/path.h"
#include "platform/thread.h"

// In bytes.
enum {
    MOST_CACHED = 128 << 20,
    SMALLEST_SLOW_SOUND = 256 << 10, // a smaller one unpacks within a millisecond
};

// One pass through a mod. It has a view of its own, because a Files serves a single thread.
typedef struct Scan {
    Limits limits;
    Files *files;
    const File **unseen, **sounds; // stb_ds arrays, of what is still to be done
    ImageQueue images;
} Scan;

typedef struct Length {
    uint64_t fingerprint;
    float seconds;
} Length;

struct Prefetcher {
    ImageCache *cache;
    Thread *thread;
    Scan *scan; // the thread's own

    Lock *lock; // guards the rest
    bool is_working, is_stopping;
    Scan *next_scan;
    char **drawn; // short paths, oldest first
    Length *lengths;
};

static void free_scan(Scan *scan) {
    if (!scan) return;
    image_queue_free(&scan->images);
    arrfree(scan->unseen);
    arrfree(scan->sounds);
    files_close(scan->files);
    mem_free(scan);
}

// ---- On the prefetcher's thread ----

// A sound's length is at its end, and a zip has to unpack all that comes before.
static bool is_slow_to_measure(const Scan *scan, const File *file) {
    if (!path_has_extension(file->path, ".ogg") && !path_has_extension(file->path, ".wav")) return false;
    int64_t size = files_packed_fingerprint(file) ? files_size(scan->files, file) : 0;
    return size >= SMALLEST_SLOW_SOUND && size <= scan->limits.most[LIMIT_SOUND_BYTES];
}

static void look_at_next_file(Scan *scan) {
    const File *file = arrpop(scan->unseen);
    image_queue_offer(&scan->images, file);
    if (is_slow_to_measure(scan, file)) arrput(scan->sounds, file);
    if (arrlen(scan->unseen) == 0) image_queue_sort(&scan->images);
}

static void measure_sound(Prefetcher *prefetcher, const File *file) {
    Length length = {.fingerprint = files_packed_fingerprint(file)};
    if (prefetcher_knows_length(prefetcher, file, &length.seconds)) return;
    bool is_measured = sound_seconds(prefetcher->scan->files, file, &length.seconds, NULL);
    files_drop_unpacked(file);
    lock_acquire(prefetcher->lock);
    if (is_measured) arrput(prefetcher->lengths, length);
    lock_release(prefetcher->lock);
}

static void follow_drawing(Prefetcher *prefetcher) {
    lock_acquire(prefetcher->lock);
    char **drawn = prefetcher->drawn;
    prefetcher->drawn = NULL;
    lock_release(prefetcher->lock);
    FOR_EACH (path, drawn) image_queue_follow(&prefetcher->scan->images, *path);
    strings_free(drawn);
}

// Deals with one file at most. False if there was nothing to do.
static bool take_step(Prefetcher *prefetcher) {
    Scan *scan = prefetcher->scan;
    if (arrlen(scan->unseen) > 0) {
        look_at_next_file(scan);
        return true;
    }
    follow_drawing(prefetcher);
    if (image_queue_decode_next(&scan->images)) return true;
    if (arrlen(scan->sounds) == 0) return false;
    measure_sound(prefetcher, arrpop(scan->sounds));
    return true;
}

static void begin_scan(Prefetcher *prefetcher, Scan *scan) {
    free_scan(prefetcher->scan);
    prefetcher->scan = scan;
    scan->unseen = files_list_all(scan->files, FILES_MOD);
    scan->images = (ImageQueue){.cache = prefetcher->cache, .files = scan->files, .limits = &scan->limits};
    image_cache_reset_priorities(prefetcher->cache);
}

// Deciding to stop and saying so happen under one lock, so that no request is lost between them.
static bool should_continue(Prefetcher *prefetcher, bool was_busy) {
    lock_acquire(prefetcher->lock);
    bool goes_on = !prefetcher->is_stopping && (was_busy || prefetcher->next_scan || prefetcher->drawn);
    Scan *scan = goes_on ? prefetcher->next_scan : NULL;
    if (scan) prefetcher->next_scan = NULL;
    prefetcher->is_working = goes_on;
    lock_release(prefetcher->lock);
    if (scan) begin_scan(prefetcher, scan);
    return goes_on;
}

static void work(void *prefetcher) {
    for (bool was_busy = false; should_continue(prefetcher, was_busy);) was_busy = take_step(prefetcher);
}

// ---- On the battle's thread ----

Prefetcher *prefetcher_create(const Limits *limits) {
    int64_t capacity =
        limits->most[LIMIT_UNPACKED] < MOST_CACHED ? limits->most[LIMIT_UNPACKED] : MOST_CACHED;
    Prefetcher *prefetcher = NEW(Prefetcher);
    *prefetcher = (Prefetcher){.cache = image_cache_create(capacity), .lock = lock_create()};
    return prefetcher;
}

void prefetcher_wait(Prefetcher *prefetcher) {
    if (prefetcher->thread) thread_join(prefetcher->thread);
    prefetcher->thread = NULL;
}

void prefetcher_destroy(Prefetcher *prefetcher) {
    if (!prefetcher) return;
    lock_acquire(prefetcher->lock);
    prefetcher->is_stopping = true;
    lock_release(prefetcher->lock);
    prefetcher_wait(prefetcher);
    free_scan(prefetcher->scan);
    free_scan(prefetcher->next_scan);
    strings_free(prefetcher->drawn);
    arrfree(prefetcher->lengths);
    image_cache_destroy(prefetcher->cache);
    lock_destroy(prefetcher->lock);
    mem_free(prefetcher);
}

static void wake(Prefetcher *prefetcher) {
    lock_acquire(prefetcher->lock);
    bool starts = !prefetcher->is_working && (prefetcher->next_scan || prefetcher->scan);
    prefetcher->is_working |= starts;
    lock_release(prefetcher->lock);
    if (!starts) return;
    prefetcher_wait(prefetcher);
    prefetcher->thread = thread_start(work, prefetcher);
}

void prefetcher_start(Prefetcher *prefetcher, const char *mod, const Limits *limits) {
    Scan *scan = NEW(Scan);
    scan->limits = *limits;
    scan->files = files_open_for_thread(mod, &scan->limits);
    if (!scan->files) {
        mem_free(scan);
        return;
    }
    lock_acquire(prefetcher->lock);
    Scan *never_begun = prefetcher->next_scan;
    prefetcher->next_scan = scan;
    lock_release(prefetcher->lock);
    free_scan(never_begun);
    wake(prefetcher);
}

ImageCache *prefetcher_images(Prefetcher *prefetcher) {
    return prefetcher->cache;
}

void prefetcher_note_drawing(Prefetcher *prefetcher, const File *image) {
    Heap *heap = mem_use_heap(NULL);
    lock_acquire(prefetcher->lock);
    arrput(prefetcher->drawn, mem_string(image->short_path));
    lock_release(prefetcher->lock);
    wake(prefetcher);
    mem_use_heap(heap);
}

// ---- On either ----

bool prefetcher_knows_length(Prefetcher *prefetcher, const File *sound, float *seconds) {
    uint64_t fingerprint = files_packed_fingerprint(sound);
    bool is_known = false;
    lock_acquire(prefetcher->lock);
    FOR_EACH (length, prefetcher->lengths) {
        if (length->fingerprint != fingerprint) continue;
        *seconds = length->seconds;
        is_known = true;
    }
    lock_release(prefetcher->lock);
    return is_known;
}
