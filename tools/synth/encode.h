// Writes samples to a file, with the same bytes every time.
#pragma once

#include "synth/mix.h"

// Ogg Vorbis if the path ends in ".ogg", and otherwise a 16-bit WAV. The folders on the way are made.
bool encode_mix(const Mix *mix, const char *path, Error *error);
