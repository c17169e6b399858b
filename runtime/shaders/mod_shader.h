// A shader that a mod ships, in a Unity bundle or a .glsl file: its properties, and the GLSL of its passes.
// It is plain data that depends on the file alone. Only render/ compiles it.
#pragma once

#include "base/memory.h"

// Colours and vectors share a type, as do floats and integers. An array is another type than its elements.
typedef enum PropertyType {
    PROPERTY_FLOAT,
    PROPERTY_VECTOR,
    PROPERTY_MATRIX, // row by row
    PROPERTY_FLOATS,
    PROPERTY_VECTORS,
    PROPERTY_MATRICES,
    PROPERTY_TEXTURE,
    PROPERTY_KEYWORD, // one number: 1 while enabled
    PROPERTY_TYPE_COUNT,
} PropertyType;

enum { VECTOR_LENGTH = 4, MOST_DECLARED_PROPERTIES = 1024 };

typedef struct DeclaredProperty {
    const char *name;
    PropertyType type;
    bool has_initial;
    float initial[VECTOR_LENGTH]; // for a texture, its one colour
} DeclaredProperty;

typedef enum ShaderStage { STAGE_VERTEX, STAGE_GEOMETRY, STAGE_FRAGMENT, STAGE_COUNT } ShaderStage;

// The program that a pass runs for one choice of keywords.
typedef struct ShaderVariant {
    uint64_t id; // a hash of the file's name and the sources, for caches of compiled programs
    const char *sources[STAGE_COUNT]; // NULL for a stage that it lacks
    const char **keywords;
    int keyword_count;
} ShaderVariant;

// The values are Unity's, as in its BlendMode, BlendOp, ColorWriteMask, CompareFunction and CullMode.
typedef enum PassSetting {
    PASS_SOURCE_BLEND,
    PASS_TARGET_BLEND,
    PASS_BLEND_OPERATION,
    PASS_COLOR_MASK,
    PASS_DEPTH_TEST,
    PASS_DEPTH_WRITE,
    PASS_CULLING,
    PASS_SETTING_COUNT,
} PassSetting;

typedef struct PassValue {
    float value;
    const char *property; // which holds the value instead, or NULL
} PassValue;

// The texture of a grab that has no name. It is copied for each sprite, and a named one once a picture.
#define UNNAMED_GRAB "_GrabTexture"
// The sampler that holds the sprite's image: in a bundle, and in the wrapping of a .glsl file.
#define BUNDLE_IMAGE "_MainTex"
#define GLSL_IMAGE "understudy_image"
// Unity enables these for the screen's shader, and for a sprite whose shape is a mask.
#define KEYWORD_FOR_SCREEN "CYF_SHADER_IS_CAMERA"
#define KEYWORD_FOR_MASK "UNITY_UI_ALPHACLIP"

typedef struct ShaderPass {
    const char *grab; // the pass only copies the picture so far into this texture; NULL if it draws
    PassValue settings[PASS_SETTING_COUNT];
    ShaderVariant *variants; // at least one, if it draws
    int variant_count;
} ShaderPass;

typedef struct ModShader {
    uint64_t id;      // equal for shaders that draw alike
    const char *name; // for messages
    const char *file; // relative to the mod
    int line_count;   // of a .glsl file, whose lines are its fragment stage's; 0 in a bundle
    DeclaredProperty *properties;
    ShaderPass *passes; // none if the bundle has no OpenGL programs
    int property_count, pass_count;
    bool is_unreadable; // nothing is known of it, not even its name
} ModShader;

// NULL if there is none of that name.
const DeclaredProperty *mod_shader_property(const ModShader *shader, const char *name);
// Sets the ids of a finished shader and its variants.
void mod_shader_identify(ModShader *shader);
