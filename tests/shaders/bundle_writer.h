// Writes Unity bundles for the tests, with only the fields that the reader looks at and a few that it must
// skip.
#pragma once

#include "base/buffer.h"
#include "shaders/mod_shader.h"

enum { MOST_WRITTEN = 6 };
enum { UNITY_COLOR, UNITY_VECTOR, UNITY_FLOAT, UNITY_RANGE, UNITY_TEXTURE };

// Each list ends at its first empty item.

typedef struct WrittenProperty {
    const char *name;
    int type;
    float initial[VECTOR_LENGTH];
    const char *texture;
} WrittenProperty;

typedef struct WrittenVariant {
    const char *source; // every stage, each under its #ifdef
    const char *keywords[MOST_WRITTEN];
} WrittenVariant;

typedef struct WrittenPass {
    const char *grab; // "" for one with no name
    WrittenVariant variants[MOST_WRITTEN];
    PassValue settings[PASS_SETTING_COUNT];
} WrittenPass;

typedef struct WrittenShader {
    const char *name;
    WrittenProperty properties[MOST_WRITTEN];
    WrittenPass passes[MOST_WRITTEN];
} WrittenShader;

typedef enum Packing { PACK_NOT, PACK_LZMA, PACK_LZ4 } Packing;

typedef struct WrittenBundle {
    WrittenShader shaders[2];
    Packing packing;
    bool is_for_direct3d;
} WrittenBundle;

Buffer bundle_write(const WrittenBundle *bundle);
