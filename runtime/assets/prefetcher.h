// Goes through a mod on a thread of its own, and does ahead of time what would make a frame late: it decodes
// the large images, and learns the lengths of the long sounds in a zip. A battle runs the same without one,
// since it still reads each image's file, charges the limits and meets any error itself.
//
//     Prefetcher *prefetcher = prefetcher_create(limits); // once, for the window
//     prefetcher_start(prefetcher, mod, limits);          // for each battle, which session_open does
//
// What it has found outlasts a battle, so a restart, a reload or a rewind finds it ready. Its thread ends
// whenever there is nothing to do. Call it from one thread only.
#pragma once

#include "assets/image_cache.h"
#include "files/files.h"

typedef struct Prefetcher Prefetcher;

// Beyond the pixels that a battle is using it holds at most 128 MB, or the limit on unpacked bytes if that is
// less.
NEVER_NULL Prefetcher *prefetcher_create(const Limits *limits);
// Waits only for the file that it is working on. Destroy the Assets that use it first.
void prefetcher_destroy(Prefetcher *prefetcher);

// Drops its current work and starts on this mod, as its files now are.
void prefetcher_start(Prefetcher *prefetcher, const char *mod, const Limits *limits);
// Waits until it has done all that it can.
void prefetcher_wait(Prefetcher *prefetcher);

NEVER_NULL ImageCache *prefetcher_images(Prefetcher *prefetcher);
// Has it decode the next frames of this image's animation first.
void prefetcher_note_drawing(Prefetcher *prefetcher, const File *image);
// As sound_seconds. False if it has not measured that sound.
bool prefetcher_knows_length(Prefetcher *prefetcher, const File *sound, float *seconds);
