// What the mod as a whole does with each word. This goes by spelling alone, so it errs toward saying nothing.
#include "base/words.h"
#include "check/checker.h"
#include "files/path.h"

#include <ctype.h>

const char *member_name(const Syntax *node) {
    if (node->kind == SYNTAX_FIELD || node->kind == SYNTAX_METHOD_CALL) return node->name->text;
    return node->kind == SYNTAX_INDEX && is_string(node->values) ? node->values->text : NULL;
}

static const char *any_name(const Syntax *node) {
    return node->kind == SYNTAX_GLOBAL || node->kind == SYNTAX_LOCAL ? node->name->text : member_name(node);
}

const char *called_name(const Syntax *call) {
    return any_name(call->kind == SYNTAX_METHOD_CALL ? call : call->object);
}

bool is_target(const Syntax *node, const Syntax *parent) {
    switch (parent ? parent->kind : SYNTAX_NIL) {
    case SYNTAX_ASSIGN:
    case SYNTAX_DECLARE:
    case SYNTAX_LOCAL_FUNCTION:
    case SYNTAX_FUNCTION:
    case SYNTAX_NUMERIC_FOR:
    case SYNTAX_GENERIC_FOR: break;
    default: return false;
    }
    const Syntax *target = parent->targets;
    while (target && target != node) target = target->next;
    return target != NULL;
}

bool is_environment(const Syntax *node) {
    return node && (node->kind == SYNTAX_GLOBAL || node->kind == SYNTAX_LOCAL) &&
           (is_named(node->name->text, "_G") || is_named(node->name->text, "_ENV"));
}

// A file's first local is the _ENV that it is given.
bool has_own_environment(const Syntax *global) {
    return global->local->is_reassigned || global->local->previous;
}

const char *checker_intern(Checker *checker, const char *word) {
    if (shgeti(checker->marks, word) < 0) shput(checker->marks, region_string(&checker->region, word), 0);
    return shgetp(checker->marks, word)->key;
}

static void mark(Checker *checker, const char *word, unsigned marks) {
    if (!word) return;
    const char *key = checker_intern(checker, word);
    shgetp(checker->marks, key)->value |= marks;
}

bool is_marked(Checker *checker, const char *word, unsigned marks) {
    return shget(checker->marks, word) & marks;
}

bool may_be_built(Checker *checker, const char *word) {
    char *prefix = mem_string(word);
    bool is_found = false;
    for (size_t cut = strlen(word); cut > 1 && !is_found;) {
        prefix[--cut] = '\0';
        is_found = is_marked(checker, prefix, MARK_PREFIX) || is_marked(checker, word + cut, MARK_SUFFIX);
    }
    mem_free(prefix);
    return is_found;
}

unsigned global_mark(ScriptKind kind) {
    static const Mark marks[] = {[SCRIPT_ENCOUNTER] = MARK_IN_ENCOUNTER,
                                 [SCRIPT_MONSTER] = MARK_IN_MONSTER,
                                 [SCRIPT_WAVE] = MARK_IN_WAVE};
    return marks[kind];
}

typedef struct Marker {
    Checker *checker;
    unsigned global; // the mark for a global that this file assigns
} Marker;

static void note_injection(Checker *checker, const char *name) {
    mark(checker, name, MARK_INJECTED);
    checker->traits.injects_anything |= !name;
}

static void note_target(const Marker *marker, const Syntax *target) {
    Checker *checker = marker->checker;
    if (target->kind == SYNTAX_LOCAL) return;
    mark(checker, any_name(target), target->kind == SYNTAX_GLOBAL ? marker->global : MARK_FIELD);
    checker->traits.controls_states |= syntax_is_global(target, "EnteringState");
    if (target->kind != SYNTAX_INDEX) return;
    if (syntax_is_global(target->object, "Audio"))
        mark(checker, member_name(target), MARK_SOUND_KEY);
    else if (member_name(target) || script_kind_of(target->object))
        note_injection(checker, member_name(target));
}

static void note_test(Checker *checker, const Syntax *tested) {
    if (tested) mark(checker, any_name(tested), MARK_TESTED);
}

// Gives whether the string is the name of a global in another script, or of one that all scripts share.
static bool note_variable_name(Checker *checker, const Syntax *string, const Syntax *parent) {
    const char *callee = syntax_is_call(parent) && string == parent->values ? called_name(parent) : NULL;
    if (!callee) return false;
    bool is_request = is_named(callee, "Call") || is_named(callee, "GetVar");
    if (is_request) mark(checker, string->text, MARK_REQUESTED);
    if (is_named(callee, "SetGlobal")) mark(checker, string->text, MARK_SHARED);
    return is_request || is_named(callee, "GetGlobal");
}

static bool names_script_folder(const Syntax *path) {
    const char *text = is_string(path)                                                  ? path->text
                       : path && path->kind == SYNTAX_CONCAT && is_string(path->values) ? path->values->text
                                                                                        : "";
    return strstr(text, "Encounters") || strstr(text, "Monsters") || strstr(text, "Waves");
}

