// Finds sounds that are cut short or damaged. The decoders play what they can of one and say nothing.
#pragma once

#include "files/files.h"

// False with an error that names the file. It decodes nothing of an Ogg or a WAV, so it suits a battle.
bool sound_seems_whole(Files *files, const File *file, Error *error);
// The same, and decodes every sample too.
bool sound_is_whole(Files *files, const File *file, Error *error);
