// What a mod has written, laid over what it shipped. Each change is made both in the tree, where lookups see
// it, and in the store that is saved, under the short path: a string is a file's contents, `true` is a new
// folder, and `false` hides something that was shipped.
#pragma once

#include "files/view.h"

// Replays the store onto a new tree.
void overlay_apply(Files *files);
// Of a written file; empty if it has since been deleted.
Value overlay_contents(Files *files, const Entry *entry);

// These need the parent folder to exist, inside the mod or the defaults.
bool overlay_write(Files *files, const ViewPath *path, const char *bytes, size_t length, Error *error);
bool overlay_copy(Files *files, const File *source, const ViewPath *path, Error *error);
bool overlay_make_folder(Files *files, const ViewPath *path, Error *error);
// The file must be one that has been written.
bool overlay_append(Files *files, const File *file, Value text, Error *error);

// With all that it holds.
void overlay_remove(Files *files, Entry *entry);
// Whether it lies inside the mod or the defaults, and so may be moved or removed.
bool overlay_covers(const Files *files, const Entry *entry);
