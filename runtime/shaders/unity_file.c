#include "shaders/unity_file.h"

#include "base/containers.h"
#include "shaders/unity_archive.h"

#include <string.h>

enum { FILE_VERSION = 17, SCRIPT_CLASS = 114, HASH_BYTES = 16 };
enum { NODE_BYTES = 24, LEAST_TYPE_BYTES = 31, OBJECT_ENTRY_BYTES = 20, ALIGNS_AFTERWARDS = 0x4000 };
// A real bundle has about a thousand nodes, and its largest shader takes some tens of thousands of steps.
enum { MOST_NODES = 1 << 16, MOST_TYPES = 256, MOST_OBJECTS = 4096, MOST_STEPS = 20000000 };

#define NAME_IS_COMMON 0x80000000U

struct TypeNode {
    const char *name; // of the field
    uint32_t size;    // of a leaf
    int extent;       // how many nodes its tree has, itself included
    uint8_t depth;
    bool is_array, aligns;
};

typedef struct Type {
    int32_t class_id;
    ptrdiff_t root; // an index into the nodes
} Type;

// --- The tables of types and objects

// Unity keeps common names in a table of its own, which is not in the file. These are all that we look for.
static const char *common_name(uint32_t offset) {
    switch (offset) {
    case 155: return "first";
    case 427: return "m_Name";
    case 519: return "m_Type";
    case 778: return "second";
    default: return "";
    }
}

static TypeNode read_node(ByteReader *reader, const ByteReader *strings) {
    TypeNode node = {.extent = 1};
    bytes_take(reader, sizeof(uint16_t));
    node.depth = bytes_number(reader, 1);
    node.is_array = bytes_number(reader, 1);
    bytes_u32(reader); // the name of its type
    uint32_t name = bytes_u32(reader);
    node.size = bytes_u32(reader);
    bytes_u32(reader);
    node.aligns = bytes_u32(reader) & ALIGNS_AFTERWARDS;
    if (name & NAME_IS_COMMON)
        node.name = common_name(name & ~NAME_IS_COMMON);
    else
        node.name = name < strings->size ? (const char *)strings->bytes + name : "";
    return node;
}

// Sets each node's extent. False unless they form one tree.
static bool link_nodes(TypeNode *nodes, int count) {
    TypeNode *ancestors[UINT8_MAX + 1];
    for (int i = 0; i < count; i++) {
        int depth = nodes[i].depth;
        if (i == 0 ? depth != 0 : depth == 0 || depth > nodes[i - 1].depth + 1) return false;
        ancestors[depth] = &nodes[i];
        while (depth-- > 0) ancestors[depth]->extent++;
    }
    return count > 0;
}

static bool read_type(UnityFile *file, ByteReader *reader, Type *type) {
    *type = (Type){(int32_t)bytes_u32(reader), arrlen(file->nodes)};
    bytes_take(reader, 3 + HASH_BYTES * (type->class_id == SCRIPT_CLASS ? 2 : 1));
    uint32_t count = bytes_count(reader, NODE_BYTES), strings_size = bytes_u32(reader);
    ByteReader strings = bytes_part(reader, reader->position + (uint64_t)count * NODE_BYTES, strings_size);
    if (strings.has_failed || count == 0 || count > MOST_NODES - type->root) return false;
    if (strings.size > 0 && strings.bytes[strings.size - 1] != '\0') return false;
    for (uint32_t i = 0; i < count; i++) arrput(file->nodes, read_node(reader, &strings));
    bytes_take(reader, strings_size);
    return link_nodes(file->nodes + type->root, (int)count);
}

static bool read_objects(UnityFile *file, ByteReader *reader, const Type *types, uint32_t type_count,
                         uint64_t data_offset) {
    uint32_t count = bytes_count(reader, OBJECT_ENTRY_BYTES);
    for (uint32_t i = 0; i < count; i++) {
        bytes_align(reader);
        uint64_t id = bytes_u64(reader);
        uint32_t offset = bytes_u32(reader), size = bytes_u32(reader), type = bytes_u32(reader);
        ByteReader data = bytes_part(reader, data_offset + offset, size);
        if (i == MOST_OBJECTS || type >= type_count || data.has_failed) return false;
        UnityField root = {file, file->nodes + types[type].root, data};
        arrput(file->objects, ((UnityObject){id, types[type].class_id, root}));
    }
    return !reader->has_failed;
}

