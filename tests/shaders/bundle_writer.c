#include "shaders/bundle_writer.h"

#include "base/containers.h"

#include <lz4.h>
#include <lzma.h>
#include <stdio.h>

enum { SHADER_CLASS = 48, CONTENTS_CLASS = 142, HASH_BYTES = 16, ALIGNS = 0x4000 };

// A field is a name and then "4" or "8" for a number of that size, "text", "{ fields }", or "[ field ]" for a
// list.
#define SETTING(name) name " { val 4 name text } "
#define SHADER_TYPE                                                                                          \
    "Base { m_Name text m_ParsedForm { "                                                                     \
    "m_PropInfo { m_Props [ data { m_Name text m_Type 4 m_DefValue[0] 4 m_DefValue[1] 4 m_DefValue[2] 4 "    \
    "m_DefValue[3] 4 m_DefTexture { m_DefaultName text } } ] } "                                             \
    "m_SubShaders [ data { m_Passes [ data { m_Type 4 m_State { rtBlend0 { " SETTING("srcBlend") SETTING(    \
        "destBlend") SETTING("blendOp") SETTING("colMask") "} " SETTING("zTest") SETTING("zWrite")           \
        SETTING("culling") "} progVertex { m_SubPrograms [ data { m_BlobIndex 4 m_GpuProgramType 4 } ] } "   \
                           "m_TextureName text } ] } ] } "                                                   \
                           "platforms [ data 4 ] offsets [ data 4 ] compressedLengths [ data 4 ] "           \
                           "decompressedLengths [ data 4 ] "                                                 \
                           "compressedBlob text }"
#define CONTENTS_TYPE                                                                                        \
    "Base { m_Name text m_Container [ data { first text second { preloadIndex 4 asset { m_PathID 8 } } } ] " \
    "}"

// --- Numbers and text

static void put(Buffer *out, uint64_t number, int size) {
    for (int i = 0; i < size; i++) buffer_add_char(out, (char)(number >> 8 * i));
}

static void put_big_endian(Buffer *out, uint64_t number, int size) {
    while (size-- > 0) buffer_add_char(out, (char)(number >> 8 * size));
}

static void put_zeros(Buffer *out, size_t count) {
    memset(buffer_extend(out, count), 0, count);
}

static void align(Buffer *out) {
    put_zeros(out, -out->length % 4);
}

static void put_c_string(Buffer *out, const char *text) {
    buffer_append(out, text, strlen(text) + 1);
}

static void put_bytes(Buffer *out, const char *bytes, size_t length) {
    put(out, length, 4);
    buffer_append(out, bytes, length);
    align(out);
}

static void put_text(Buffer *out, const char *text) {
    put_bytes(out, text ? text : "", text ? strlen(text) : 0);
}

static void move_into(Buffer *out, Buffer *part) {
    buffer_append(out, buffer_text(part), part->length);
    buffer_free(part);
}

static Buffer pack(const Buffer *plain, Packing packing) {
    Buffer out = {0};
    size_t room = 2 * plain->length + 64, length = plain->length;
    char *bytes = memcpy(buffer_extend(&out, room), buffer_text(plain), length);
    if (packing == PACK_LZ4) length = LZ4_compress_default(plain->data, bytes, (int)plain->length, (int)room);
    if (packing == PACK_LZMA) {
        lzma_options_lzma options;
        lzma_lzma_preset(&options, 0);
        lzma_filter filters[] = {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, NULL}};
        length = 5;
        if (lzma_properties_encode(filters, (uint8_t *)bytes) != LZMA_OK ||
            lzma_raw_buffer_encode(filters, NULL, (const uint8_t *)plain->data, plain->length,
                                   (uint8_t *)bytes, &length, room) != LZMA_OK)
            abort();
    }
    buffer_truncate(&out, length);
    return out;
}

// --- Types

typedef struct TypeTree {
    const char *rest; // of its description
    Buffer nodes, strings;
    int count;
} TypeTree;

static void next_word(TypeTree *tree, char word[32]) {
    tree->rest += strspn(tree->rest, " ");
    size_t length = strcspn(tree->rest, " ");
    snprintf(word, 32, "%.*s", (int)length, tree->rest);
    tree->rest += length;
}

