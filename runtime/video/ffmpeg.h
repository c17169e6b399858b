// MP4 and WebM files are written by the user's ffmpeg.
#pragma once

#include "base/error.h"

// Its path, which the caller frees. NULL, with advice on getting it, if it is not on the PATH.
char *ffmpeg_find(Error *error);
