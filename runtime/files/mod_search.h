// The mods inside one real folder or zip.
#pragma once

#include "files/mods.h"
#include "files/tree.h"

typedef struct ModSearch {
    Volume *volume;
    Tree tree;
    Entry *root;  // its path is the real one, as it was given
    Entry *start; // what the whole path named: the root, or a folder in the zip
    Entry **mods; // stb_ds array
} ModSearch;

// Opens the real folder or archive that `path` is or runs on into, and sets `start`. It looks for no mods.
ModStatus mod_search_begin(ModSearch *search, const char *path, const Limits *limits, Error *error);
// Does not fail for finding none. Close it whatever it returns.
ModStatus mod_search_open(ModSearch *search, const char *path, const Limits *limits, Error *error);
// Likewise, but MOD_FOUND means exactly one.
ModStatus mod_search_open_single(ModSearch *search, const char *path, const Limits *limits, Error *error);
void mod_search_close(ModSearch *search);

// Says why there are no mods. Returns false.
bool mod_search_explain(ModSearch *search, Error *error);

// The caller frees these.
NEVER_NULL char *mod_search_name(const ModSearch *search, const Entry *mod);
char **mod_encounters(Tree *tree, Entry *mod);
