#include "frontend/picker/catalog.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"
#include "files/manifest.h"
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

// A manifest that cannot be read would stop the battle, so that is the mod's problem.
static const char *read_title(Catalog *catalog, FoundMod *mod) {
    Files *files =
        mod->has_manifest && !mod->problem ? files_open(&(FilesOptions){.mod = mod->path}, NULL) : NULL;
    Manifest manifest = {0};
    Error error = {0};
    if (files && !manifest_read(files, &manifest, &error)) mod->problem = mem_string(error_text(&error).text);
    arrput(catalog->titles, mem_string(manifest.title ? manifest.title : mod->name));
    manifest_free(&manifest);
    files_close(files);
    return arrlast(catalog->titles);
}

static int compare_entries(const void *left, const void *right) {
    const CatalogEntry *a = left, *b = right;
    int order = utf8_compare_ignoring_case(a->title, b->title);
    return order ? order : strcmp(a->mod->path, b->mod->path);
}

static bool is_hidden(const Catalog *catalog, const char *path) {
    FOR_EACH (hidden, catalog->hidden) {
        const char *rest = after_prefix(path, *hidden);
        if (rest && (!rest[0] || rest[0] == '/')) return true;
    }
    return false;
}

static void scan_place(Catalog *catalog, Place *place) {
    place->found = mods_find(place->path);
    CatalogEntry *entries = NULL;
    FOR_EACH (mod, place->found.mods)
        if (catalog_find(catalog, mod->path) < 0 &&
            !(place->source == FROM_DROP && is_hidden(catalog, mod->path)))
            arrput(entries, ((CatalogEntry){mod, read_title(catalog, mod), place->source}));
    if (entries) arrsort(entries, compare_entries);
    FOR_EACH (entry, entries) arrput(catalog->entries, *entry);
    arrfree(entries);
}

// Paths are made absolute, so that a mod has the same one from any working folder.
const ModList *catalog_add(Catalog *catalog, const char *path, ModSource source) {
    char *absolute = os_absolute_path(path);
    strings_free(catalog->hidden);
    catalog->hidden = NULL;
    arrput(catalog->places, ((Place){absolute ? absolute : mem_string(path), source, {0}}));
    scan_place(catalog, &arrlast(catalog->places));
    return &arrlast(catalog->places).found;
}

void catalog_hide_dropped(Catalog *catalog, const char *path) {
    arrput(catalog->hidden, mem_string(path));
}

void catalog_scan(Catalog *catalog) {
    arrclear(catalog->entries);
    strings_free(catalog->titles);
    catalog->titles = NULL;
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
    strings_free(catalog->titles);
    strings_free(catalog->hidden);
    arrfree(catalog->entries);
}
