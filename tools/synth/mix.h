// Mixes a piece's tracks into its finished samples.
#pragma once

#include "synth/score.h"

typedef struct Mix {
    float *levels; // interleaved; the caller frees them
    int length;    // in samples of each channel
    int channels;  // two for a loop, otherwise one
} Mix;

Mix mix_piece(const Piece *piece);
