#include "shaders/glsl_file.h"

#include "base/buffer.h"
#include "base/containers.h"
#include "base/words.h"
#include "files/path.h"

#include <ctype.h>
#include <string.h>

static const char vertex_source[] =
    "#version 330 core\n"
    "uniform mat4 unity_MatrixVP, unity_ObjectToWorld;\n"
    "in vec4 in_POSITION0, in_COLOR0;\n"
    "in vec2 in_TEXCOORD0;\n"
    "flat out vec4 understudy_tint;\n"
    "out vec2 understudy_uv;\n"
    "void main() {\n"
    "    understudy_tint = in_COLOR0;\n"
    "    understudy_uv = in_TEXCOORD0;\n"
    "    gl_Position = unity_MatrixVP * (unity_ObjectToWorld * in_POSITION0);\n"
    "}\n";

// The author's text comes last, so that even a brace left open is reported at one of its lines. The first %s
// is for a mask's extra statement.
#define FRAGMENT_FORMAT                                                                                      \
    "#version 330 core\n"                                                                                    \
    "uniform sampler2D understudy_image;\n"                                                                  \
    "flat in vec4 understudy_tint;\n"                                                                        \
    "in vec2 understudy_uv;\n"                                                                               \
    "out vec4 understudy_color;\n" GLSL_EFFECT ";\n"                                                         \
    "void main() {\n"                                                                                        \
    "    understudy_color = effect(understudy_tint, understudy_image, understudy_uv, gl_FragCoord.xy);\n"    \
    "    %s\n"                                                                                               \
    "}\n"                                                                                                    \
    "#line 1\n"                                                                                              \
    "%s\n"

// --- Tokens

// Some compilers refuse a comment unless it is ASCII. The line numbers stay.
static char *without_comments(const char *text) {
    Buffer out = {0};
    enum { CODE, LINE_COMMENT, BLOCK_COMMENT } inside = CODE;
    for (const char *c = text; *c; c++) {
        if (*c == '\n') {
            buffer_add_char(&out, '\n');
            if (inside == LINE_COMMENT) inside = CODE;
        } else if (inside == CODE && c[0] == '/' && (c[1] == '/' || c[1] == '*')) {
            inside = *++c == '/' ? LINE_COMMENT : BLOCK_COMMENT;
            buffer_add_char(&out, ' ');
        } else if (inside == BLOCK_COMMENT && c[0] == '*' && c[1] == '/') {
            inside = CODE;
            c++;
        } else if (inside == CODE) {
            buffer_add_char(&out, *c);
        }
    }
    if (inside == BLOCK_COMMENT) buffer_add(&out, "/*"); // for the compiler to complain of
    return buffer_take(&out);
}

// A word, or any other one character. It is empty at the end of the text.
typedef struct Token {
    const char *text;
    size_t length;
} Token;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static void advance(Token *token) {
    const char *text = token->text + token->length;
    text += strspn(text, " \t\n\f\v");
    size_t length = 0;
    while (is_word_character(text[length])) length++;
    *token = (Token){text, length > 0 ? length : *text != '\0'};
}

