// The mods that the picker lists, from any number of places. Start from `Catalog catalog = {0};`.
#pragma once

#include "files/mods.h"

typedef enum ModSource { FROM_FOLDER, FROM_EXAMPLES, FROM_DROP } ModSource;

// These are borrowed from the catalog, until it is next scanned.
typedef struct CatalogEntry {
    const FoundMod *mod;
    const char *title; // the manifest's, or else the mod's name
    ModSource source;
} CatalogEntry;

typedef struct Catalog {
    struct Place *places;
    char **titles, **hidden;
    CatalogEntry *entries; // stb_ds array: by place, then by title. A mod is in it once.
} Catalog;

// Adds whatever mods_find makes of a path, and returns that.
const ModList *catalog_add(Catalog *catalog, const char *path, ModSource source);
// Until the next catalog_add, scans leave out dropped mods that lie in that folder or archive.
void catalog_hide_dropped(Catalog *catalog, const char *path);
// Looks at every place again.
void catalog_scan(Catalog *catalog);
void catalog_free(Catalog *catalog);

// The entry with that path, or -1. `path` may be NULL.
int catalog_find(const Catalog *catalog, const char *path);
