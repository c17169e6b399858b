#include "script/profile.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "dialect/syntax.h"
#include "script/api/registry.h"

#include <ctype.h>

typedef struct Signs {
    bool handles_test_items; // Unitale filled the inventory with DOGTEST1 to 7
    bool uses_inventory;
    bool sets_global_ui, sets_field_ui, uses_ui_member;
    bool keeps_real_table; // SetRealGlobal took any value until 0.6.6
    bool uses_066;
    const Local **tables; // stb_ds array: the variables of this file that start as a table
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
    signs->sets_global_ui |= is_set && strcmp(name, "UI") == 0;
    signs->uses_inventory |= strcmp(name, "Inventory") == 0;
    signs->uses_066 |= !is_set && is_new_in_066(name);
}

static void note_field(Signs *signs, const Syntax *field, bool is_set) {
    signs->sets_field_ui |= is_set && strcmp(field->name->text, "UI") == 0;
    if (!syntax_is_global(field->object, "UI")) return;
    for (ApiCursor at = {.class = api_class(OBJECT_UI)}; api_next(&at);)
        signs->uses_ui_member |= utf8_equal_ignoring_case(at.member->name, field->name->text);
}

static void note_declaration(Signs *signs, const Syntax *declaration) {
    if (declaration->values && declaration->values->kind == SYNTAX_TABLE)
        arrput(signs->tables, declaration->targets->local);
}

static void note_call(Signs *signs, const Syntax *call) {
    const Syntax *value = syntax_item(call->values, 1);
    if (!syntax_is_global(call->object, "SetRealGlobal") || !value || value->kind != SYNTAX_LOCAL) return;
    FOR_EACH (table, signs->tables) signs->keeps_real_table |= *table == value->local;
}

static void note_string(Signs *signs, const char *text) {
    signs->handles_test_items |= strncmp(text, "DOGTEST", strlen("DOGTEST")) == 0;
    signs->uses_066 |= strcmp(text, "0.6.6") == 0;
}

static bool note_signs(void *signs, const Syntax *node, const Syntax *parent) {
    switch (node->kind) {
    case SYNTAX_GLOBAL: note_global(signs, node->name->text, is_target(node, parent)); break;
    case SYNTAX_FIELD:
    case SYNTAX_METHOD_CALL: note_field(signs, node, is_target(node, parent)); break;
    case SYNTAX_DECLARE: note_declaration(signs, node); break;
    case SYNTAX_CALL: note_call(signs, node); break;
    case SYNTAX_STRING: note_string(signs, node->text); break;
    default: break;
    }
    return true;
}

static Profile judge(const Signs *signs) {
    if (signs->handles_test_items && !signs->uses_inventory) return PROFILE_UNITALE;
    bool uses_066 = signs->uses_066 || (signs->uses_ui_member && !signs->sets_global_ui);
    // A field counts because frameworks copy their globals into each entity, and then test `entity.UI`.
    bool predates_066 = signs->sets_global_ui || signs->sets_field_ui || signs->keeps_real_table;
    return predates_066 && !uses_066 ? PROFILE_CYF_065 : PROFILE_CYF;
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
    const File **all = files_list_all(files, FILES_SCRIPTS);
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
    static const char *const words[] = {"DOGTEST",      "Inventory",  "UI",    "CreateBar",    "CreateState",
                                        "UnloadSprite", "LTSversion", "0.6.6", "SetRealGlobal"};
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
    arrfree(signs->tables);
    syntax_free(&tree);
}

// Most mods are settled by searching the text. The rest are parsed, so that comments do not count.
Profile profile_detect(Files *files) {
    char **sources = read_scripts(files);
    bool is_in_doubt = false;
    FOR_EACH (source, sources)
        is_in_doubt |=
            strstr(*source, "DOGTEST") || strstr(*source, "SetRealGlobal") || assigns_to_ui(*source);
    Signs signs = {0};
    FOR_EACH (source, sources)
        if (is_in_doubt && may_show_a_sign(*source)) examine(*source, &signs);
    strings_free(sources);
    return judge(&signs);
}