static uint32_t name_offset(TypeTree *tree, const char *name) {
    static const struct {
        const char *name;
        uint32_t offset;
    } common[] = {{"Array", 49},   {"data", 106},   {"first", 155}, {"m_Name", 427},
                  {"m_Type", 519}, {"second", 778}, {"size", 795}};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (strcmp(name, common[i].name) == 0) return 0x80000000U | common[i].offset;
    put_c_string(&tree->strings, name);
    return (uint32_t)(tree->strings.length - strlen(name) - 1);
}

static void add_node(TypeTree *tree, int depth, const char *name, int size) {
    bool is_array = strcmp(name, "Array") == 0;
    put(&tree->nodes, 1, 2);
    put(&tree->nodes, depth, 1);
    put(&tree->nodes, is_array, 1);
    put(&tree->nodes, 0, 4);
    put(&tree->nodes, name_offset(tree, name), 4);
    put(&tree->nodes, size, 4);
    put(&tree->nodes, tree->count++, 4);
    put(&tree->nodes, is_array ? ALIGNS : 0, 4);
}

// Adds fields until the bracket that closes them.
static void add_fields(TypeTree *tree, int depth) {
    char name[32], kind[32];
    for (next_word(tree, name); name[0] && !strchr("}]", name[0]); next_word(tree, name)) {
        next_word(tree, kind);
        add_node(tree, depth, name, strchr("48", kind[0]) ? kind[0] - '0' : -1);
        if (kind[0] == '{') add_fields(tree, depth + 1);
        if (kind[0] != '[' && kind[0] != 't') continue;
        add_node(tree, depth + 1, "Array", -1);
        add_node(tree, depth + 2, "size", 4);
        if (kind[0] == '[')
            add_fields(tree, depth + 2);
        else
            add_node(tree, depth + 2, "data", 1);
    }
}

static void put_type(Buffer *out, int class_id, const char *description) {
    TypeTree tree = {.rest = description};
    add_fields(&tree, 0);
    put(out, class_id, 4);
    put_zeros(out, 3 + HASH_BYTES);
    put(out, tree.count, 4);
    put(out, tree.strings.length, 4);
    move_into(out, &tree.nodes);
    move_into(out, &tree.strings);
}

// --- Objects

static void put_properties(Buffer *out, const WrittenProperty *properties) {
    int count = 0;
    while (count < MOST_WRITTEN && properties[count].name) count++;
    put(out, count, 4);
    for (int i = 0; i < count; i++) {
        put_text(out, properties[i].name);
        put(out, properties[i].type, 4);
        buffer_append(out, properties[i].initial, sizeof properties[i].initial);
        put_text(out, properties[i].texture);
    }
}

// Each variant is listed twice, as in a real bundle, which has it for Vulkan too.
static void put_pass(Buffer *out, const WrittenPass *pass, const WrittenVariant ***all_variants) {
    enum { GRAB_PASS = 2, GLSL_150 = 6, VULKAN = 25 };
    put(out, pass->grab ? GRAB_PASS : 0, 4);
    for (int i = 0; i < PASS_SETTING_COUNT; i++) {
        buffer_append(out, &pass->settings[i].value, sizeof(float));
        put_text(out, pass->settings[i].property ? pass->settings[i].property : "<noninit>");
    }
    size_t count = 0;
    while (count < MOST_WRITTEN && pass->variants[count].source) count++;
    put(out, 2 * count, 4);
    for (size_t i = 0; i < count; i++) {
        put(out, 999, 4);
        put(out, VULKAN, 4);
        put(out, arrlenu(*all_variants), 4);
        put(out, GLSL_150, 4);
        arrput(*all_variants, &pass->variants[i]);
    }
    put_text(out, pass->grab);
}

static Buffer write_programs(const WrittenVariant *const *variants) {
    Buffer out = {0}, entries = {0};
    put(&out, arrlenu(variants), 4);
    FOR_EACH (variant, variants) {
        size_t start = entries.length, count = 0;
        while (count < MOST_WRITTEN && (*variant)->keywords[count]) count++;
        put_zeros(&entries, 24);
        put(&entries, count, 4);
        for (size_t i = 0; i < count; i++) put_text(&entries, (*variant)->keywords[i]);
        put_text(&entries, (*variant)->source);
        put(&out, 4 + 8 * arrlenu(variants) + start, 4);
        put(&out, entries.length - start, 4);
    }
    move_into(&out, &entries);
    return out;
}

