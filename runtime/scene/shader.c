// Creating and removing shaders, and storing their properties. builtin_shaders.c has the built-in ones.
#include "scene/internal.h"

Handle shader_create(Scene *scene, Sprite *sprite) {
    Handle handle;
    Shader *shader = pool_add(&scene->shaders, &handle);
    shader->scene = scene;
    shader->sprite = sprite;
    return handle;
}

void shader_retire(Shader *shader, Handle handle) {
    if (!shader->scene) return;
    shader_revert(shader);
    pool_retire(&shader->scene->shaders, handle);
    *shader = (Shader){0};
}

Handle shader_of_sprite(Scene *scene, Sprite *sprite) {
    if (handle_is_set(sprite->shader)) return sprite->shader;
    sprite->shader = shader_create(scene, sprite);
    if (sprite->node.life == NODE_GONE)
        shader_retire(pool_get(&scene->shaders, sprite->shader), sprite->shader);
    return sprite->shader;
}

static int64_t bytes_for(const char *name, ptrdiff_t numbers) {
    return (int64_t)(sizeof(ShaderProperty) + strlen(name) + numbers * sizeof(float));
}

void shader_revert(Shader *shader) {
    for (int type = 0; type < PROPERTY_TYPE_COUNT; type++) {
        ShaderProperty *map = shader->properties[type];
        for (ptrdiff_t i = 0; i < shlen(map); i++) {
            shader->scene->shader_bytes -= bytes_for(map[i].key, arrlen(map[i].numbers));
            arrfree(map[i].numbers);
        }
        shfree(shader->properties[type]);
    }
    shader->built_in = NULL;
    shader->from_mod = NULL;
}

void shader_use_from_mod(Shader *shader, const ModShader *from_mod, const BuiltInShader *stand_in) {
    shader_revert(shader);
    shader->from_mod = from_mod;
    shader->built_in = stand_in;
}

void shader_set_wrap(Shader *shader, WrapMode u, WrapMode v) {
    shader->wrap_u = u;
    shader->wrap_v = v;
    if (!shader->sprite || !shader->sprite->image) return;
    shader->sprite->image->bitmap->wrap_x = u;
    shader->sprite->image->bitmap->wrap_y = v;
}

static ShaderProperty *find_property(const Shader *shader, const char *name, PropertyType type) {
    ShaderProperty *map = shader->properties[type];
    return map ? shgetp_null(map, name) : NULL;
}

const ShaderProperty *shader_find(const Shader *shader, const char *name, PropertyType type) {
    return find_property(shader, name, type);
}

const DeclaredProperty *shader_declared(const Shader *shader, const char *name) {
    return shader->from_mod ? mod_shader_property(shader->from_mod, name) : NULL;
}

bool shader_has_keyword(const Shader *shader, const char *name) {
    const ShaderProperty *keyword = shader_find(shader, name, PROPERTY_KEYWORD);
    return keyword && keyword->numbers[0] != 0;
}

bool shader_has_property(const Shader *shader, const char *name) {
    for (int type = 0; type < PROPERTY_TYPE_COUNT; type++)
        if (type != PROPERTY_KEYWORD && shader_find(shader, name, type)) return true;
    return shader_declared(shader, name) != NULL;
}

// The property, new or not, with room for `count` numbers.
static ShaderProperty *make_room(Shader *shader, const char *name, PropertyType type, int count,
                                 Error *error) {
    Scene *scene = shader->scene;
    ShaderProperty *old = find_property(shader, name, type);
    if (old && arrlen(old->numbers) == count) return old;
    int64_t bytes =
        scene->shader_bytes + bytes_for(name, count) - (old ? bytes_for(name, arrlen(old->numbers)) : 0);
    if (!limit_allows(&scene->context->limits, LIMIT_MEMORY, bytes, "shader properties", error)) return NULL;
    scene->shader_bytes = bytes;

    if (!shader->properties[type]) sh_new_strdup(shader->properties[type]);
    if (!old) shputs(shader->properties[type], ((ShaderProperty){.key = (char *)name}));
    ShaderProperty *property = shgetp(shader->properties[type], name);
    arrfree(property->numbers);
    arrsetlen(property->numbers, (size_t)count);
    return property;
}

bool shader_store(Shader *shader, const char *name, PropertyType type, const float *numbers, int count,
                  Error *error) {
    ShaderProperty *property = make_room(shader, name, type, count, error);
    if (property && count > 0) memcpy(property->numbers, numbers, count * sizeof(float));
    return property != NULL;
}

bool shader_store_texture(Shader *shader, const char *name, const Image *texture, Error *error) {
    ShaderProperty *property = make_room(shader, name, PROPERTY_TEXTURE, 0, error);
    if (property) property->texture = texture;
    return property != NULL;
}

int shader_add_to_list(const Shader *shader, DrawList *list) {
    if (!shader) return DRAW_NONE;
    bool has_programs = shader->from_mod && shader->from_mod->pass_count > 0;
    if (!has_programs && !shader->built_in) return DRAW_NONE;
    const Image *image = shader->sprite ? shader->sprite->image : NULL;
    DrawShader out = {.from_mod = has_programs ? shader : NULL,
                      .effect = SHADER_NONE,
                      .wrap_u = image ? image->bitmap->wrap_x : shader->wrap_u,
                      .wrap_v = image ? image->bitmap->wrap_y : shader->wrap_v};
    if (shader->built_in) shader_describe_built_in(shader, &out);
    arrput(list->shaders, out);
    return (int)arrlen(list->shaders) - 1;
}

void shader_digest(const Shader *shader, Digest *digest) {
    for (int type = 0; type < PROPERTY_TYPE_COUNT; type++) {
        ShaderProperty *map = shader->properties[type];
        for (ptrdiff_t i = 0; i < shlen(map); i++) {
            digest_string(digest, map[i].key);
            digest_string(digest, map[i].texture ? map[i].texture->name : NULL);
            FOR_EACH (number, map[i].numbers) digest_number(digest, *number);
        }
    }
    digest_string(digest, shader_name(shader));
}
