// The shader of a sprite or of the screen: a built-in one or the mod's own, and the properties that scripts
// set.
#pragma once

#include "base/digest.h"
#include "scene/draw_list.h"
#include "scene/sprite.h"
#include "shaders/mod_shader.h"

typedef struct BuiltInShader BuiltInShader;

typedef struct ShaderProperty {
    char *key;
    float *numbers; // stb_ds array
    const Image *texture;
} ShaderProperty;

typedef struct Shader {
    Scene *scene;                  // NULL once its sprite is gone
    Sprite *sprite;                // NULL for the screen
    const BuiltInShader *built_in; // these two are NULL while it is inactive
    const ModShader *from_mod;     // with both, the built-in one is for when this cannot be drawn
    WrapMode wrap_u, wrap_v;
    ShaderProperty *properties[PROPERTY_TYPE_COUNT]; // stb_ds maps
} Shader;

// In the scene's `shaders`. A sprite's is made when first asked for.
Handle shader_of_sprite(Scene *scene, Sprite *sprite);

// True for the bundle of built-in shaders, in any case.
bool shader_bundle_is_built_in(const char *bundle);
// NULL if there is none of that name.
const BuiltInShader *shader_find_built_in(const char *name, Error *error);
// Both start from default properties. `stand_in` may be NULL.
bool shader_use_built_in(Shader *shader, const char *name, Error *error);
void shader_use_from_mod(Shader *shader, const ModShader *from_mod, const BuiltInShader *stand_in);
void shader_revert(Shader *shader);
// Of the built-in shader in use, or NULL.
const char *shader_name(const Shader *shader);
// The mode belongs to the image, which other sprites share: the last to show it or to set a mode decides.
void shader_set_wrap(Shader *shader, WrapMode u, WrapMode v);

// What a script has set, or a built-in shader has to begin with. NULL if there is no such property of that
// type.
const ShaderProperty *shader_find(const Shader *shader, const char *name, PropertyType type);
// What the mod's shader declares under that name, or NULL.
const DeclaredProperty *shader_declared(const Shader *shader, const char *name);
bool shader_has_keyword(const Shader *shader, const char *name);
bool shader_has_property(const Shader *shader, const char *name);
// These fail only past the limit on memory.
bool shader_store(Shader *shader, const char *name, PropertyType type, const float *numbers, int count,
                  Error *error);
bool shader_store_texture(Shader *shader, const char *name, const Image *texture, Error *error);

// Fills in the built-in shader's effect and properties.
void shader_describe_built_in(const Shader *shader, DrawShader *out);
// Adds the shader to a draw list and returns its index there, or DRAW_NONE if it is NULL or changes nothing.
int shader_add_to_list(const Shader *shader, DrawList *list);
void shader_digest(const Shader *shader, Digest *digest);