static void put_shader(Buffer *out, const WrittenShader *shader, bool is_for_direct3d) {
    enum { DIRECT3D = 4, OPENGL = 15 };
    put_text(out, "Another/Name");
    put_properties(out, shader->properties);
    int count = 0;
    while (count < MOST_WRITTEN && (shader->passes[count].grab || shader->passes[count].variants[0].source))
        count++;
    put(out, 1, 4);
    put(out, count, 4);
    const WrittenVariant **variants = NULL;
    for (int i = 0; i < count; i++) put_pass(out, &shader->passes[i], &variants);

    Buffer programs = write_programs(variants), packed = pack(&programs, PACK_LZ4);
    const size_t lists_of_one[] = {is_for_direct3d ? DIRECT3D : OPENGL, 0, packed.length, programs.length};
    for (size_t i = 0; i < COUNT_OF(lists_of_one); i++) {
        put(out, 1, 4);
        put(out, lists_of_one[i], 4);
    }
    put_bytes(out, packed.data, packed.length);
    buffer_free(&programs);
    buffer_free(&packed);
    arrfree(variants);
}

static void put_contents(Buffer *out, const WrittenShader *shaders, int count) {
    put_text(out, "bundle");
    put(out, count, 4);
    for (int i = 0; i < count; i++) {
        char *path = mem_format("assets/editor/shaders/%s.shader", shaders[i].name);
        put_text(out, path);
        put(out, 0, 4);
        put(out, i + 1, 8);
        mem_free(path);
    }
}

// --- The whole

// The shaders are the first objects, and the list of contents is the last.
static Buffer write_objects(const WrittenBundle *bundle) {
    enum { VERSION = 17, HEADER_BYTES = 20 };
    int count = bundle->shaders[1].name ? 2 : 1;
    Buffer tables = {0}, data = {0}, out = {0};
    put_c_string(&tables, "2018.4.36f1");
    put(&tables, 24, 4);
    put(&tables, true, 1);
    put(&tables, 2, 4);
    put_type(&tables, SHADER_CLASS, SHADER_TYPE);
    put_type(&tables, CONTENTS_CLASS, CONTENTS_TYPE);
    put(&tables, count + 1, 4);
    align(&tables);
    for (int i = 0; i <= count; i++) {
        size_t start = data.length;
        if (i < count)
            put_shader(&data, &bundle->shaders[i], bundle->is_for_direct3d);
        else
            put_contents(&data, bundle->shaders, count);
        put(&tables, i + 1, 8);
        put(&tables, start, 4);
        put(&tables, data.length - start, 4);
        put(&tables, i == count, 4);
    }
    const size_t header[] = {tables.length, HEADER_BYTES + tables.length + data.length, VERSION,
                             HEADER_BYTES + tables.length, 0};
    for (size_t i = 0; i < COUNT_OF(header); i++) put_big_endian(&out, header[i], 4);
    move_into(&out, &tables);
    move_into(&out, &data);
    return out;
}

static Buffer write_index(size_t size, size_t packed_size, Packing packing) {
    Buffer index = {0};
    put_zeros(&index, HASH_BYTES);
    put_big_endian(&index, 1, 4);
    put_big_endian(&index, size, 4);
    put_big_endian(&index, packed_size, 4);
    put_big_endian(&index, packing, 2);
    put_big_endian(&index, 1, 4);
    put_big_endian(&index, 0, 8);
    put_big_endian(&index, size, 8);
    put_big_endian(&index, 4, 4);
    put_c_string(&index, "CAB-0");
    return index;
}

Buffer bundle_write(const WrittenBundle *bundle) {
    Buffer objects = write_objects(bundle), block = pack(&objects, bundle->packing);
    Packing index_packing = bundle->packing == PACK_NOT ? PACK_NOT : PACK_LZ4;
    Buffer index = write_index(objects.length, block.length, bundle->packing),
           packed_index = pack(&index, index_packing);
    Buffer out = {0};
    put_c_string(&out, "UnityFS");
    put_big_endian(&out, 6, 4);
    put_c_string(&out, "5.x.x");
    put_c_string(&out, "2018.4.36f1");
    put_big_endian(&out, out.length + 20 + packed_index.length + block.length, 8);
    put_big_endian(&out, packed_index.length, 4);
    put_big_endian(&out, index.length, 4);
    put_big_endian(&out, index_packing, 4);
    move_into(&out, &packed_index);
    move_into(&out, &block);
    buffer_free(&objects);
    buffer_free(&index);
    return out;
}
