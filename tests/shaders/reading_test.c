#include "support/test.h"

#include "shaders/bundle.h"
#include "shaders/bundle_writer.h"
#include "shaders/compiler_log.h"
#include "shaders/glsl_file.h"

#include <string.h>

#define STAGES "#ifdef VERTEX\nv\n#ifdef A\n#endif\n#endif\n#ifdef FRAGMENT\nf\n#endif\n"

// Where an unpacked bundle has these.
enum { VERSION_AT = 11, BLOCK_SIZE_AT = 70 };

static Buffer two_shaders(Packing packing) {
    return bundle_write(&(WrittenBundle){
        .shaders = {{"plain", .passes = {{.variants = {{.source = STAGES}}}}},
                    {"wave v3",
                     {{"Size", UNITY_RANGE, .initial = {2.5F}}, {"Map", UNITY_TEXTURE, .texture = "white"}},
                     {{.grab = ""},
                      {.variants = {{.source = STAGES}, {STAGES "#ifdef GEOMETRY\ng\n#endif\n", {"A", "BC"}}},
                       .settings = {[PASS_TARGET_BLEND].value = 10, [PASS_CULLING].property = "Cull"}}}}},
        .packing = packing});
}

static void assert_is_wave(const ModShader *shader) {
    assert_near(mod_shader_property(shader, "Size")->initial[0], 2.5);
    assert_int_equal(mod_shader_property(shader, "Map")->type, PROPERTY_TEXTURE);
    assert_int_equal(shader->pass_count, 2);
    assert_string_equal(shader->passes[0].grab, "_GrabTexture");
    const ShaderPass *pass = &shader->passes[1];
    assert_near(pass->settings[PASS_TARGET_BLEND].value, 10);
    assert_string_equal(pass->settings[PASS_CULLING].property, "Cull");
    assert_int_equal(pass->variant_count, 2);
    assert_null(pass->variants[0].sources[STAGE_GEOMETRY]);
    assert_string_equal(pass->variants[1].keywords[1], "BC");
    assert_string_equal(pass->variants[1].sources[STAGE_VERTEX], "v\n#ifdef A\n#endif\n");
    assert_string_equal(pass->variants[1].sources[STAGE_GEOMETRY], "g\n");
}

TEST(a_bundle_is_read_however_it_is_packed) {
    for (Packing packing = PACK_NOT; packing <= PACK_LZ4; packing++) {
        Buffer bytes = two_shaders(packing);
        Region region = {0};
        Bundle *bundle = bundle_open(bytes.data, bytes.length, NULL);
        assert_non_null(bundle);
        assert_int_equal(bundle_find(bundle, "Name"), -1);
        assert_is_wave(bundle_read_shader(bundle, bundle_find(bundle, "Wave V3"), "linux", &region, NULL));
        bundle_close(bundle);
        region_free(&region);
        buffer_free(&bytes);
    }
}

static void assert_refused(const char *bytes, size_t length, const char *reason) {
    Error error = {0};
    assert_null(bundle_open(bytes, length, &error));
    assert_contains(error.message, reason);
}

TEST(a_bundle_that_is_cut_short_is_refused) {
    for (Packing packing = PACK_NOT; packing <= PACK_LZ4; packing++) {
        Buffer bytes = two_shaders(packing);
        for (size_t length = sizeof "UnityFS"; length < bytes.length; length++)
            assert_refused(bytes.data, length, "cut short");
        buffer_free(&bytes);
    }
}

TEST(other_files_are_told_from_damaged_bundles) {
    assert_refused("", 0, "empty");
    assert_refused("version https://git-lfs.github.com", 34, "Git LFS");
    assert_refused("Shader \"UI/Wave\" {}", 19, "not a Unity bundle");
    Buffer bytes = two_shaders(PACK_NOT);
    bytes.data[BLOCK_SIZE_AT] = 0x7F;
    assert_refused(bytes.data, bytes.length, "may unpack to 32 MB");
    bytes.data[VERSION_AT] = 8;
    assert_refused(bytes.data, bytes.length, "build it with Unity 2018");
    buffer_free(&bytes);
}

TEST(the_uniforms_of_a_glsl_file_are_its_properties) {
    Region region = {0};
    const ModShader *shader = glsl_file_read("// uniform float hidden;\n"
                                             "uniform highp float a = -1.5, b[3], c = 1.0 / 3.0; /* uniform\n"
                                             "int hidden; */ uniform vec3 d = vec3(0.5); uniform mat4 e[2];",
                                             "a.glsl", &region);
    assert_int_equal(shader->property_count, 5);
    assert_near(mod_shader_property(shader, "a")->initial[0], -1.5);
    assert_int_equal(mod_shader_property(shader, "b")->type, PROPERTY_FLOATS);
    assert_false(mod_shader_property(shader, "c")->has_initial);
    assert_near(mod_shader_property(shader, "d")->initial[2], 0.5);
    assert_int_equal(mod_shader_property(shader, "e")->type, PROPERTY_MATRICES);
    region_free(&region);
}

TEST(a_default_that_only_the_compiler_can_tell_is_left_to_it) {
    Region region = {0};
    const ModShader *shader = glsl_file_read(
        "#if 0\nuniform float a = 1.0;\n#else\nuniform float a = 0.5;\n#endif\nuniform int b = 010;",
        "a.glsl", &region);
    assert_int_equal(shader->property_count, 2);
    assert_false(mod_shader_property(shader, "a")->has_initial);
    assert_false(mod_shader_property(shader, "b")->has_initial);
    region_free(&region);
}

TEST(each_drivers_log_gives_the_line) {
    static const char *const logs[][2] = {
        {"0:2(1): warning: unused\n0:12(5): error: `x' undeclared\n0:13(1): error: more\n",
         "a.glsl:12: `x' undeclared"},
        {"0(12) : error C1503: undefined variable \"x\"\n", "a.glsl:12: C1503: undefined variable \"x\""},
        {"WARNING: 0:1: hm\r\nERROR: 0:12: 'x' : undeclared identifier\r\n",
         "a.glsl:12: 'x' : undeclared identifier"},
        {"0:21(1): error: unexpected end of file\n", "a.glsl:20: unexpected end of file"},
        {"error: unresolved reference to function `effect'\n", "a.glsl:1: the file must define " GLSL_EFFECT},
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Error error = {0};
        compiler_log_explain(&(ModShader){.file = "a.glsl", .line_count = 20}, logs[i][0], &error);
        assert_string_equal(error_text(&error).text, logs[i][1]);
    }
}
