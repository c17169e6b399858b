// The input is a Unity bundle, and also a .glsl file. What cannot be read must say why, and what can must be
// fit to draw.
#include "fuzz/fuzz.h"
#include "shaders/bundle.h"
#include "shaders/glsl_file.h"

static void check_shader(const ModShader *shader) {
    for (const ShaderPass *pass = shader->passes; pass && pass < shader->passes + shader->pass_count;
         pass++) {
        fuzz_require(pass->grab || pass->variant_count > 0, "a pass does nothing");
        for (int i = 0; i < pass->variant_count; i++) {
            const char *const *sources = pass->variants[i].sources;
            fuzz_require(sources[STAGE_VERTEX] && sources[STAGE_FRAGMENT], "a program lacks a stage");
        }
    }
}

static void run(const char *bytes, size_t length) {
    Region region = {0};
    Error error = {0};
    Bundle *bundle = bundle_open(bytes, length, &error);
    fuzz_require(bundle || error_is_set(&error), "a bundle was refused with no reason");
    for (int i = 0; bundle && i < bundle_shader_count(bundle); i++) {
        error_clear(&error);
        const ModShader *shader = bundle_read_shader(bundle, i, "linux", &region, &error);
        fuzz_require(shader || error_is_set(&error), "a shader was refused with no reason");
        if (shader) check_shader(shader);
        region_clear(&region);
    }
    check_shader(glsl_file_read(region_substring(&region, bytes, length), "a.glsl", &region));
    bundle_close(bundle);
    region_free(&region);
}

const FuzzTarget bundle_target = {"bundle", run, .mutations = 3000};
