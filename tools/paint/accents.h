// Builds accented letters from a face's plain letters and its drawings of Unicode's combining accents.
#pragma once

#include "paint/face.h"

// Adds each character from `first` to `last` that the face lacks but has the letter and the accent for.
void accents_compose(Face *face, uint32_t first, uint32_t last, const Source *source);
