#include "assets/scout.h"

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

struct Scout {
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
    free(trip);
}

// ---- On the scout's thread ----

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

static void measure_sound(Scout *scout, const File *file) {
    Length length = {.fingerprint = files_packed_fingerprint(file)};
    if (scout_knows_length(scout, file, &length.seconds)) return;
    bool is_measured = sound_seconds(scout->trip->files, file, &length.seconds, NULL);
    files_drop_unpacked(file);
    lock_acquire(scout->lock);
    if (is_measured) arrput(scout->lengths, length);
    lock_release(scout->lock);
}

static void follow_drawing(Scout *scout) {
    lock_acquire(scout->lock);
    char **drawn = scout->drawn;
    scout->drawn = NULL;
    lock_release(scout->lock);
    FOR_EACH (path, drawn) image_queue_follow(&scout->trip->images, *path);
    strings_free(drawn);
}

// Deals with one file at most. False if there was nothing to do.
static bool take_step(Scout *scout) {
    Trip *trip = scout->trip;
    if (arrlen(trip->unseen) > 0) {
        look_at_next_file(trip);
        return true;
    }
    follow_drawing(scout);
    if (image_queue_decode_next(&trip->images)) return true;
    if (arrlen(trip->sounds) == 0) return false;
    measure_sound(scout, arrpop(trip->sounds));
    return true;
}

static void begin_trip(Scout *scout, Trip *trip) {
    free_trip(scout->trip);
    scout->trip = trip;
    trip->unseen = files_list_all(trip->files, FILES_MOD);
    trip->images = (ImageQueue){.cache = scout->cache, .files = trip->files, .limits = &trip->limits};
    image_cache_devalue(scout->cache);
}

// Deciding to stop and saying so happen under one lock, so that no news can fall between them.
static bool carries_on(Scout *scout, bool was_busy) {
    lock_acquire(scout->lock);
    bool goes_on = !scout->is_leaving && (was_busy || scout->next_trip || scout->drawn);
    Trip *trip = goes_on ? scout->next_trip : NULL;
    if (trip) scout->next_trip = NULL;
    scout->is_working = goes_on;
    lock_release(scout->lock);
    if (trip) begin_trip(scout, trip);
    return goes_on;
}

static void work(void *scout) {
    for (bool was_busy = false; carries_on(scout, was_busy);) was_busy = take_step(scout);
}

// ---- On the battle's thread ----

Scout *scout_create(const Limits *limits) {
    int64_t room = limits->most[LIMIT_UNPACKED] < MOST_ROOM ? limits->most[LIMIT_UNPACKED] : MOST_ROOM;
    Scout *scout = NEW(Scout);
    *scout = (Scout){.cache = image_cache_create(room), .lock = lock_create()};
    return scout;
}

void scout_wait(Scout *scout) {
    if (scout->thread) thread_join(scout->thread);
    scout->thread = NULL;
}

void scout_destroy(Scout *scout) {
    if (!scout) return;
    lock_acquire(scout->lock);
    scout->is_leaving = true;
    lock_release(scout->lock);
    scout_wait(scout);
    free_trip(scout->trip);
    free_trip(scout->next_trip);
    strings_free(scout->drawn);
    arrfree(scout->lengths);
    image_cache_destroy(scout->cache);
    lock_destroy(scout->lock);
    free(scout);
}

static void wake(Scout *scout) {
    lock_acquire(scout->lock);
    bool starts = !scout->is_working && (scout->next_trip || scout->trip);
    scout->is_working |= starts;
    lock_release(scout->lock);
    if (!starts) return;
    scout_wait(scout);
    scout->thread = thread_start(work, scout);
}

void scout_set_out(Scout *scout, const char *mod, const Limits *limits) {
    Trip *trip = NEW(Trip);
    trip->limits = *limits;
    trip->files = files_open_for_thread(mod, &trip->limits);
    if (!trip->files) {
        free(trip);
        return;
    }
    lock_acquire(scout->lock);
    Trip *never_begun = scout->next_trip;
    scout->next_trip = trip;
    lock_release(scout->lock);
    free_trip(never_begun);
    wake(scout);
}

ImageCache *scout_images(Scout *scout) {
    return scout->cache;
}

void scout_note_drawing(Scout *scout, const File *image) {
    lock_acquire(scout->lock);
    arrput(scout->drawn, mem_string(image->short_path));
    lock_release(scout->lock);
    wake(scout);
}

// ---- On either ----

bool scout_knows_length(Scout *scout, const File *sound, float *seconds) {
    uint64_t fingerprint = files_packed_fingerprint(sound);
    bool is_known = false;
    lock_acquire(scout->lock);
    FOR_EACH (length, scout->lengths) {
        if (length->fingerprint != fingerprint) continue;
        *seconds = length->seconds;
        is_known = true;
    }
    lock_release(scout->lock);
    return is_known;
}
