#include "script/profile.h"

#include "base/containers.h"
#include "base/utf8.h"
#include "base/words.h"
#include "dialect/syntax.h"
#include "files/manifest.h"
#include "files/path.h"
#include "script/api/registry.h"

#include <ctype.h>

typedef struct Signs {
    bool handles_test_items; // Unitale filled the inventory with DOGTEST1 to 7
    bool uses_inventory;
    bool sets_global_ui, uses_ui_member;
    bool calls_is_active, sets_is_active;
    bool predates_066, uses_066;
    const Local **tables; // stb_ds array: the variables of this file that start as a table
} Signs;

static bool is_target(const Syntax *node, const Syntax *parent) {
    if (!parent || parent->kind != SYNTAX_ASSIGN) return false;
    for (const Syntax *target = parent->targets; target; target = target->next)
        if (target == node) return true;
    return false;
}

static bool global_has_flag(const ApiClass *owner, const char *name, unsigned flag) {
    const ApiMember *member = api_find(owner, name);
    return member && member->flags & flag;
}

static void note_global(Signs *signs, const char *name, bool is_set) {
    signs->sets_global_ui |= is_set && strcmp(name, "UI") == 0;
    signs->sets_is_active |= is_set && strcmp(name, "isActive") == 0;
    signs->uses_inventory |= strcmp(name, "Inventory") == 0;
    if (is_set)
        signs->predates_066 |= global_has_flag(api_script_globals(SCRIPT_ENCOUNTER), name, API_YIELDS);
    else
        signs->uses_066 |= global_has_flag(api_common_globals(), name, API_SINCE_066);
}

static void note_field(Signs *signs, const Syntax *field, bool is_set) {
    // Frameworks copy their globals into each entity, and then test `entity.UI`.
    signs->predates_066 |= is_set && strcmp(field->name->text, "UI") == 0;
    if (!syntax_is_global(field->object, "UI")) return;
    for (ApiCursor at = {.class = api_class(OBJECT_UI)}; api_next(&at);)
        signs->uses_ui_member |= utf8_equal_ignoring_case(at.member->name, field->name->text);
}

static void note_declaration(Signs *signs, const Syntax *declaration) {
    if (declaration->values && declaration->values->kind == SYNTAX_TABLE)
        arrput(signs->tables, declaration->targets->local);
}

// SetRealGlobal took any value until 0.6.6.
static void note_real_global(Signs *signs, const Syntax *call) {
    const Syntax *value = syntax_item(call->values, 1);
    if (!syntax_is_global(call->object, "SetRealGlobal") || !value || value->kind != SYNTAX_LOCAL) return;
    FOR_EACH (table, signs->tables) signs->predates_066 |= *table == value->local;
}

// CYF has refused lists of different lengths since 0.6.5.
static void note_custom_items(Signs *signs, const Syntax *call) {
    const Syntax *names = call->values, *types = syntax_item(call->values, 1);
    if (call->object->kind != SYNTAX_FIELD || strcmp(call->object->name->text, "AddCustomItems") != 0) return;
    signs->predates_066 |= types && names->kind == SYNTAX_TABLE && types->kind == SYNTAX_TABLE &&
                           syntax_count(names->values) != syntax_count(types->values);
}

// A monster's isActive was a function until 0.6.2.
static void note_older_call(Signs *signs, const Syntax *call) {
    signs->calls_is_active |= syntax_is_global(call->object, "isActive");
}

static void note_string(Signs *signs, const char *text) {
    signs->handles_test_items |= starts_with(text, "DOGTEST");
    signs->uses_066 |= strcmp(text, "0.6.6") == 0;
}

// A mod that compares with "0.6.5" exactly would refuse any other version.
static void note_comparison(Signs *signs, const Syntax *binary) {
    if (binary->operation != OPERATOR_EQUAL && binary->operation != OPERATOR_UNEQUAL) return;
    signs->predates_066 |= syntax_is_global(binary->left, "CYFversion") &&
                           binary->right->kind == SYNTAX_STRING && strcmp(binary->right->text, "0.6.5") == 0;
}

static bool note_signs(void *signs, const Syntax *node, const Syntax *parent) {
    switch (node->kind) {
    case SYNTAX_GLOBAL: note_global(signs, node->name->text, is_target(node, parent)); break;
    case SYNTAX_FIELD:
    case SYNTAX_METHOD_CALL: note_field(signs, node, is_target(node, parent)); break;
    case SYNTAX_DECLARE: note_declaration(signs, node); break;
    case SYNTAX_CALL:
        note_real_global(signs, node);
        note_custom_items(signs, node);
        note_older_call(signs, node);
        break;
    case SYNTAX_BINARY: note_comparison(signs, node); break;
    case SYNTAX_STRING: note_string(signs, node->text); break;
    default: break;
    }
    return true;
}

static Profile profile_for(const Signs *signs) {
    if (signs->handles_test_items && !signs->uses_inventory) return PROFILE_UNITALE;
    bool uses_066 = signs->uses_066 || (signs->uses_ui_member && !signs->sets_global_ui);
    bool is_older =
        signs->predates_066 || signs->sets_global_ui || (signs->calls_is_active && !signs->sets_is_active);
    return is_older && !uses_066 ? PROFILE_CYF_065 : PROFILE_CYF;
}

