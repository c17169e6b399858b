#include "assets/prefetcher.h"

#include "assets/image_queue.h"
#include "assets/sound.h"
#include "base/containers.h"
#include "files/path.h"
#include "platform/thread.h"

// In bytes.
enum {
    MOST_ROOM = 128 << 20,
    SMALLEST_SLOW_SOUND = 256 << 10, // a smaller one unpacks within a millisecond
};

// One pass through a mod. It has a view of its own, because a Files serves a single thread.
typedef struct Trip {
    Limits limits;
    Files *files;
    const File **unseen, **sounds; // stb_ds arrays, of what is still to be done
    ImageQueue images;
} Trip;

typedef struct Length {
    uint64_t fingerprint;
    float seconds;
} Length;

struct Prefetcher {
    ImageCache *cache;
    Thread *thread;
    Trip *trip; // the thread's own

    Lock *lock; // guards the rest
    bool is_working, is_leaving;
    Trip *next_trip;
    char **drawn; // short paths, oldest first
    Length *lengths;
};

static void free_trip(Trip *trip) {
    if (!trip) return;
    image_queue_free(&trip->images);
    arrfree(trip->unseen);
    arrfree(trip->sounds);
    files_close(trip->files);
    mem_free(trip);
}

// ---- On the prefetcher's thread ----

// A sound's length is at its end, and a zip has to unpack all that comes before.
static bool is_slow_to_measure(const Trip *trip, const File *file) {
    if (!path_has_extension(file->path, ".ogg") && !path_has_extension(file->path, ".wav")) return false;
    int64_t size = files_packed_fingerprint(file) ? files_size(trip->files, file) : 0;
    return size >= SMALLEST_SLOW_SOUND && size <= trip->limits.most[LIMIT_SOUND_BYTES];
}

static void look_at_next_file(Trip *trip) {
    const File *file = arrpop(trip->unseen);
    image_queue_offer(&trip->images, file);
    if (is_slow_to_measure(trip, file)) arrput(trip->sounds, file);
    if (arrlen(trip->unseen) == 0) image_queue_sort(&trip->images);
}

static void measure_sound(Prefetcher *prefetcher, const File *file) {
    Length length = {.fingerprint = files_packed_fingerprint(file)};
    if (prefetcher_knows_length(prefetcher, file, &length.seconds)) return;
    bool is_measured = sound_seconds(prefetcher->trip->files, file, &length.seconds, NULL);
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
    FOR_EACH (path, drawn) image_queue_follow(&prefetcher->trip->images, *path);
    strings_free(drawn);
}

// Deals with one file at most. False if there was nothing to do.
static bool take_step(Prefetcher *prefetcher) {
    Trip *trip = prefetcher->trip;
    if (arrlen(trip->unseen) > 0) {
        look_at_next_file(trip);
        return true;
    }
    follow_drawing(prefetcher);
    if (image_queue_decode_next(&trip->images)) return true;
    if (arrlen(trip->sounds) == 0) return false;
    measure_sound(prefetcher, arrpop(trip->sounds));
    return true;
}

static void begin_trip(Prefetcher *prefetcher, Trip *trip) {
    free_trip(prefetcher->trip);
    prefetcher->trip = trip;
    trip->unseen = files_list_all(trip->files, FILES_MOD);
    trip->images = (ImageQueue){.cache = prefetcher->cache, .files = trip->files, .limits = &trip->limits};
    image_cache_devalue(prefetcher->cache);
}

// Deciding to stop and saying so happen under one lock, so that no news can fall between them.
static bool carries_on(Prefetcher *prefetcher, bool was_busy) {
    lock_acquire(prefetcher->lock);
    bool goes_on = !prefetcher->is_leaving && (was_busy || prefetcher->next_trip || prefetcher->drawn);
    Trip *trip = goes_on ? prefetcher->next_trip : NULL;
    if (trip) prefetcher->next_trip = NULL;
    prefetcher->is_working = goes_on;
    lock_release(prefetcher->lock);
    if (trip) begin_trip(prefetcher, trip);
    return goes_on;
}

static void work(void *prefetcher) {
    for (bool was_busy = false; carries_on(prefetcher, was_busy);) was_busy = take_step(prefetcher);
}

// ---- On the battle's thread ----

Prefetcher *prefetcher_create(const Limits *limits) {
    int64_t room = limits->most[LIMIT_UNPACKED] < MOST_ROOM ? limits->most[LIMIT_UNPACKED] : MOST_ROOM;
    Prefetcher *prefetcher = NEW(Prefetcher);
    *prefetcher = (Prefetcher){.cache = image_cache_create(room), .lock = lock_create()};
    return prefetcher;
}

void prefetcher_wait(Prefetcher *prefetcher) {
    if (prefetcher->thread) thread_join(prefetcher->thread);
    prefetcher->thread = NULL;
}

void prefetcher_destroy(Prefetcher *prefetcher) {
    if (!prefetcher) return;
    lock_acquire(prefetcher->lock);
    prefetcher->is_leaving = true;
    lock_release(prefetcher->lock);
    prefetcher_wait(prefetcher);
    free_trip(prefetcher->trip);
    free_trip(prefetcher->next_trip);
    strings_free(prefetcher->drawn);
    arrfree(prefetcher->lengths);
    image_cache_destroy(prefetcher->cache);
    lock_destroy(prefetcher->lock);
    mem_free(prefetcher);
}

static void wake(Prefetcher *prefetcher) {
    lock_acquire(prefetcher->lock);
    bool starts = !prefetcher->is_working && (prefetcher->next_trip || prefetcher->trip);
    prefetcher->is_working |= starts;
    lock_release(prefetcher->lock);
    if (!starts) return;
    prefetcher_wait(prefetcher);
    prefetcher->thread = thread_start(work, prefetcher);
}

void prefetcher_start(Prefetcher *prefetcher, const char *mod, const Limits *limits) {
    Trip *trip = NEW(Trip);
    trip->limits = *limits;
    trip->files = files_open_for_thread(mod, &trip->limits);
    if (!trip->files) {
        mem_free(trip);
        return;
    }
    lock_acquire(prefetcher->lock);
    Trip *never_begun = prefetcher->next_trip;
    prefetcher->next_trip = trip;
    lock_release(prefetcher->lock);
    free_trip(never_begun);
    wake(prefetcher);
}

ImageCache *prefetcher_images(Prefetcher *prefetcher) {
    return prefetcher->cache;
}

void prefetcher_note_drawing(Prefetcher *prefetcher, const File *image) {
    lock_acquire(prefetcher->lock);
    arrput(prefetcher->drawn, mem_string(image->short_path));
    lock_release(prefetcher->lock);
    wake(prefetcher);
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
