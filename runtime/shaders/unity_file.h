// The file of objects inside a Unity bundle. It describes each of its types as a tree of named fields, and
// an object is read by walking that tree over its bytes. Fields are read in place, with no copy.
#pragma once

#include "base/error.h"
#include "shaders/byte_reader.h"

typedef struct TypeNode TypeNode;
typedef struct UnityFile UnityFile;

// A value within an object. One that does not exist has no type, and reads as zero or as empty.
typedef struct UnityField {
    UnityFile *file;
    const TypeNode *type;
    ByteReader reader; // of the object, standing at the value
} UnityField;

typedef struct UnityObject {
    uint64_t id;
    int32_t class_id;
    UnityField root;
} UnityObject;

struct UnityFile {
    UnityObject *objects; // stb_ds array
    // Set once a field has run past its object, or the walks together have taken absurdly many steps.
    bool is_damaged;

    int64_t steps;
    TypeNode *nodes; // stb_ds array: each type's tree, parents first
};

// The file must stay where it is, and the bytes must outlive it. Close it even after a failure.
bool unity_file_open(UnityFile *file, ByteReader bytes, Error *error);
void unity_file_close(UnityFile *file);

UnityField unity_member(UnityField parent, const char *name);
uint64_t unity_integer(UnityField field);
float unity_float(UnityField field);
// The contents of a string, or of an array of bytes.
ByteReader unity_bytes(UnityField field);

//     for (UnityList list = unity_list(field); unity_next(&list);) use(list.item);
typedef struct UnityList {
    UnityField item;
    int count, index;
} UnityList;

UnityList unity_list(UnityField array);
bool unity_next(UnityList *list);
UnityField unity_item(UnityField array, int index);
