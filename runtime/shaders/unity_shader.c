#include "shaders/unity_shader.h"

#include "base/words.h"
#include "shaders/unity_archive.h"

#include <string.h>

enum { UNITY_COLOR, UNITY_VECTOR, UNITY_FLOAT, UNITY_RANGE, UNITY_TEXTURE }; // types of property
enum { UNITY_DRAW_PASS = 0, UNITY_GRAB_PASS = 2 };
enum { OPENGL_PLATFORM = 15, PROGRAM_GLSL_150 = 6, PROGRAM_GLSL_430 = 8 };
enum { PROGRAM_HEADER_BYTES = 24, PROGRAM_ENTRY_BYTES = 8 };
enum { MOST_PASSES = 32, MOST_VARIANTS = 8192, MOST_KEYWORDS = 64 };

// What a setting has in place of a property's name.
#define NO_PROPERTY "<noninit>"

typedef struct Reading {
    Region *region;
    size_t bytes;        // taken from it
    ByteReader programs; // unpacked
    bool is_too_large, has_bad_program;
} Reading;

// Many records may point to the same long text, so all copies count against one limit.
static char *copy_text(Reading *reading, ByteReader text) {
    reading->bytes += text.size + 1;
    reading->is_too_large |= reading->bytes > BUNDLE_MOST_BYTES;
    if (reading->is_too_large || text.size == 0) return region_string(reading->region, "");
    return region_substring(reading->region, (const char *)text.bytes, text.size);
}

static const char *text_member(Reading *reading, UnityField parent, const char *name) {
    return copy_text(reading, unity_bytes(unity_member(parent, name)));
}

// Room for `count` items, or NULL if there are too many.
static void *allocate(Reading *reading, size_t count, size_t most, size_t size) {
    reading->bytes += count * size;
    reading->is_too_large |= count > most || reading->bytes > BUNDLE_MOST_BYTES;
    return reading->is_too_large ? NULL : region_alloc(reading->region, count * size);
}

// --- Properties

// Any other name gives grey.
static void set_texture_color(float *color, const char *name) {
    static const struct {
        const char *name;
        float color[VECTOR_LENGTH];
    } textures[] = {{"gray", {0.5F, 0.5F, 0.5F, 0.5F}},
                    {"white", {1, 1, 1, 1}},
                    {"black", {0, 0, 0, 0}},
                    {"bump", {0.5F, 0.5F, 1, 0.5F}},
                    {"red", {1, 0, 0, 0}}};
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        if (strcmp(name, textures[i].name) == 0) found = i;
    memcpy(color, textures[found].color, sizeof textures[found].color);
}

static DeclaredProperty read_property(Reading *reading, UnityField field) {
    static const char *const defaults[] = {"m_DefValue[0]", "m_DefValue[1]", "m_DefValue[2]",
                                           "m_DefValue[3]"};
    DeclaredProperty property = {.name = text_member(reading, field, "m_Name"), .has_initial = true};
    uint64_t type = unity_integer(unity_member(field, "m_Type"));
    if (type == UNITY_TEXTURE) {
        property.type = PROPERTY_TEXTURE;
        set_texture_color(property.initial,
                          text_member(reading, unity_member(field, "m_DefTexture"), "m_DefaultName"));
        return property;
    }
    property.type = type <= UNITY_VECTOR ? PROPERTY_VECTOR : PROPERTY_FLOAT;
    for (int i = 0; i < VECTOR_LENGTH; i++)
        property.initial[i] = unity_float(unity_member(field, defaults[i]));
    return property;
}

static void read_properties(Reading *reading, UnityField form, ModShader *shader) {
    UnityList list = unity_list(unity_member(unity_member(form, "m_PropInfo"), "m_Props"));
    shader->properties = allocate(reading, list.count, MOST_DECLARED_PROPERTIES, sizeof(DeclaredProperty));
    while (shader->properties && unity_next(&list))
        shader->properties[shader->property_count++] = read_property(reading, list.item);
}

// --- Programs

// STAGE_COUNT if the line opens no stage.
static ShaderStage stage_opened_by(const char *line) {
    static const char *const openings[] = {"#ifdef VERTEX", "#ifdef GEOMETRY", "#ifdef FRAGMENT"};
    ShaderStage stage = 0;
    while (stage < STAGE_COUNT && !starts_with(line, openings[stage])) stage++;
    return stage;
}

// One text holds every stage, each inside an #ifdef. They are cut apart, because a compiler wants each one's
// #version before anything else.
static void split_stages(char *text, const char **sources) {
    int depth = 0;
    for (char *line = text, *next; *line; line = next) {
        next = line + strcspn(line, "\n");
        next += *next != '\0';
        if (starts_with(line, "#if") && depth++ == 0 && stage_opened_by(line) < STAGE_COUNT)
            sources[stage_opened_by(line)] = next;
        if (starts_with(line, "#endif") && --depth == 0) *line = '\0';
    }
}

// A length and then the bytes.
static char *take_text(Reading *reading, ByteReader *reader) {
    uint32_t length = bytes_count(reader, 1);
    char *text = copy_text(reading, bytes_part(reader, reader->position, length));
    bytes_take(reader, length);
    bytes_align(reader);
    return text;
}

// The programs begin with a list of where each is.
static ByteReader find_program(ByteReader programs, uint64_t index) {
    if (index >= bytes_count(&programs, PROGRAM_ENTRY_BYTES)) return (ByteReader){.has_failed = true};
    bytes_take(&programs, index * PROGRAM_ENTRY_BYTES);
    uint32_t offset = bytes_u32(&programs), size = bytes_u32(&programs);
    return bytes_part(&programs, offset, size);
}

