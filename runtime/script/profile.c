#include "script/profile.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "dialect/syntax.h"

#include <ctype.h>

typedef struct Signs {
    bool handles_test_items; // Unitale filled the inventory with DOGTEST1 to 7
    bool uses_inventory;
    bool sets_global_ui, sets_field_ui, reads_global_ui;
    bool uses_066;
} Signs;

static bool is_target(const Syntax *node, const Syntax *parent) {
    if (!parent || parent->kind != SYNTAX_ASSIGN) return false;
    for (const Syntax *target = parent->targets; target; target = target->next)
        if (target == node) return true;
    return false;
}

static bool is_new_in_066(const char *global) {
    static const char *const added[] = {"CreateBar", "CreateBarWithSprites", "CreateState", "UnloadSprite",
                                        "LTSversion"};
    for (size_t i = 0; i < COUNT_OF(added); i++)
        if (strcmp(global, added[i]) == 0) return true;
    return false;
}

static void note_global(Signs *signs, const char *name, bool is_set) {
    if (strcmp(name, "UI") == 0) *(is_set ? &signs->sets_global_ui : &signs->reads_global_ui) = true;
    signs->uses_inventory |= strcmp(name, "Inventory") == 0;
    signs->uses_066 |= !is_set && is_new_in_066(name);
}

static bool note_signs(void *user, const Syntax *node, const Syntax *parent) {
    Signs *signs = user;
    if (node->kind == SYNTAX_GLOBAL) note_global(signs, node->name->text, is_target(node, parent));
    if (node->kind == SYNTAX_FIELD)
        signs->sets_field_ui |= strcmp(node->name->text, "UI") == 0 && is_target(node, parent);
    if (node->kind == SYNTAX_STRING) {
        signs->handles_test_items |= strncmp(node->text, "DOGTEST", strlen("DOGTEST")) == 0;
        signs->uses_066 |= strcmp(node->text, "0.6.6") == 0;
    }
    return true;
}

static Profile judge(const Signs *signs) {
    if (signs->handles_test_items && !signs->uses_inventory) return PROFILE_UNITALE;
    // A field counts because frameworks copy their globals into each entity, and then test `entity.UI`.
    bool owns_ui = signs->sets_global_ui || (signs->sets_field_ui && !signs->reads_global_ui);
    return owns_ui && !signs->uses_066 ? PROFILE_CYF_065 : PROFILE_CYF;
}

static bool assigns_to_ui(const char *source) {
    for (const char *at = strstr(source, "UI"); at; at = strstr(at + 2, "UI")) {
        const char *after = at + 2 + strspn(at + 2, " \t");
        if ((at == source || !isalnum((unsigned char)at[-1])) && after[0] == '=' && after[1] != '=')
            return true;
    }
    return false;
}

static bool is_script(const File *file) {
    size_t length = strlen(file->short_path), extension = strlen(".lua");
    return length > extension && utf8_equal_ignoring_case(file->short_path + length - extension, ".lua");
}

static char **read_scripts(Files *files) {
    char **sources = NULL;
    const File **all = files_list_all(files, FILES_MOD);
    FOR_EACH (file, all) {
        Buffer text = {0};
        if (is_script(*file) && files_read_text(files, *file, &text, NULL))
            arrput(sources, buffer_take(&text));
        buffer_free(&text);
    }
    arrfree(all);
    return sources;
}

static bool may_show_a_sign(const char *source) {
    static const char *const words[] = {"DOGTEST",     "Inventory",    "UI",         "CreateBar",
                                        "CreateState", "UnloadSprite", "LTSversion", "0.6.6"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strstr(source, words[i])) return true;
    return false;
}

static void examine(const char *source, Signs *signs) {
    Limits limits = limits_default();
    SyntaxTree tree;
    Error ignored;
    if (syntax_parse_file(&tree, source, strlen(source), "", &limits, &ignored))
        syntax_walk(tree.root, note_signs, signs);
    syntax_free(&tree);
}

// Most mods are settled by searching the text. The rest are parsed, so that comments do not count.
Profile profile_detect(Files *files) {
    char **sources = read_scripts(files);
    bool is_in_doubt = false;
    FOR_EACH (source, sources) is_in_doubt |= strstr(*source, "DOGTEST") || assigns_to_ui(*source);
    Signs signs = {0};
    FOR_EACH (source, sources)
        if (is_in_doubt && may_show_a_sign(*source)) examine(*source, &signs);
    strings_free(sources);
    return judge(&signs);
}
