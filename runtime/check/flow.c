// Which engine object or function an expression gives. A variable has a type only if all that it is ever
// given, nil aside, has that type.
#include "check/checker.h"

#include <ctype.h>

enum { MOST_STEPS_BACK = 64 };

static Type follow(Checker *checker, const Syntax *node, int depth);

const ApiSignature *signature_of(Checker *checker, const ApiMember *member) {
    ApiSignature *signature = hmget(checker->signatures, member);
    if (signature) return signature;
    signature = region_alloc(&checker->region, sizeof *signature);
    api_parse_signature(member, &checker->region, signature, NULL);
    hmput(checker->signatures, member, signature);
    return signature;
}

// A file that no script is known to load may have any kind's functions.
const ApiMember *declared_global(Checker *checker, const char *name) {
    const ApiClass *kind = checker->script.kind;
    const ApiMember *member = api_find(api_common_globals(), name);
    if (!member && kind) member = api_find(kind, name);
    for (ScriptKind any = SCRIPT_ENCOUNTER; !member && !kind && any <= SCRIPT_WAVE; any++) {
        member = api_find(api_script_globals(any), name);
        if (member && member->kind != API_KIND_METHOD) member = NULL;
    }
    return member && api_is_in_profile(member->flags, checker->options.profile) ? member : NULL;
}

const ApiClass *global_object(const char *name) {
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        if (api_is_global_object(api_class(kind)) && is_named(api_class(kind)->name, name))
            return api_class(kind);
    return NULL;
}

static const ApiMember *find_with_either_initial(const ApiClass *class, char *name) {
    const ApiMember *member = api_find(class, name);
    name[0] = (char)toupper((unsigned char)name[0]);
    return member ? member : api_find(class, name);
}

const ApiMember *find_member(const ApiClass *class, const char *name) {
    char *plain = mem_string(name), *camel = mem_string(name), *end = camel;
    for (const char *at = name; *at; at++)
        if (*at != '_') *end++ = (char)(at > name && at[-1] == '_' ? toupper((unsigned char)*at) : *at);
    *end = '\0';
    const ApiMember *member = find_with_either_initial(class, plain);
    if (!member) member = find_with_either_initial(class, camel);
    mem_free(plain);
    mem_free(camel);
    return member;
}

static Type choice_type(const ApiChoice *choice) {
    if (choice->base != API_OBJECT || choice->depth > 1) return (Type){0};
    return (Type){.kind = choice->depth ? TYPE_LIST : TYPE_OBJECT, .class = api_class(choice->kind)};
}

Type declared_type(const ApiType *type) {
    return type->count == 1 ? choice_type(&type->choices[0]) : (Type){0};
}

static Type member_type(Checker *checker, const ApiClass *class, const ApiMember *member) {
    if (!member || member->kind == API_KIND_EVENT || member->kind == API_KIND_HANDLER) return (Type){0};
    if (member->kind == API_KIND_METHOD) return (Type){.kind = TYPE_METHOD, .class = class, .member = member};
    return declared_type(&signature_of(checker, member)->result);
}

static Type merge(Type a, Type b) {
    if (a.kind == TYPE_NIL || b.kind == TYPE_NIL) return a.kind == TYPE_NIL ? b : a;
    if (a.kind != b.kind || a.class != b.class || a.member != b.member) return (Type){0};
    a.is_guess |= b.is_guess;
    return a;
}

static Type item_type(Type list) {
    return list.kind == TYPE_LIST ? (Type){TYPE_OBJECT, list.class, NULL, list.is_guess} : (Type){0};
}

// A table that is only ever given one class of object. Code that it is passed to could add anything.
static Type list_type(Checker *checker, const Variable *variable, int depth) {
    Type item = {.kind = TYPE_NIL};
    FOR_EACH (assignment, variable->assignments) {
        const Syntax *table = assignment->value.node;
        if (!table || (table->kind != SYNTAX_TABLE && table->kind != SYNTAX_NIL)) return (Type){0};
        for (const Syntax *value = table->values; value; value = value->next)
            item = merge(item, follow(checker, value, depth));
    }
    FOR_EACH (stored, variable->items) item = merge(item, follow(checker, stored->node, depth));
    return item.kind == TYPE_OBJECT ? (Type){TYPE_LIST, item.class, NULL, true} : (Type){0};
}