static ShaderVariant read_variant(Reading *reading, uint64_t index) {
    ShaderVariant variant = {0};
    ByteReader program = find_program(reading->programs, index);
    bytes_take(&program, PROGRAM_HEADER_BYTES);
    uint32_t count = bytes_count(&program, sizeof(uint32_t));
    variant.keywords = allocate(reading, count, MOST_KEYWORDS, sizeof(char *));
    while (variant.keywords && variant.keyword_count < (int)count)
        variant.keywords[variant.keyword_count++] = take_text(reading, &program);
    split_stages(take_text(reading, &program), variant.sources);
    reading->has_bad_program |=
        program.has_failed || !variant.sources[STAGE_VERTEX] || !variant.sources[STAGE_FRAGMENT];
    return variant;
}

// The vertex stage's list serves for all the stages. It has the programs of other platforms too.
static void read_variants(Reading *reading, UnityField field, ShaderPass *pass) {
    UnityList list = unity_list(unity_member(unity_member(field, "progVertex"), "m_SubPrograms"));
    pass->variants = allocate(reading, list.count, MOST_VARIANTS, sizeof(ShaderVariant));
    while (pass->variants && unity_next(&list)) {
        uint64_t type = unity_integer(unity_member(list.item, "m_GpuProgramType"));
        if (type < PROGRAM_GLSL_150 || type > PROGRAM_GLSL_430) continue;
        uint64_t index = unity_integer(unity_member(list.item, "m_BlobIndex"));
        pass->variants[pass->variant_count++] = read_variant(reading, index);
    }
}

// --- Passes

static void read_settings(Reading *reading, UnityField state, PassValue *settings) {
    static const struct {
        const char *name;
        bool is_blending;
        float otherwise;
    } fields[PASS_SETTING_COUNT] = {
        [PASS_SOURCE_BLEND] = {"srcBlend", true, 1},   [PASS_TARGET_BLEND] = {"destBlend", true, 0},
        [PASS_BLEND_OPERATION] = {"blendOp", true, 0}, [PASS_COLOR_MASK] = {"colMask", true, 15},
        [PASS_DEPTH_TEST] = {"zTest", false, 0},       [PASS_DEPTH_WRITE] = {"zWrite", false, 0},
        [PASS_CULLING] = {"culling", false, 0},
    };
    UnityField blending = unity_member(state, "rtBlend0");
    for (int i = 0; i < PASS_SETTING_COUNT; i++) {
        UnityField field = unity_member(fields[i].is_blending ? blending : state, fields[i].name);
        const char *property = text_member(reading, field, "name");
        settings[i].value = field.type ? unity_float(unity_member(field, "val")) : fields[i].otherwise;
        settings[i].property = property[0] && strcmp(property, NO_PROPERTY) != 0 ? property : NULL;
    }
}

// False for a pass that does nothing here.
static bool read_pass(Reading *reading, UnityField field, ShaderPass *pass) {
    *pass = (ShaderPass){0};
    uint64_t type = unity_integer(unity_member(field, "m_Type"));
    if (type == UNITY_GRAB_PASS) {
        const char *name = text_member(reading, field, "m_TextureName");
        pass->grab = name[0] ? name : UNNAMED_GRAB;
    } else if (type == UNITY_DRAW_PASS) {
        read_settings(reading, unity_member(field, "m_State"), pass->settings);
        read_variants(reading, field, pass);
    }
    return pass->grab || pass->variant_count > 0;
}

static void read_passes(Reading *reading, UnityField form, ModShader *shader) {
    UnityList list = unity_list(unity_member(unity_item(unity_member(form, "m_SubShaders"), 0), "m_Passes"));
    shader->passes = allocate(reading, list.count, MOST_PASSES, sizeof(ShaderPass));
    bool draws = false;
    while (shader->passes && unity_next(&list)) {
        ShaderPass *pass = &shader->passes[shader->pass_count];
        shader->pass_count += read_pass(reading, list.item, pass);
        draws |= pass->variant_count > 0;
    }
    if (!draws) shader->pass_count = 0;
}

// --- The whole

static uint64_t integer_item(UnityField object, const char *name, int index) {
    return unity_integer(unity_item(unity_member(object, name), index));
}

// Leaves `out` empty if there are none for OpenGL.
static bool unpack_programs(UnityField object, Buffer *out, Error *error) {
    for (UnityList list = unity_list(unity_member(object, "platforms")); unity_next(&list);) {
        if (unity_integer(list.item) != OPENGL_PLATFORM) continue;
        ByteReader all = unity_bytes(unity_member(object, "compressedBlob"));
        ByteReader packed = bytes_part(&all, integer_item(object, "offsets", list.index),
                                       integer_item(object, "compressedLengths", list.index));
        return unity_unpack_lz4(packed, integer_item(object, "decompressedLengths", list.index), out, error);
    }
    return true;
}

static bool check_reading(const Reading *reading, UnityField form, Error *error) {
    if (reading->is_too_large) return bundle_too_large(error);
    if (!form.type || form.file->is_damaged) return bundle_damaged(error, "a shader's description is wrong");
    return !reading->has_bad_program || bundle_damaged(error, "a shader's programs are wrong");
}

bool unity_shader_read(UnityField object, Region *region, ModShader *shader, Error *error) {
    Buffer programs = {0};
    bool ok = unpack_programs(object, &programs, error);
    if (ok) {
        Reading reading = {region, .programs = {(const uint8_t *)buffer_text(&programs), programs.length}};
        UnityField form = unity_member(object, "m_ParsedForm");
        read_properties(&reading, form, shader);
        if (programs.length > 0) read_passes(&reading, form, shader);
        ok = check_reading(&reading, form, error);
    }
    buffer_free(&programs);
    return ok;
}
