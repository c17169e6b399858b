#include "render/gl_pass_state.h"

#include "render/mod_uniforms.h"
#include "scene/shader.h"

// Unity's numbers.
enum { COMPARE_LESS_OR_EQUAL = 4 };
enum { CULL_OFF, CULL_FRONT, CULL_BACK };
enum { WRITES_BLUE = 2, WRITES_GREEN = 4, WRITES_RED = 8 };

// Unity sets this one for the interface's shaders, which most mods' began as.
#define INTERFACE_DEPTH_TEST "unity_GUIZTestMode"

static int setting_of(const ShaderPass *pass, PassSetting which, const ModDraw *draw) {
    const PassValue *setting = &pass->settings[which];
    if (!setting->property) return truncate_to_int(setting->value);
    const ShaderProperty *set = shader_find(draw->shader, setting->property, PROPERTY_FLOAT);
    if (set) return truncate_to_int(set->numbers[0]);
    if (strcmp(setting->property, INTERFACE_DEPTH_TEST) == 0) return COMPARE_LESS_OR_EQUAL;
    const DeclaredProperty *declared = shader_declared(draw->shader, setting->property);
    return truncate_to_int(declared ? declared->initial[0] : setting->value);
}

// A number that Unity does not have gives the first.
#define TRANSLATE(table, number) translate(table, COUNT_OF(table), number)

static GLenum translate(const GLenum *table, size_t count, int number) {
    return table[number >= 0 && (size_t)number < count ? number : 0];
}

// The picture's own alpha always stays full.
static void use_blending(const ShaderPass *pass, const ModDraw *draw) {
    static const GLenum factors[] = {GL_ZERO,
                                     GL_ONE,
                                     GL_DST_COLOR,
                                     GL_SRC_COLOR,
                                     GL_ONE_MINUS_DST_COLOR,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_DST_ALPHA,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_SRC_ALPHA_SATURATE,
                                     GL_ONE_MINUS_SRC_ALPHA};
    static const GLenum operations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                        GL_MAX};
    glBlendFunc(TRANSLATE(factors, setting_of(pass, PASS_SOURCE_BLEND, draw)),
                TRANSLATE(factors, setting_of(pass, PASS_TARGET_BLEND, draw)));
    glBlendEquation(TRANSLATE(operations, setting_of(pass, PASS_BLEND_OPERATION, draw)));
    int channels = setting_of(pass, PASS_COLOR_MASK, draw);
    glColorMask((channels & WRITES_RED) != 0, (channels & WRITES_GREEN) != 0, (channels & WRITES_BLUE) != 0,
                false);
}

static void use_depth(const ShaderPass *pass, const ModDraw *draw) {
    static const GLenum usual[] = {GL_ALWAYS, GL_NEVER,   GL_LESS,     GL_EQUAL,
                                   GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL};
    static const GLenum reversed[] = {GL_ALWAYS, GL_NEVER, GL_GREATER,  GL_EQUAL,
                                      GL_GEQUAL, GL_LESS,  GL_NOTEQUAL, GL_LEQUAL};
    int comparison = setting_of(pass, PASS_DEPTH_TEST, draw);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(mod_depth_is_reversed(draw) ? TRANSLATE(reversed, comparison) : TRANSLATE(usual, comparison));
    glDepthMask(setting_of(pass, PASS_DEPTH_WRITE, draw) != 0);
}

void pass_state_use_culling(const ShaderPass *pass, const ModDraw *draw) {
    int culling = setting_of(pass, PASS_CULLING, draw);
    if (culling == CULL_OFF) {
        glDisable(GL_CULL_FACE);
        return;
    }
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glCullFace(culling == CULL_FRONT ? GL_FRONT : GL_BACK);
}

void pass_state_use(const ShaderPass *pass, const ModDraw *draw) {
    use_blending(pass, draw);
    use_depth(pass, draw);
    pass_state_use_culling(pass, draw);
}
