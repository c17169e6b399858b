// The types of name that stand for a file. Most are types in the API's signatures, such as "image" and
// "wave".
#pragma once

#include "files/files.h"

typedef enum NameLookup {
    LOOKUP_ASSET,
    LOOKUP_SCRIPT,
    LOOKUP_MODULE,
    LOOKUP_CHUNK,
    LOOKUP_CUTSCENE
} NameLookup;

typedef struct NameType {
    const char *name;
    const char *noun, *finding; // for a file that is missing
    const char *folder;         // that names start from
    const char *extensions[3];  // which a name may leave out; NULL ends them
    NameLookup lookup;
    AssetKind asset;   // with LOOKUP_ASSET
    ScriptKind script; // with LOOKUP_SCRIPT
    const char *inner; // the end of `folder`, if the lookup starts above it
} NameType;

// NULL for a type that names no file, such as "state".
const NameType *name_type(const char *name);
// Each of them, for an index from 0; NULL past the end.
const NameType *name_type_at(size_t index);

// NULL if there is no such file.
const File *name_type_find(const NameType *type, Files *files, const char *name);
// The name of every such file, with '/' between folders. The caller gives the array to strings_free.
char **name_type_list(const NameType *type, Files *files);
// A name as that list would spell it. The caller frees it.
NEVER_NULL char *name_type_normalize(const NameType *type, const char *name);