static void note_call(Checker *checker, const Syntax *call) {
    const char *name = called_name(call), *first = is_string(call->values) ? call->values->text : NULL;
    if (!name) return;
    if (is_named(name, "type")) note_test(checker, call->values);
    if (utf8_equal_ignoring_case(name, "SetVar")) note_injection(checker, first);
    if (is_named(name, "SetSoundDictionary")) mark(checker, first, MARK_SOUND_KEY);
    if (is_named(name, "CreateState")) {
        mark(checker, first, MARK_STATE);
        checker->traits.computes_states |= !first;
        checker->traits.controls_states = true;
    }
    checker->traits.loads_scripts |= is_load(call) && names_script_folder(call->values);
    checker->traits.tests_files |= is_named(name, "FileExists");
    checker->traits.opens_files |= is_named(name, "OpenFile");
    checker->traits.controls_states |=
        is_named(name, "State") && first && utf8_equal_ignoring_case(first, "NONE");
}

static void note_page_functions(Checker *checker, const char *page) {
    while ((page = strstr(page, "[func:"))) {
        page += strlen("[func:");
        const char *name = region_substring(&checker->region, page, strcspn(page, ",:]"));
        mark(checker, trimmed_copy(&checker->region, name), MARK_REQUESTED);
    }
}

// The ends of `"a" .. x .. "b"`, and the start of a format.
static void note_part(Checker *checker, const Syntax *string, const Syntax *parent) {
    const char *text = string->text, *percent = strchr(text, '%');
    if (percent)
        mark(checker, region_substring(&checker->region, text, (size_t)(percent - text)), MARK_PREFIX);
    if (parent->kind != SYNTAX_CONCAT) return;
    if (string == parent->values) mark(checker, text, MARK_PREFIX);
    if (!string->next) mark(checker, text, MARK_SUFFIX);
}

bool is_equality(const Syntax *node) {
    return node->kind == SYNTAX_BINARY &&
           (node->operation == OPERATOR_EQUAL || node->operation == OPERATOR_UNEQUAL);
}

static void note_string(Checker *checker, const Syntax *string, const Syntax *parent) {
    const char *text = string->text;
    if (!note_variable_name(checker, string, parent) &&
        !(parent->kind == SYNTAX_INDEX && script_kind_of(parent->object)))
        mark(checker, text, is_equality(parent) ? MARK_COMPARED : MARK_VALUE);
    note_page_functions(checker, text);
    note_part(checker, string, parent);
    checker->traits.names_images |= path_has_extension(text, ".png");
    checker->traits.names_scripts |= path_has_extension(text, ".lua");
}

static void note_operation(Checker *checker, const Syntax *node) {
    Operator operation = node->operation;
    if (operation != OPERATOR_OR && operation != OPERATOR_AND && operation != OPERATOR_NOT &&
        operation != OPERATOR_EQUAL && operation != OPERATOR_UNEQUAL)
        return;
    note_test(checker, node->left);
    note_test(checker, node->right);
}

static void note_read(Checker *checker, const Syntax *node) {
    checker->traits.names_environment |= is_environment(node);
    if (node->kind == SYNTAX_GLOBAL) mark(checker, node->name->text, MARK_READ);
    if (node->kind == SYNTAX_INDEX && script_kind_of(node->object))
        mark(checker, member_name(node), MARK_REQUESTED);
}

static bool note(void *user, const Syntax *node, const Syntax *parent) {
    const Marker *marker = user;
    Checker *checker = marker->checker;
    switch (node->kind) {
    case SYNTAX_ASSIGN:
        for (const Syntax *target = node->targets; target; target = target->next) note_target(marker, target);
        break;
    case SYNTAX_CALL:
    case SYNTAX_METHOD_CALL: note_call(checker, node); break;
    case SYNTAX_GLOBAL:
    case SYNTAX_LOCAL:
    case SYNTAX_INDEX:
        if (!is_target(node, parent)) note_read(checker, node);
        break;
    case SYNTAX_STRING: note_string(checker, node, parent); break;
    case SYNTAX_PAIR: mark(checker, is_string(node->left) ? node->left->text : NULL, MARK_FIELD); break;
    case SYNTAX_BRANCH: note_test(checker, node->condition); break;
    case SYNTAX_UNARY:
    case SYNTAX_BINARY: note_operation(checker, node); break;
    default: break;
    }
    return true;
}

void marks_gather(Checker *checker, const Unit *unit) {
    ScriptKind kind;
    Marker marker = {checker, find_script_kind(unit, &kind) ? global_mark(kind) : MARK_IN_MODULE};
    syntax_walk(unit->tree.root, note, &marker);
}

void marks_gather_words(Checker *checker, const char *source) {
    while (*source) {
        size_t length = 0;
        while (isalnum((unsigned char)source[length]) || source[length] == '_') length++;
        if (length > 0)
            mark(checker, region_substring(&checker->region, source, length),
                 MARK_IN_MODULE | MARK_READ | MARK_REQUESTED | MARK_SHARED | MARK_VALUE);
        source += length > 0 ? length : 1;
    }
}
