// Chooses which of a mod's images to decode ahead, and decodes them into a cache. Each call does one small
// piece of that.
//
// The costliest come first. A numbered image, such as "walk12.png", counts for less the later it comes in its
// sequence, since its use can be predicted: once a frame has been drawn, the next few come before all
// else.
#pragma once

#include "assets/image_cache.h"
#include "files/files.h"

// Fill in the first three fields and zero the rest.
typedef struct ImageQueue {
    ImageCache *cache;
    Files *files;
    const Limits *limits;

    struct Candidate *candidates; // in order of sequence and number
    struct Candidate **by_priority;
    ptrdiff_t next;          // in by_priority
    struct Urgent *urgent;   // first in, first out
    int64_t sequences_drawn; // counts each call of image_queue_follow
} ImageQueue;

// Offer every file, then sort them, before the rest is called.
void image_queue_offer(ImageQueue *queue, const File *file);
void image_queue_sort(ImageQueue *queue);

// Tells it that the battle has drawn the file with this short path.
void image_queue_follow(ImageQueue *queue, const char *short_path);
// False if there was no image to decode, or no room for it.
bool image_queue_decode_next(ImageQueue *queue);

void image_queue_free(ImageQueue *queue);
