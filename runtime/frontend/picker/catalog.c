#include "frontend/picker/catalog.h"

#include "base/containers.h"
#include "platform/os.h"

typedef struct Place {
    char *path;
    ModSource source;
    ModList found;
} Place;

int catalog_find(const Catalog *catalog, const char *path) {
    for (int i = 0; path && i < arrlen(catalog->entries); i++)
        if (strcmp(catalog->entries[i].mod->path, path) == 0) return i;
    return -1;
}

static void scan_place(Catalog *catalog, Place *place) {
    place->found = mods_find(place->path);
    FOR_EACH (mod, place->found.mods)
        if (place == catalog->places || catalog_find(catalog, mod->path) < 0)
            arrput(catalog->entries, ((CatalogEntry){mod, place->source}));
}

// Paths are made absolute, so that a mod has the same one from any working folder.
const ModList *catalog_add(Catalog *catalog, const char *path, ModSource source) {
    char *absolute = os_absolute_path(path);
    arrput(catalog->places, ((Place){absolute ? absolute : mem_string(path), source, {0}}));
    scan_place(catalog, &arrlast(catalog->places));
    return &arrlast(catalog->places).found;
}

void catalog_scan(Catalog *catalog) {
    arrclear(catalog->entries);
    FOR_EACH (place, catalog->places) {
        mods_free(&place->found);
        scan_place(catalog, place);
    }
}

void catalog_free(Catalog *catalog) {
    FOR_EACH (place, catalog->places) {
        mods_free(&place->found);
        mem_free(place->path);
    }
    arrfree(catalog->places);
    arrfree(catalog->entries);
}