bool unity_file_open(UnityFile *file, ByteReader bytes, Error *error) {
    *file = (UnityFile){0};
    bytes.is_big_endian = true;
    bytes_u64(&bytes); // the sizes of the tables and of the file
    uint32_t version = bytes_u32(&bytes), data_offset = bytes_u32(&bytes);
    bytes_u32(&bytes);
    bytes.is_big_endian = false;
    const char *unity_version = bytes_string(&bytes);
    bytes_u32(&bytes); // the platform
    bool has_trees = bytes_number(&bytes, 1);
    if (bytes.has_failed) return bundle_damaged(error, "it is cut short");
    if (version != FILE_VERSION) return bundle_from_other_unity(error, unity_version);
    if (!has_trees) return error_set(error, "the bundle was built without type trees, and cannot be read");

    Type types[MOST_TYPES];
    uint32_t type_count = bytes_count(&bytes, LEAST_TYPE_BYTES);
    for (uint32_t i = 0; i < type_count; i++)
        if (i == MOST_TYPES || !read_type(file, &bytes, &types[i]))
            return bundle_damaged(error, "its table of types is wrong");
    return read_objects(file, &bytes, types, type_count, data_offset) ||
           bundle_damaged(error, "its table of objects is wrong");
}

void unity_file_close(UnityFile *file) {
    arrfree(file->objects);
    arrfree(file->nodes);
}

// --- Fields

static bool may_step(UnityField *field) {
    field->file->is_damaged |= field->reader.has_failed || ++field->file->steps > MOST_STEPS;
    return !field->file->is_damaged;
}

static bool has_children(const TypeNode *type) {
    return type->extent > 1;
}

// An array's children are its length and its element. NULL if it has no second one.
static const TypeNode *element_type(const TypeNode *array) {
    if (!has_children(array) || 1 + array[1].extent == array->extent) return NULL;
    return array + 1 + array[1].extent;
}

static void skip_value(UnityField *field, const TypeNode *type);

static void skip_elements(UnityField *field, const TypeNode *element) {
    uint32_t count = bytes_count(&field->reader, 1);
    if (!element)
        field->reader.has_failed = true;
    else if (!has_children(element) && !element->aligns)
        bytes_take(&field->reader, (uint64_t)count * element->size);
    else
        while (count-- > 0 && !field->file->is_damaged) skip_value(field, element);
}

// Moves the field's reader past a value of that type. A tree's depth, at most 255, bounds the recursion.
static void skip_value(UnityField *field, const TypeNode *type) {
    if (!may_step(field)) return;
    if (type->is_array)
        skip_elements(field, element_type(type));
    else if (!has_children(type))
        bytes_take(&field->reader, type->size);
    else
        for (const TypeNode *child = type + 1; child < type + type->extent; child += child->extent)
            skip_value(field, child);
    if (type->aligns) bytes_align(&field->reader);
}

UnityField unity_member(UnityField parent, const char *name) {
    const TypeNode *type = parent.type;
    if (!type || type->is_array) return (UnityField){0};
    for (const TypeNode *child = type + 1; child < type + type->extent && may_step(&parent);
         child += child->extent) {
        if (strcmp(child->name, name) == 0) return (UnityField){parent.file, child, parent.reader};
        skip_value(&parent, child);
    }
    return (UnityField){0};
}

uint64_t unity_integer(UnityField field) {
    if (!field.type || has_children(field.type) || field.type->size > sizeof(uint64_t)) return 0;
    uint64_t number = bytes_number(&field.reader, (int)field.type->size);
    return may_step(&field) ? number : 0;
}

float unity_float(UnityField field) {
    uint32_t bits = (uint32_t)unity_integer(field);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Strings, vectors and maps each wrap one array.
UnityList unity_list(UnityField array) {
    const TypeNode *type = array.type;
    if (type && !type->is_array && has_children(type)) type++;
    if (!type || !type->is_array || !element_type(type)) return (UnityList){0};
    uint32_t count = bytes_count(&array.reader, 1);
    array.type = element_type(type);
    return may_step(&array) ? (UnityList){array, (int)count, -1} : (UnityList){0};
}

bool unity_next(UnityList *list) {
    if (list->index + 1 >= list->count) return false;
    if (list->index++ >= 0) skip_value(&list->item, list->item.type);
    return may_step(&list->item);
}

UnityField unity_item(UnityField array, int index) {
    for (UnityList list = unity_list(array); unity_next(&list);)
        if (list.index == index) return list.item;
    return (UnityField){0};
}

ByteReader unity_bytes(UnityField field) {
    UnityList list = unity_list(field);
    if (!list.item.type) return (ByteReader){.bytes = (const uint8_t *)""};
    return bytes_part(&list.item.reader, list.item.reader.position, list.count);
}
