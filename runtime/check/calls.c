// What scripts hand to the engine: the arguments of its functions, and the values of its variables.
#include "check/checker.h"

// NULL if the node is no literal, or one that the type accepts.
static const char *refused_literal(const Syntax *node, const ApiParameter *parameter) {
    bool is_boolean = node && (node->kind == SYNTAX_TRUE || node->kind == SYNTAX_FALSE);
    if (!node || node->kind == SYNTAX_NIL)
        return parameter->has_default || parameter->type.allows_nil ||
                       parameter->type.choices[0].base == API_ANY
                   ? NULL
                   : "nil";
    for (int i = 0; i < parameter->type.count; i++) {
        ApiChoice choice = parameter->type.choices[i];
        bool is_number = choice.base == API_NUMBER || choice.base == API_FLOAT || choice.base == API_INTEGER;
        bool fits = node->kind == SYNTAX_TABLE
                        ? choice.depth > 0
                        : choice.depth == 0 &&
                              (choice.base == API_STRING || (is_number && node->kind == SYNTAX_NUMBER) ||
                               (choice.base == API_BOOLEAN && is_boolean));
        if (fits || choice.base == API_ANY) return NULL;
    }
    switch (node->kind) {
    case SYNTAX_NUMBER: return "a number";
    case SYNTAX_STRING: return "a string";
    case SYNTAX_TABLE: return "a table";
    default: return is_boolean ? "a boolean" : NULL;
    }
}

static void check_type(Checker *checker, Place place, const Syntax *value, const ApiParameter *parameter,
                       const char *subject, bool is_error) {
    const char *given = refused_literal(value, parameter);
    if (!given) return;
    Buffer wanted = {0};
    api_describe_type(&parameter->type, &wanted);
    report(checker, place, "bad-argument", is_error, NULL, "%s must be %s, but is %s", subject,
           buffer_text(&wanted), given);
    buffer_free(&wanted);
}

static void check_types(Checker *checker, Place call, const ApiMember *method, bool is_error) {
    const ApiSignature *signature = signature_of(checker, method);
    const Syntax *argument = call.node->values;
    for (int i = 0; i < signature->count; i++, argument = argument ? argument->next : NULL) {
        if (argument && !argument->next && (syntax_is_call(argument) || argument->kind == SYNTAX_VARARG))
            return;
        const ApiParameter *parameter = &signature->parameters[i];
        if (!refused_literal(argument, parameter)) continue;
        if (api_shorter_form(method, i) >= 0) return;
        char *subject = mem_format("%s: argument %d (%s)", method->name, i + 1, parameter->name);
        check_type(checker, call, argument, parameter, subject, is_error);
        mem_free(subject);
        return;
    }
}

bool calls_need_argument(Checker *checker, const Syntax *node, const Syntax *parent) {
    Type callee = syntax_is_call(parent) ? callee_type(checker, parent) : (Type){0};
    if (callee.kind != TYPE_METHOD || callee.is_guess) return false;
    const ApiSignature *signature = signature_of(checker, callee.member);
    int index = 0;
    while (index < signature->count && syntax_item(parent->values, index) != node) index++;
    return index < signature->count && refused_literal(NULL, &signature->parameters[index]) &&
           api_shorter_form(callee.member, index) < 0;
}

// Call's third argument is a flag, and only after a table.
static void check_call_arguments(Checker *checker, Place call, bool sure) {
    const Syntax *value = syntax_item(call.node->values, 1), *flag = value ? value->next : NULL;
    if (!flag || flag->kind == SYNTAX_NIL || value->kind == SYNTAX_TABLE) return;
    bool is_plain = value->kind == SYNTAX_NUMBER || value->kind == SYNTAX_STRING;
    if (is_plain || (flag->kind != SYNTAX_TRUE && flag->kind != SYNTAX_FALSE))
        report(checker, call, "bad-argument", would_stop(checker, sure && is_plain, true), NULL,
               "Call passes only one value; put several in a table, as in Call(name, {a, b})");
}

// An animation's frames lie in the folder that its third argument names. False if that is computed.
static bool find_folder(const Syntax *call, const ApiSignature *signature, const char **folder) {
    for (int i = 0; i < signature->count; i++) {
        const Syntax *argument = syntax_item(call->values, i);
        if (!argument || !is_named(signature->parameters[i].name, "prefix")) continue;
        if (!is_string(argument)) return false;
        *folder = argument->text;
    }
    return true;
}

static bool forgives_missing_image(const Checker *checker, const Syntax *call, const ApiMember *method) {
    if (is_named(method->name, "Set")) return is_string(call->values) && !call->values->text[0];
    return is_named(method->name, "SetAnimation") &&
           profile_has_quirk(checker->options.profile, QUIRK_MISSING_FRAMES_HELD);
}

