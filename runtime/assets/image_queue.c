#include "assets/image_queue.h"

#include "assets/codec.h"
#include "base/containers.h"
#include "files/path.h"

#include <ctype.h>

enum { FRAMES_AHEAD = 4 };

#define NEXT_FRAME_PRIORITY ((int64_t)1 << 40) // more than any image's cost

typedef struct Candidate {
    const File *file;
    char *sequence; // the path, without the last number in the file's name
    unsigned long long number;
    ImageKey key; // its hash is 0 until the file has been read
    int64_t cost, priority;
} Candidate;

typedef struct Urgent {
    Candidate *candidate;
    int64_t priority;
} Urgent;

static void place_in_sequence(Candidate *candidate) {
    const char *path = candidate->file->short_path, *name = path_name(path), *end = name + strlen(name);
    while (end > name && !isdigit((unsigned char)end[-1])) end--;
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1])) start--;
    candidate->sequence = mem_format("%.*s%s", (int)(start - path), path, end);
    candidate->number = strtoull(start, NULL, 10);
}

// An image that would take most of the cache would evict too many others.
static bool is_suitable(const ImageQueue *queue, ImageKey key) {
    return image_is_costly(key.width, key.height) &&
           (int64_t)key.width * key.height <= queue->limits->most[LIMIT_IMAGE_PIXELS] &&
           image_key_bytes(key) <= image_cache_capacity(queue->cache) / 2;
}

static bool measure(Files *files, const File *file, ImageKey *key) {
    enum { PNG_HEADER_SIZE = 2048, LONGEST_HEADER = 128 << 10 }; // a JPEG may begin with a thumbnail
    static const size_t lengths[] = {PNG_HEADER_SIZE, LONGEST_HEADER};
    bool is_measured = false;
    for (size_t i = 0; i < COUNT_OF(lengths) && !is_measured; i++) {
        Buffer start = {0};
        is_measured = files_read_part(files, file, 0, lengths[i], &start, NULL) &&
                      codec_measure(&start, &key->width, &key->height, NULL);
        buffer_free(&start);
    }
    return is_measured;
}

void image_queue_offer(ImageQueue *queue, const File *file) {
    if (!path_after(file->short_path, "Sprites") || !path_has_extension(file->short_path, ".png")) return;
    Candidate candidate = {.file = file};
    if (!measure(queue->files, file, &candidate.key) || !is_suitable(queue, candidate.key)) return;
    int64_t file_size = files_size(queue->files, file);
    if (file_size > image_cache_capacity(queue->cache)) return;
    // A byte of the file takes about as long to decode as a pixel takes to fill in.
    candidate.cost = (int64_t)candidate.key.width * candidate.key.height + file_size;
    place_in_sequence(&candidate);
    arrput(queue->candidates, candidate);
}

static int compare_places(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    int order = strcmp(a->sequence, b->sequence);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static int compare_priorities(const void *left, const void *right) {
    const Candidate *a = *(Candidate *const *)left, *b = *(Candidate *const *)right;
    return a->priority != b->priority ? (a->priority < b->priority) - (a->priority > b->priority)
                                      : compare_places(a, b);
}

static bool is_next_frame(const ImageQueue *queue, ptrdiff_t index) {
    return index > 0 && index < arrlen(queue->candidates) &&
           strcmp(queue->candidates[index].sequence, queue->candidates[index - 1].sequence) == 0;
}

void image_queue_sort(ImageQueue *queue) {
    arrsort(queue->candidates, compare_places);
    for (ptrdiff_t i = 0, place = 0; i < arrlen(queue->candidates); i++) {
        place = is_next_frame(queue, i) ? place + 1 : 1;
        queue->candidates[i].priority = 1 + queue->candidates[i].cost / place;
        arrput(queue->by_priority, &queue->candidates[i]);
    }
    arrsort(queue->by_priority, compare_priorities);
}

// The latest predictions rank highest, so that frames which were never drawn are evicted first.
void image_queue_follow(ImageQueue *queue, const char *short_path) {
    int64_t priority = NEXT_FRAME_PRIORITY + queue->sequences_drawn++;
    for (ptrdiff_t drawn = 0; drawn < arrlen(queue->candidates); drawn++) {
        if (strcmp(queue->candidates[drawn].file->short_path, short_path) != 0) continue;
        for (ptrdiff_t i = drawn + 1; i <= drawn + FRAMES_AHEAD && is_next_frame(queue, i); i++)
            arrput(queue->urgent, ((Urgent){&queue->candidates[i], priority}));
    }
}

// The file may have changed since it was measured.
static void read_and_decode(ImageQueue *queue, Candidate *candidate, int64_t priority) {
    Buffer bytes = {0};
    int width, height;
    if (files_read(queue->files, candidate->file, &bytes, NULL) &&
        codec_measure(&bytes, &width, &height, NULL) && width == candidate->key.width &&
        height == candidate->key.height) {
        candidate->key = image_key(&bytes, width, height);
        image_cache_add(queue->cache, candidate->key, &bytes, priority);
    }
    buffer_free(&bytes);
}

// False if there is no room.
static bool prepare(ImageQueue *queue, Candidate *candidate, int64_t priority) {
    if (candidate->key.hash && image_cache_raise(queue->cache, candidate->key, priority)) return true;
    if (!image_cache_has_room(queue->cache, image_key_bytes(candidate->key), priority)) return false;
    read_and_decode(queue, candidate, priority);
    return true;
}

bool image_queue_decode_next(ImageQueue *queue) {
    if (arrlen(queue->urgent) > 0) {
        prepare(queue, queue->urgent[0].candidate, queue->urgent[0].priority);
        arrdel(queue->urgent, 0);
        return true;
    }
    Candidate *next = queue->next < arrlen(queue->by_priority) ? queue->by_priority[queue->next] : NULL;
    if (!next || !prepare(queue, next, next->priority)) return false;
    queue->next++;
    return true;
}

void image_queue_free(ImageQueue *queue) {
    FOR_EACH (candidate, queue->candidates) mem_free(candidate->sequence);
    arrfree(queue->candidates);
    arrfree(queue->by_priority);
    arrfree(queue->urgent);
}
