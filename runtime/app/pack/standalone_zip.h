// A zip of the program and one mod, which the program then starts by itself (see commands/game.c).
#pragma once

#include "app/pack/mod_zip.h"

// `release` is the folder of an unpacked download for any system, or NULL for the program that is running.
bool standalone_zip_check_release(const char *release, Error *error);
bool standalone_zip_add(ZipWriter *writer, Files *files, const char *release, Error *error);
