#include "testing/explore/ownership.h"

#include "base/containers.h"
#include "check/script_walk.h"
#include "files/path.h"

enum { LONGEST_NAME = 200, SHORTEST_PREFIX = 3 };

typedef struct Scan {
    Files *files;
    const File **waves;   // stb_ds arrays: all of the mod's,
    const File **found;   // and the scripts that have been named
    const File **in_code; // those of them that are named outside a top-level list
    const Syntax *root;   // of the script that is being read
    bool is_in_top_list;
} Scan;

static void scan_free(Scan *scan) {
    arrfree(scan->waves);
    arrfree(scan->found);
    arrfree(scan->in_code);
}

static bool is_among(const File *const *files, const File *wanted) {
    FOR_EACH (file, files)
        if (*file == wanted) return true;
    return false;
}

static void add(Scan *scan, const File *file) {
    if (!file || !path_has_extension(file->path, ".lua")) return;
    if (!is_among(scan->found, file)) arrput(scan->found, file);
    if (!scan->is_in_top_list && !is_among(scan->in_code, file)) arrput(scan->in_code, file);
}

static bool may_be_name(const Syntax *node) {
    return node->kind == SYNTAX_STRING && node->length > 0 && node->length <= LONGEST_NAME;
}

static bool find_monsters(void *user, const Syntax *node, const Syntax *parent) {
    (void)parent;
    Scan *scan = user;
    if (may_be_name(node)) add(scan, files_find_script(scan->files, SCRIPT_MONSTER, node->text, NULL));
    return true;
}

// A monster's name is often that of a sprite too, so it counts only where monsters are made.
static bool makes_monsters(const Syntax *node) {
    if (node->kind == SYNTAX_CALL) return syntax_is_global(node->object, "CreateEnemy");
    for (const Syntax *target = node->kind == SYNTAX_ASSIGN ? node->targets : NULL; target;
         target = target->next)
        if (syntax_is_global(target, "enemies")) return true;
    return false;
}

// For `"attack" .. turn`.
static void add_waves_by_prefix(Scan *scan, const Syntax *prefix) {
    FOR_EACH (wave, scan->waves) {
        const char *name = path_after((*wave)->short_path, "Lua/Waves");
        if (prefix->length >= SHORTEST_PREFIX && strncmp(name, prefix->text, (size_t)prefix->length) == 0)
            add(scan, *wave);
    }
}

static bool assigns_list(const Syntax *node) {
    return node->kind == SYNTAX_ASSIGN && node->values->kind == SYNTAX_TABLE;
}

static bool find_names(void *user, const Syntax *node, const Syntax *parent) {
    Scan *scan = user;
    if (!parent) {
        scan->root = node;
        return true;
    }
    if (parent == scan->root) scan->is_in_top_list = assigns_list(node);
    if (node->kind == SYNTAX_FUNCTION) scan->is_in_top_list = false; // that table is code, not a list
    if (makes_monsters(node)) syntax_walk(node, find_monsters, scan);
    if (!may_be_name(node)) return true;
    add(scan, files_find_script(scan->files, SCRIPT_WAVE, node->text, NULL));
    add(scan, files_find_module(scan->files, node->text, NULL));
    add(scan, files_find(scan->files, node->text));
    if (parent->kind == SYNTAX_CONCAT && node->next) add_waves_by_prefix(scan, node);
    return true;
}

// Follows names from script to script, leaving alone those found earlier.
static void scan_encounter(Scan *scan, const char *encounter, const Limits *limits) {
    ptrdiff_t next = arrlen(scan->found);
    add(scan, files_find_script(scan->files, SCRIPT_ENCOUNTER, encounter, NULL));
    for (; next < arrlen(scan->found); next++)
        script_walk(scan->files, scan->found[next], limits, find_names, scan);
}

char **scripts_of_other_encounters(const TestedMod *mod, char *const *encounters, const Limits *limits) {
    char **all = files_encounters(mod->files), **others = NULL;
    Scan scan = {mod->files, tested_mod_scripts(mod, "Lua/Waves"), .found = NULL};
    if (arrlen(encounters) < arrlen(all)) {
        FOR_EACH (name, encounters) scan_encounter(&scan, *name, limits);
        ptrdiff_t own_count = arrlen(scan.found);
        FOR_EACH (name, all) scan_encounter(&scan, *name, limits);
        for (ptrdiff_t i = own_count; i < arrlen(scan.found); i++)
            arrput(others, mem_string(scan.found[i]->short_path));
    }
    scan_free(&scan);
    strings_free(all);
    return others;
}

char **named_waves_of_encounter(const TestedMod *mod, const char *encounter, const Limits *limits) {
    char **waves = NULL;
    Scan scan = {mod->files, tested_mod_scripts(mod, "Lua/Waves"), .found = NULL};
    scan_encounter(&scan, encounter, limits);
    FOR_EACH (wave, scan.waves)
        if (is_among(scan.in_code, *wave)) arrput(waves, mem_string((*wave)->short_path));
    scan_free(&scan);
    return waves;
}
