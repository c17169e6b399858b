// Assignments. MoonSharp evaluates the right side first, then each target from left to right.
//
// A table's metatable notices new keys, so a plain store is enough for them. A helper is needed where a key
// may be cleared, where a metamethod may change, and where brackets may be an engine object's indexer.
#include "dialect/emitter.h"
#include "dialect/inference.h"

#include "base/words.h"

#include <stdio.h>
#include <string.h>

enum { TALLEST_REPEATED = 4 }; // of a target that is emitted twice, so that nesting cannot multiply the code

// Whether a field or a global may be cleared by a nil that is not spelt out.
static bool may_clear_field(const Syntax *target, const Syntax *value) {
    return (target->kind == SYNTAX_FIELD || target->kind == SYNTAX_GLOBAL) &&
           known_value(value) == KNOWN_NOTHING;
}

// Each takes the value, the object and the keys. NULL where a plain store will do. `value` is NULL if the
// statement has none left for this target.
static const char *store_helper(const Syntax *target, const Syntax *value) {
    if (target->kind == SYNTAX_LOCAL) return NULL;
    if (target->kind != SYNTAX_INDEX) {
        bool is_special = !value || spells_nil(value) || starts_with(target->name->text, "__");
        bool is_tall = target->height > TALLEST_REPEATED;
        return is_special || (is_tall && may_clear_field(target, value)) ? OWN "set_field(" : NULL;
    }
    if (target->values->next) return OWN "set_pair(";
    if (!has_numeric_key(target)) return OWN "set(";
    return value && known_value(value) != KNOWN_NOTHING ? NULL : OWN "set_item(";
}

// Whether it makes no difference that LuaJIT evaluates the target first.
static bool is_order_free(const Syntax *target, const Syntax *value) {
    if (!value->has_call && !target->has_call) return true;
    switch (target->kind) {
    case SYNTAX_GLOBAL: return !target->local->is_reassigned;
    case SYNTAX_FIELD: return is_stable(target->object);
    case SYNTAX_INDEX: return is_stable(target->object) && is_stable(target->values);
    default: return true;
    }
}

static void emit_store(Emitter *emitter, const Syntax *target, const Syntax *value, const char *helper) {
    if (helper) {
        buffer_add(emitter->code, helper);
        emit_expression(emitter, value);
        emit(emitter, ",");
        emit_object_and_keys(emitter, target);
        emit(emitter, ")");
        return;
    }
    if (target->kind == SYNTAX_LOCAL)
        emit_local(emitter, target->local);
    else
        emit_access(emitter, target);
    emit(emitter, "=");
    emit_expression(emitter, value);
}

// A test is much quicker than the helper, which is left with the rare nil.
static void emit_tested_store(Emitter *emitter, const Syntax *target, const Syntax *temporary) {
    emit(emitter, "if ");
    emit_local(emitter, temporary->local);
    emit(emitter, "==nil then ");
    emit_store(emitter, target, temporary, OWN "set_field(");
    emit(emitter, "else ");
    emit_store(emitter, target, temporary, NULL);
    emit(emitter, " end");
}

static void emit_through_temporaries(Emitter *emitter, const Syntax *node) {
    int count = syntax_count(node->targets);
    emit(emitter, "do local ");
    for (int i = 1; i <= count; i++) buffer_format(emitter->code, OWN "%d%c", i, i < count ? ',' : '=');
    if (count > syntax_count(node->values) || node->values->next)
        emit_list(emitter, node->values);
    else
        emit_expression(emitter, node->values);

    const Syntax *value = node->values;
    int index = 1;
    for (const Syntax *target = node->targets; target; target = target->next) {
        char text[sizeof OWN "2147483647"];
        Name name = {text, snprintf(text, sizeof text, OWN "%d", index++), .keyword = 0};
        Syntax temporary = {.kind = SYNTAX_LOCAL, .line = target->line, .local = &(Local){.name = &name}};
        emit(emitter, ";");
        emit_line(emitter, node);
        const char *helper = store_helper(target, value);
        if (!helper && may_clear_field(target, value))
            emit_tested_store(emitter, target, &temporary);
        else
            emit_store(emitter, target, &temporary, helper);
        if (value) value = value->next;
    }
    emit(emitter, " end");
}

void emit_assignment(Emitter *emitter, const Syntax *node) {
    const Syntax *target = node->targets, *value = node->values;
    const char *helper = store_helper(target, value);
    bool is_direct = helper || (!may_clear_field(target, value) && is_order_free(target, value));
    if (!target->next && !value->next && is_direct)
        emit_store(emitter, target, value, helper);
    else
        emit_through_temporaries(emitter, node);
}
