// For reloading: which of a mod's files have changed on disk, and when the battle first depended on each.
#pragma once

#include "files/files.h"

enum { NEVER = INT32_MAX }; // as a frame

// An entry of an stb_ds map, by the path within the mod. An archive has a single one, for "".
typedef struct FileStamp {
    char *key;
    uint64_t value; // of a file's size and time; 0 for a folder
} FileStamp;

// As files_stamp, and also fills an empty map with the stamp of each file.
uint64_t files_stamp_each(const Files *files, FileStamp **each);

// From now on, notes the frame on which each path is first looked for.
void files_track_uses(Files *files, const Clock *clock);
// The first frame on which the battle looked for that path of the mod, even in vain; or NEVER. For a file
// that has come or gone, listing its folder counts too.
int files_first_use(Files *files, const char *path, bool has_come_or_gone);
// Takes in the files that have come or gone since their folders were indexed.
void files_refresh(Files *files);
