#include "shaders/mod_shader.h"

#include "base/digest.h"

#include <string.h>

const DeclaredProperty *mod_shader_property(const ModShader *shader, const char *name) {
    for (int i = 0; i < shader->property_count; i++)
        if (strcmp(shader->properties[i].name, name) == 0) return &shader->properties[i];
    return NULL;
}

static void identify_variant(ShaderVariant *variant, const ModShader *shader) {
    Digest digest = {0};
    digest_string(&digest, shader->file);
    digest_string(&digest, shader->name);
    for (int stage = 0; stage < STAGE_COUNT; stage++) digest_string(&digest, variant->sources[stage]);
    variant->id = digest.hash;
}

static void digest_pass(Digest *digest, const ShaderPass *pass) {
    digest_string(digest, pass->grab);
    for (int i = 0; i < PASS_SETTING_COUNT; i++) {
        digest_number(digest, pass->settings[i].value);
        digest_string(digest, pass->settings[i].property);
    }
    for (int k = 0; k < pass->variant_count; k++) {
        const ShaderVariant *variant = &pass->variants[k];
        digest_bytes(digest, &variant->id, sizeof variant->id);
        for (int i = 0; i < variant->keyword_count; i++) digest_string(digest, variant->keywords[i]);
    }
}

void mod_shader_identify(ModShader *shader) {
    Digest digest = {0};
    for (int i = 0; i < shader->property_count; i++) {
        digest_string(&digest, shader->properties[i].name);
        digest_bytes(&digest, shader->properties[i].initial, sizeof shader->properties[i].initial);
    }
    for (int i = 0; i < shader->pass_count; i++) {
        ShaderPass *pass = &shader->passes[i];
        for (int k = 0; k < pass->variant_count; k++) identify_variant(&pass->variants[k], shader);
        digest_pass(&digest, pass);
    }
    shader->id = digest.hash;
}
