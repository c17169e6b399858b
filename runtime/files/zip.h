// The directory of an ordinary zip, which PhysicsFS can read in place. We read it too, because PhysicsFS
// neither checks nor shows the checksums, and to tell which zips it would refuse or misread.
#pragma once

#include "files/entry_list.h"

// False if the file is anything else, which unpack.h then deals with. The list is sorted.
bool zip_list_ordinary(const char *real_path, EntryList *list);
