// The shader of a sprite or of the screen: one of the built-in effects, and the properties that scripts set.
#pragma once

#include "base/digest.h"
#include "scene/draw_list.h"
#include "scene/sprite.h"

typedef struct BuiltInShader BuiltInShader;

// Colours and vectors share a type, as do floats and integers. An array is another type than its elements.
typedef enum PropertyType {
    PROPERTY_FLOAT,
    PROPERTY_VECTOR,
    PROPERTY_MATRIX,
    PROPERTY_FLOATS,
    PROPERTY_VECTORS,
    PROPERTY_MATRICES,
    PROPERTY_TEXTURE,
    PROPERTY_KEYWORD, // one number: 1 while enabled
    PROPERTY_TYPE_COUNT,
} PropertyType;

typedef struct ShaderProperty {
    char *key;
    float *numbers; // stb_ds array
    const Image *texture;
} ShaderProperty;

typedef struct Shader {
    Scene *scene;                  // NULL once its sprite is gone
    Sprite *sprite;                // NULL for the screen
    const BuiltInShader *built_in; // NULL while inactive
    bool is_foreign;               // from a Unity bundle: nothing is shaded, but properties are kept
    WrapMode wrap_u, wrap_v;
    ShaderProperty *properties[PROPERTY_TYPE_COUNT]; // stb_ds maps
} Shader;

// In the scene's `shaders`. A sprite's is made when first asked for.
Handle shader_of_sprite(Scene *scene, Sprite *sprite);

// True for the bundle of built-in shaders, in any case.
bool shader_bundle_is_built_in(const char *bundle);
// Both start from default properties.
bool shader_use_built_in(Shader *shader, const char *name, Error *error);
void shader_use_foreign(Shader *shader);
void shader_revert(Shader *shader);
// Of the built-in shader in use, or NULL.
const char *shader_name(const Shader *shader);
// The mode belongs to the image, which other sprites share: the last to show it or to set a mode decides.
void shader_set_wrap(Shader *shader, WrapMode u, WrapMode v);

// NULL if there is no such property of that type.
const ShaderProperty *shader_find(const Shader *shader, const char *name, PropertyType type);
bool shader_has_property(const Shader *shader, const char *name);
// These fail only past the limit on memory.
bool shader_store(Shader *shader, const char *name, PropertyType type, const float *numbers, int count,
                  Error *error);
bool shader_store_texture(Shader *shader, const char *name, const Image *texture, Error *error);

// Adds the shader to a draw list and returns its index there, or DRAW_NONE if it is NULL or inactive.
int shader_add_to_list(const Shader *shader, DrawList *list);
void shader_digest(const Shader *shader, Digest *digest);
