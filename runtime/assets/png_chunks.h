// The layout of a PNG file. It is strict: a file that breaks any rule is left for stb_image to judge.
#pragma once

#include "base/buffer.h"

typedef enum PngColor { PNG_RGB = 2, PNG_PALETTE = 3, PNG_RGBA = 6 } PngColor; // the others are greys

typedef struct PngChunk {
    const uint8_t *bytes; // in the file; NULL if it has no such chunk
    size_t length;
} PngChunk;

typedef struct Png {
    int width, height;
    int depth; // bits for each channel, or for an index into the palette
    PngColor color;
    bool is_interlaced;
    PngChunk palette, transparency;
    PngChunk *parts; // of the compressed pixels; an stb_ds array
} Png;

bool png_has_signature(const Buffer *file);
// Fills in the numbers alone, from the start of the file.
bool png_read_header(Png *png, const Buffer *file);
// Whether every chunk is whole, in its place, and either known or optional. Either way, arrfree `parts`.
bool png_read_chunks(Png *png, const Buffer *file);