static void check_names(Checker *checker, Place call, const ApiMember *method, bool sure) {
    const ApiSignature *signature = signature_of(checker, method);
    NameUse use = {.is_sure = would_stop(checker, sure, forgives_missing_image(checker, call.node, method))};
    if (!find_folder(call.node, signature, &use.folder)) return;
    const Syntax *argument = call.node->values;
    for (int i = 0; argument && i < signature->count; i++, argument = argument->next) {
        const ApiParameter *parameter = &signature->parameters[i];
        names_check_value(checker, beside(call, argument), &parameter->type, use);
        if (sure && is_named(parameter->name, "text") && parameter->type.choices[0].base == API_ANY)
            pages_check_shown(checker, beside(call, argument));
    }
}

// These take a name without looking for its file until later, if ever.
static bool only_stores_name(const ApiMember *method) {
    return is_named(method->name, "SetSoundDictionary") || is_named(method->name, "SetVoice");
}

static bool calls_member(Checker *checker, const Syntax *call, const char *name) {
    bool is_member = call->kind == SYNTAX_METHOD_CALL || call->object->kind == SYNTAX_FIELD;
    return is_member && is_named(called_name(call), name) &&
           !is_marked(checker, name, MARK_FIELD | MARK_GLOBAL);
}

// Mods keep objects in fields and parameters, which are not followed; but only one class has each of these.
static void check_unknown_call(Checker *checker, Place call) {
    if (calls_member(checker, call.node, "SetAnimation"))
        check_names(checker, call, api_find(api_class(OBJECT_SPRITE), "SetAnimation"), false);
    if (calls_member(checker, call.node, "Call") && is_string(call.node->values))
        other_scripts_check_call(checker, beside(call, call.node->values), NULL);
}

// The script whose member is called, if it is written as `Encounter`, `enemies[i]` or `Wave[i]`.
static const ApiClass *called_script(const Syntax *call) {
    if (call->kind == SYNTAX_METHOD_CALL) return script_kind_of(call->object);
    return call->object->kind == SYNTAX_FIELD ? script_kind_of(call->object->object) : NULL;
}

static void check_variable_name(Checker *checker, Place call, Type callee) {
    const Syntax *name = call.node->values;
    if (!is_string(name)) return;
    const char *method = callee.member->name;
    const ApiClass *kind = called_script(call.node);
    if (is_named(method, "GetGlobal")) other_scripts_check_shared(checker, beside(call, name));
    if (callee.class != api_class(OBJECT_SCRIPT)) return;
    if (is_named(method, "Call")) other_scripts_check_call(checker, beside(call, name), kind);
    if (is_named(method, "GetVar")) other_scripts_check_read(checker, beside(call, name), kind);
    if (is_named(method, "SetVar") && name->next) {
        unread_check_injection(checker, beside(call, name), kind, name->text);
        calls_check_injection(checker, beside(call, name->next), name->text);
    }
}

void calls_check(Checker *checker, Place call) {
    Type callee = callee_type(checker, call.node);
    if (callee.kind != TYPE_METHOD) {
        check_unknown_call(checker, call);
        return;
    }
    bool sure = is_sure(checker, call.node) && !callee.is_guess;
    if (is_named(callee.member->name, "Call"))
        check_call_arguments(checker, call, sure);
    else
        check_types(checker, call, callee.member, sure);
    check_names(checker, call, callee.member, sure && !only_stores_name(callee.member));
    check_variable_name(checker, call, callee);
    shaders_check_call(checker, call, callee, sure);
}

void calls_check_injection(Checker *checker, Place value, const char *variable) {
    const ApiMember *member = api_find(api_script_globals(SCRIPT_ENCOUNTER), variable);
    if (!member) member = api_find(api_script_globals(SCRIPT_MONSTER), variable);
    if (member && member->kind == API_KIND_VARIABLE && !is_read_at_load(variable))
        names_check_value(checker, value, &signature_of(checker, member)->result, (NameUse){0});
}

void calls_check_property(Checker *checker, Place target, const Syntax *value, const ApiMember *property,
                          bool sure) {
    if (property->kind == API_KIND_HANDLER) return;
    if (!property->set && !(property->flags & API_IN_LUA))
        report(checker, target, "read-only", sure, NULL, "\"%s\" is read-only", property->name);
    else if (value)
        check_type(checker, target, value, &signature_of(checker, property)->parameters[0], property->name,
                   sure);
}

// The engine carries on without the music or font that a variable names, and so does CYF.
void calls_check_variable(Checker *checker, Place value, const Syntax *target, bool is_in_function) {
    const char *name = target->name->text;
    const ApiMember *member = declared_global(checker, name);
    if (!member || member->kind != API_KIND_VARIABLE || (is_in_function && is_read_at_load(name))) return;
    bool sure = is_final(checker, target);
    bool is_optional = is_named(name, "music") || is_named(name, "font") || is_named(name, "voice");
    names_check_value(checker, value, &signature_of(checker, member)->result,
                      (NameUse){.is_sure = sure, .is_optional = is_optional});
    if (sure && is_named(name, "encountertext")) pages_check_shown(checker, value);
}
