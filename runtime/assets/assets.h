// One battle's images and fonts. Whatever it returns stays valid until assets_destroy.
#pragma once

#include "assets/font.h"
#include "base/context.h"
#include "files/files.h"

typedef struct Assets Assets;
typedef struct Prefetcher Prefetcher;

NEVER_NULL Assets *assets_create(Context *context, Files *files);
void assets_destroy(Assets *assets);
// Takes decoded pixels from the prefetcher where it has them. It must outlive `assets`.
void assets_use_prefetcher(Assets *assets, Prefetcher *prefetcher);

// By its name under Sprites/. A name seen before costs one hash lookup. `error` may be NULL.
const Image *assets_image(Assets *assets, const char *name, Error *error);
// The next use of the file, under any name, reads it afresh. Images already handed out keep their pixels.
void assets_unload_image(Assets *assets, const char *name);

// Tells a font that is missing, which callers often forgive, from one that is damaged.
bool assets_has_font(Assets *assets, const char *name);
const Font *assets_font(Assets *assets, const char *name, Error *error);
