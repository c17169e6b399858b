// Decodes a mod's images, sounds and fonts outside a battle, to find those that would fail in one.
#pragma once

#include "files/files.h"

typedef enum AssetUse { USE_IMAGE, USE_SOUND, USE_FONT } AssetUse;

typedef struct BadAsset {
    const File *file; // the one that a script would name
    AssetUse use;
    bool is_fatal; // loading it is an error even without --strict
    Error error;   // names the file at fault, which may be the XML beside an image
} BadAsset;

// False too for a file that no script could load by name. It may reset the profile of `files`.
bool asset_is_bad(Files *files, const File *file, const Limits *limits, BadAsset *asset);
// Likewise, but an Ogg, which is slow to decode, is judged by its checksums alone.
bool asset_seems_bad(Files *files, const File *file, const Limits *limits);
