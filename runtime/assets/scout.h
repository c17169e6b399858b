// Goes through a mod on a thread of its own, and does ahead of time what would make a frame late: it decodes
// the large images, and learns the lengths of the long sounds in a zip. A battle runs the same without one,
// since it still reads each image's file, charges the limits and meets any error itself.
//
//     Scout *scout = scout_create(limits);  // once, for the window
//     scout_set_out(scout, mod, limits);    // for each battle, which session_open does
//
// What it has found outlasts a battle, so a restart, a reload or a rewind finds it ready. Its thread ends
// whenever there is nothing to do. Call it from one thread only.
#pragma once

#include "assets/image_cache.h"
#include "files/files.h"

typedef struct Scout Scout;

// Beyond the pixels that a battle is using it holds at most 128 MB, or the limit on unpacked bytes if that is
// less.
NEVER_NULL Scout *scout_create(const Limits *limits);
// Waits only for the file in hand. Destroy the Assets that use it first.
void scout_destroy(Scout *scout);

// Leaves what it was doing for this mod, as its files now are.
void scout_set_out(Scout *scout, const char *mod, const Limits *limits);
// Waits until it has done all that it can.
void scout_wait(Scout *scout);

NEVER_NULL ImageCache *scout_images(Scout *scout);
// Sends it after the frames that follow this one.
void scout_note_drawing(Scout *scout, const File *image);
// As sound_seconds. False if it has not measured that sound.
bool scout_knows_length(Scout *scout, const File *sound, float *seconds);
