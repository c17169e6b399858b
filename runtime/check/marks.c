// What the mod as a whole does with each word. This goes by spelling alone, so it is used only to
// suppress findings.
#include "base/utf8.h"
#include "check/checker.h"
#include "files/path.h"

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

static bool looks_like_script(const Syntax *node) {
    return syntax_is_global(node, "Encounter") ||
           (node->kind == SYNTAX_INDEX &&
            (syntax_is_global(node->object, "enemies") || syntax_is_global(node->object, "Wave")));
}

static void note_injection(Checker *checker, const char *name) {
    mark(checker, name, MARK_INJECTED);
    checker->habits.injects_anything |= !name;
}

static void note_target(Checker *checker, const Syntax *target) {
    if (target->kind == SYNTAX_LOCAL) return;
    mark(checker, any_name(target), target->kind == SYNTAX_GLOBAL ? MARK_GLOBAL : MARK_FIELD);
    checker->habits.controls_states |= syntax_is_global(target, "EnteringState");
    if (target->kind != SYNTAX_INDEX) return;
    if (syntax_is_global(target->object, "Audio"))
        mark(checker, member_name(target), MARK_SOUND_KEY);
    else if (member_name(target) || looks_like_script(target->object))
        note_injection(checker, member_name(target));
}

static void note_test(Checker *checker, const Syntax *tested) {
    if (tested) mark(checker, any_name(tested), MARK_TESTED);
}

static void note_call(Checker *checker, const Syntax *call) {
    const char *name = called_name(call), *first = is_string(call->values) ? call->values->text : NULL;
    if (!name) return;
    if (is_named(name, "type")) note_test(checker, call->values);
    if (utf8_equal_ignoring_case(name, "SetVar")) note_injection(checker, first);
    if (is_named(name, "SetSoundDictionary")) mark(checker, first, MARK_SOUND_KEY);
    if (is_named(name, "CreateState")) {
        mark(checker, first, MARK_STATE);
        checker->habits.computes_states |= !first;
        checker->habits.controls_states = true;
    }
    checker->habits.opens_files |= is_named(name, "OpenFile");
    checker->habits.controls_states |=
        is_named(name, "State") && first && utf8_equal_ignoring_case(first, "NONE");
}

static void note_string(Checker *checker, const char *text) {
    mark(checker, text, MARK_STRING);
    checker->habits.names_images |= path_has_extension(text, ".png");
    checker->habits.names_scripts |= path_has_extension(text, ".lua");
}

static void note_operation(Checker *checker, const Syntax *node) {
    Operator operation = node->operation;
    if (operation != OPERATOR_OR && operation != OPERATOR_AND && operation != OPERATOR_NOT &&
        operation != OPERATOR_EQUAL && operation != OPERATOR_UNEQUAL)
        return;
    note_test(checker, node->left);
    note_test(checker, node->right);
}

static bool note(void *checker, const Syntax *node, const Syntax *parent) {
    (void)parent;
    switch (node->kind) {
    case SYNTAX_ASSIGN:
        for (const Syntax *target = node->targets; target; target = target->next)
            note_target(checker, target);
        break;
    case SYNTAX_CALL:
    case SYNTAX_METHOD_CALL: note_call(checker, node); break;
    case SYNTAX_STRING: note_string(checker, node->text); break;
    case SYNTAX_PAIR: mark(checker, is_string(node->left) ? node->left->text : NULL, MARK_FIELD); break;
    case SYNTAX_BRANCH: note_test(checker, node->condition); break;
    case SYNTAX_UNARY:
    case SYNTAX_BINARY: note_operation(checker, node); break;
    default: break;
    }
    return true;
}

void marks_gather(Checker *checker, const Unit *unit) {
    syntax_walk(unit->tree.root, note, checker);
}