static bool assigns_to_ui(const char *source) {
    for (const char *at = strstr(source, "UI"); at; at = strstr(at + 2, "UI")) {
        const char *after = at + 2 + strspn(at + 2, " \t");
        if ((at == source || !isalnum((unsigned char)at[-1])) && after[0] == '=' && after[1] != '=')
            return true;
    }
    return false;
}

static char **read_scripts(Files *files) {
    char **sources = NULL;
    const File **all = files_list_all(files, FILES_SCRIPTS);
    FOR_EACH (file, all) {
        Buffer text = {0};
        if (path_has_extension((*file)->path, ".lua") && files_read_text(files, *file, &text, NULL))
            arrput(sources, buffer_take(&text));
        buffer_free(&text);
    }
    arrfree(all);
    return sources;
}

// `words` ends with NULL.
static bool contains_any(const char *source, const char *const *words) {
    while (*words && !strstr(source, *words)) words++;
    return *words != NULL;
}

static bool any_contains_any(char **sources, const char *const *words) {
    FOR_EACH (source, sources)
        if (contains_any(*source, words)) return true;
    return false;
}

// Nearly every mod began as a copy of its engine's skeleton, and keeps some of the comments. These are
// Unitale's, which CYF also came with until 0.6.2.
static const char *const old_skeleton[] = {"--Always OGG", "-- This example line below takes", NULL};

// clang-format off
static const char *const traces_of_cyf[] = {
    "Either OGG", "isCYF", "CYFversion", "isRetro", "Inventory", "NewAudio", "Misc.", "GetKey", "RealGlobal",
    "AlMighty", "CreateText", "CreateLayer", "ProjectileLayer", "CreateBar", "SetButtonLayer", "\"Below",
    "\"Top\"", ".layer", ".Mask", "color32", "alpha32", "loopmode", "PPCollision", "ppcollision",
    "isPersistent", "SetAction", "GetCurrentState", "OnSpare", "EndingWave", "BeforeDamage", "SetDamage",
    "ForceAttack", "BindToArena", "monstersprite", "Arena.Move", "Arena.Hide", "Player.max", "autolinebreak",
    "unescape", "deathtext", "flee =", "fleesuccess", "CreateState", "UI.", NULL};
// clang-format on

// Counts those in the next pair of braces, and moves past it.
static int count_commas(const char **at) {
    int commas = 0;
    for (*at += strcspn(*at, "{"); **at && **at != '}'; ++*at) commas += **at == ',';
    return commas;
}

static bool may_miscount_item_types(const char *source) {
    for (const char *at = source; (at = strstr(at, "AddCustomItems({"));) {
        int after_names = count_commas(&at);
        if (after_names != count_commas(&at)) return true;
    }
    return false;
}

static bool needs_parsing(char **sources) {
    static const char *const words[] = {
        "DOGTEST", "SetRealGlobal", "function Flee", "function CreateEnemy", "isActive()", "\"0.6.5\"", NULL};
    FOR_EACH (source, sources)
        if (contains_any(*source, words) || assigns_to_ui(*source) || may_miscount_item_types(*source))
            return true;
    return false;
}

static bool may_show_a_sign(const char *source) {
    static const char *const words[] = {
        "DOGTEST",      "Inventory",  "UI",   "CreateBar",     "CreateState", "CreateEnemy", "Flee",
        "UnloadSprite", "LTSversion", "0.6.", "SetRealGlobal", "isActive",    NULL};
    return contains_any(source, words);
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
static Profile detect(char **sources) {
    Signs signs = {.predates_066 = any_contains_any(sources, old_skeleton)};
    if (signs.predates_066 && !any_contains_any(sources, traces_of_cyf)) return PROFILE_UNITALE;
    if (!signs.predates_066 && !needs_parsing(sources)) return PROFILE_CYF;
    FOR_EACH (source, sources)
        if (may_show_a_sign(*source)) examine(*source, &signs);
    return profile_for(&signs);
}

static bool read_declared(Files *files, Profile *profile) {
    Manifest manifest;
    bool is_declared = manifest_read(files, &manifest, NULL) && manifest.has_profile;
    *profile = manifest.profile;
    manifest_free(&manifest);
    return is_declared;
}

Profile profile_detect(Files *files) {
    Profile profile;
    if (read_declared(files, &profile)) return profile;
    char **sources = read_scripts(files);
    profile = detect(sources);
    strings_free(sources);
    return profile;
}

static bool tests_for_arena(const char *source) {
    static const char *const tests[] = {"if Arena then", "if not Arena then", "if Arena and ",
                                        " Arena == nil", " Arena ~= nil",     " Arena != nil",
                                        " Arena==nil",   " Arena~=nil",       NULL};
    for (const char *at = source; (at = strstr(at, " Arena")); at++)
        if (at[strlen(" Arena")] && strchr(" =~", at[strlen(" Arena")])) return contains_any(source, tests);
    return false;
}

bool profile_tests_for_arena(Files *files) {
    char **sources = read_scripts(files);
    bool is_tested = false;
    FOR_EACH (source, sources) is_tested = is_tested || tests_for_arena(*source);
    strings_free(sources);
    return is_tested;
}