static bool token_is(Token token, const char *text) {
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

static bool accept(Token *token, const char *text) {
    bool is_there = token_is(*token, text);
    if (is_there) advance(token);
    return is_there;
}

// --- Uniforms

static bool token_has(Token token, const char *part) {
    size_t length = strlen(part);
    for (size_t i = 0; i + length <= token.length; i++)
        if (memcmp(token.text + i, part, length) == 0) return true;
    return false;
}

static PropertyType type_named(Token type, bool is_array) {
    if (token_has(type, "sampler")) return PROPERTY_TEXTURE;
    if (token_has(type, "mat")) return is_array ? PROPERTY_MATRICES : PROPERTY_MATRIX;
    if (token_has(type, "vec")) return is_array ? PROPERTY_VECTORS : PROPERTY_VECTOR;
    return is_array ? PROPERTY_FLOATS : PROPERTY_FLOAT;
}

static bool read_number(Token *token, float *number) {
    if (token_is(*token, "true") || token_is(*token, "false")) {
        *number = token_is(*token, "true");
    } else {
        if (!strchr("0123456789.+-", token->text[0]) || token->length == 0) return false;
        if (token->text[0] == '0' && isdigit((unsigned char)token->text[1])) return false; // may be octal
        char *end;
        *number = strtof(token->text, &end);
        if (end == token->text) return false;
        token->length = end - token->text + strspn(end, "fFuU");
    }
    advance(token);
    return true;
}

// "vec3(1, 0, 0)", or "vec3(1)" for all alike. `type` ends in its length.
static bool read_vector(Token *token, Token type, float *numbers) {
    int length = type.text[type.length - 1] - '0', count = 0;
    advance(token);
    if (length < 2 || length > VECTOR_LENGTH || !accept(token, "(")) return false;
    do {
        if (count == length || !read_number(token, &numbers[count++])) return false;
    } while (accept(token, ","));
    for (int i = count; count == 1 && i < length; i++) numbers[i] = numbers[0];
    return accept(token, ")");
}

static bool ends_declarator(Token token) {
    return token_is(token, ",") || token_is(token, ";") || token.length == 0;
}

// Only plain numbers are understood. The compiler works out any other value, which scripts cannot then read.
static void read_initial(Token token, Token type, DeclaredProperty *property) {
    float numbers[VECTOR_LENGTH] = {0};
    bool is_read = property->type == PROPERTY_FLOAT
                       ? read_number(&token, numbers)
                       : property->type == PROPERTY_VECTOR && read_vector(&token, type, numbers);
    property->has_initial = is_read && ends_declarator(token);
    if (property->has_initial) memcpy(property->initial, numbers, sizeof numbers);
}

// Returns whether there were any, as in "[4]".
static bool skip_brackets(Token *token) {
    if (!accept(token, "[")) return false;
    while (!ends_declarator(*token) && !accept(token, "]")) advance(token);
    return true;
}

static void skip_to_next_declarator(Token *token) {
    for (int depth = 0; token->length > 0 && !token_is(*token, ";"); advance(token)) {
        if (depth == 0 && token_is(*token, ",")) return;
        depth += token_is(*token, "(") - token_is(*token, ")");
    }
}

// If a name comes twice, as on both sides of an #else, only the compiler knows which value counts.
static void add_property(DeclaredProperty **properties, DeclaredProperty added) {
    FOR_EACH (property, *properties) {
        if (strcmp(property->name, added.name) != 0) continue;
        property->has_initial = false;
        return;
    }
    arrput(*properties, added);
}

// What follows the word "uniform", such as "float a = 1, b[4];".
static void read_declaration(Token *token, Region *region, DeclaredProperty **properties) {
    (void)(accept(token, "lowp") || accept(token, "mediump") || accept(token, "highp"));
    Token type = *token;
    advance(token);
    bool are_arrays = skip_brackets(token);
    do {
        if (!is_word_character(token->text[0]) || arrlen(*properties) == MOST_DECLARED_PROPERTIES) return;
        DeclaredProperty property = {.name = region_substring(region, token->text, token->length)};
        advance(token);
        property.type = type_named(type, skip_brackets(token) || are_arrays);
        if (accept(token, "=")) read_initial(*token, type, &property);
        for (int i = 0; property.type == PROPERTY_TEXTURE && i < VECTOR_LENGTH; i++) property.initial[i] = 1;
        add_property(properties, property);
        skip_to_next_declarator(token);
    } while (accept(token, ","));
}

static void read_uniforms(const char *code, Region *region, ModShader *shader) {
    DeclaredProperty *properties = NULL;
    Token token = {code, 0};
    for (advance(&token); token.length > 0; advance(&token))
        if (accept(&token, "uniform")) read_declaration(&token, region, &properties);
    shader->properties = region_alloc(region, arrlenu(properties) * sizeof *properties);
    FOR_EACH (property, properties) shader->properties[shader->property_count++] = *property;
    arrfree(properties);
}

// --- The whole

// Examples elsewhere begin with one, but the wrapping has its own.
static void blank_version(char *code) {
    char *line = code + strspn(code, " \t\n");
    if (starts_with(line, "#version")) memset(line, ' ', strcspn(line, "\n"));
}

static ShaderPass drawing_pass(const char *code, Region *region) {
    enum { SOURCE_ALPHA = 5, ONE_MINUS_SOURCE_ALPHA = 10, ALL_CHANNELS = 15 };
    static const char *mask_keywords[] = {KEYWORD_FOR_MASK};
    ShaderVariant *variants = region_alloc(region, 2 * sizeof *variants);
    variants[0].sources[STAGE_VERTEX] = variants[1].sources[STAGE_VERTEX] = vertex_source;
    variants[0].sources[STAGE_FRAGMENT] = region_format(region, FRAGMENT_FORMAT, "", code);
    variants[1].sources[STAGE_FRAGMENT] =
        region_format(region, FRAGMENT_FORMAT, "if (understudy_color.a <= 0.001) discard;", code);
    variants[1].keywords = mask_keywords;
    variants[1].keyword_count = COUNT_OF(mask_keywords);
    return (ShaderPass){.settings = {[PASS_SOURCE_BLEND].value = SOURCE_ALPHA,
                                     [PASS_TARGET_BLEND].value = ONE_MINUS_SOURCE_ALPHA,
                                     [PASS_COLOR_MASK].value = ALL_CHANNELS},
                        .variants = variants,
                        .variant_count = 2};
}

static int count_lines(const char *text) {
    int count = 1;
    for (const char *c = text; *c; c++) count += c[0] == '\n' && c[1];
    return count;
}

const ModShader *glsl_file_read(const char *text, const char *file, Region *region) {
    char *code = without_comments(text);
    blank_version(code);
    ModShader *shader = region_alloc(region, sizeof *shader);
    *shader = (ModShader){.name = path_name(file), .file = file, .line_count = count_lines(code)};
    read_uniforms(code, region, shader);
    shader->passes = region_alloc(region, 2 * sizeof(ShaderPass));
    if (mod_shader_property(shader, UNNAMED_GRAB)) shader->passes[shader->pass_count++].grab = UNNAMED_GRAB;
    shader->passes[shader->pass_count++] = drawing_pass(code, region);
    mod_shader_identify(shader);
    mem_free(code);
    return shader;
}