static Type variable_type(Checker *checker, Variable *variable, int depth) {
    if (!variable) return (Type){0};
    if (variable->has_type) return variable->type;
    variable->has_type = true; // and unknown, should it depend on itself
    Type type = {.kind = TYPE_NIL};
    if (variable->iterated.node) type = item_type(follow(checker, variable->iterated.node, depth));
    FOR_EACH (assignment, variable->assignments)
        type = merge(type, follow(checker, assignment->value.node, depth));
    if (type.kind == TYPE_UNKNOWN && !variable->iterated.node) type = list_type(checker, variable, depth);
    return variable->type = type.kind == TYPE_NIL ? (Type){0} : type;
}

// The script lists its monsters' names, and the engine puts their scripts in their place.
static Type enemies_type(Checker *checker, const Variable *enemies) {
    bool is_left_alone = enemies && arrlen(enemies->assignments) == 1 && !enemies->items &&
                         checker->script.kind == api_script_globals(SCRIPT_ENCOUNTER);
    return is_left_alone ? (Type){.kind = TYPE_LIST, .class = api_class(OBJECT_SCRIPT)} : (Type){0};
}

static Type global_type(Checker *checker, const Syntax *node, int depth) {
    const char *name = node->name->text;
    const ApiClass *object = global_object(name);
    const ApiMember *member = declared_global(checker, name);
    if (!is_set_by_mod(checker, name)) {
        if (object && api_is_in_profile(object->flags, checker->options.profile))
            return (Type){.kind = TYPE_OBJECT, .class = object};
        return member_type(checker, NULL, member);
    }
    unsigned set_unseen = MARK_INJECTED | (checker->script.computes_globals ? MARK_FIELD : 0);
    if (checker->script.is_framework || is_marked(checker, name, set_unseen)) return (Type){0};
    if (is_named(name, "enemies")) return enemies_type(checker, variable_of(checker, node));
    return object || member ? (Type){0} : variable_type(checker, variable_of(checker, node), depth);
}

// An _ENV of the file's own most often leads to the script's, for the names that the mod does not set.
static Type environment_type(Checker *checker, const Syntax *node, int depth) {
    if (!has_own_environment(node)) return global_type(checker, node, depth);
    if (is_marked(checker, node->name->text, MARK_GLOBAL | MARK_FIELD)) return (Type){0};
    Type type = global_type(checker, node, depth);
    type.is_guess = true;
    return type;
}

static Type field_type(Checker *checker, const Syntax *node, int depth) {
    Type owner = follow(checker, node->object, depth);
    if (owner.kind != TYPE_OBJECT) return (Type){0};
    Type type = member_type(checker, owner.class, find_member(owner.class, node->name->text));
    type.is_guess = owner.is_guess;
    return type;
}

static Type follow_callee(Checker *checker, const Syntax *call, int depth) {
    return call->kind == SYNTAX_METHOD_CALL ? field_type(checker, call, depth)
                                            : follow(checker, call->object, depth);
}

static Type result_type(Checker *checker, const Syntax *call, int depth) {
    Type callee = follow_callee(checker, call, depth);
    if (callee.kind != TYPE_METHOD) return (Type){0};
    Type type = declared_type(&signature_of(checker, callee.member)->result);
    type.is_guess = callee.is_guess;
    return type;
}

static Type follow(Checker *checker, const Syntax *node, int depth) {
    if (!node || ++depth > MOST_STEPS_BACK) return (Type){0};
    switch (node->kind) {
    case SYNTAX_NIL: return (Type){.kind = TYPE_NIL};
    case SYNTAX_PARENTHESES: return follow(checker, node->left, depth);
    case SYNTAX_LOCAL: return variable_type(checker, variable_of(checker, node), depth);
    case SYNTAX_GLOBAL: return environment_type(checker, node, depth);
    case SYNTAX_FIELD: return field_type(checker, node, depth);
    case SYNTAX_INDEX: return member_name(node) ? (Type){0} : item_type(follow(checker, node->object, depth));
    case SYNTAX_CALL:
    case SYNTAX_METHOD_CALL: return result_type(checker, node, depth);
    default: return (Type){0};
    }
}

Type type_of(Checker *checker, const Syntax *node) {
    return follow(checker, node, 0);
}

Type callee_type(Checker *checker, const Syntax *call) {
    return follow_callee(checker, call, 0);
}
