// Table constructors. As in MoonSharp, keyed fields are evaluated and stored before positional ones.
// order.lua describes the layouts and sequences that the quick forms here produce.
#include "dialect/emitter.h"
#include "dialect/inference.h"

enum { MOST_ARGUMENTS = 32 }; // that a constructor passes to a helper, each taking a register

typedef struct Contents {
    int pairs, items;
    bool has_computed_key, may_have_gap;
    const Syntax *tail; // the last item, if it may give any number of values; not counted in `items`
} Contents;

static Contents count_items(const Syntax *table) {
    Contents contents = {0};
    const Syntax *last = NULL;
    for (const Syntax *field = table->values; field; field = field->next) {
        if (field->kind == SYNTAX_PAIR) {
            contents.pairs++;
            contents.has_computed_key |= field->left->kind != SYNTAX_STRING;
        } else {
            contents.may_have_gap |= last && known_value(last) == KNOWN_NOTHING;
            contents.items++;
            last = field;
        }
    }
    if (last && gives_many(last)) {
        contents.tail = last;
        contents.items--;
    }
    return contents;
}

static void emit_items(Emitter *emitter, const Syntax *table, const Syntax *tail) {
    for (const Syntax *field = table->values; field; field = field->next) {
        if (field->kind == SYNTAX_PAIR || field == tail) continue;
        emit_single(emitter, field);
        emit(emitter, ",");
    }
}

static void emit_pairs(Emitter *emitter, const Syntax *table, bool as_fields) {
    for (const Syntax *field = table->values; field; field = field->next) {
        if (field->kind != SYNTAX_PAIR) continue;
        if (as_fields) emit(emitter, "[");
        emit_expression(emitter, field->left);
        buffer_add(emitter->code, as_fields ? "]=" : ",");
        emit_single(emitter, field->right);
        emit(emitter, ",");
    }
}

static void emit_layout(Emitter *emitter, const Syntax *table) {
    emit(emitter, OWN "=\"");
    for (const Syntax *field = table->values; field; field = field->next) {
        if (field->kind != SYNTAX_PAIR) continue;
        emit_escaped(emitter, field->left->text, field->left->length);
        emit(emitter, OWN);
    }
    emit(emitter, "\",");
}

// LuaJIT builds the table itself, from a template.
static void emit_literal(Emitter *emitter, const Syntax *table, Contents contents) {
    buffer_add(emitter->code, contents.may_have_gap ? OWN "list({" : OWN "adopt({");
    emit_pairs(emitter, table, true);
    if (contents.pairs > 0) emit_layout(emitter, table);
    emit_items(emitter, table, NULL);
    emit(emitter, "},");
    if (contents.may_have_gap)
        emit_integer(emitter, contents.items);
    else
        emit(emitter, OWN "plain");
}

// A helper stores the fields one by one.
static void emit_general(Emitter *emitter, const Syntax *table, Contents contents) {
    emit(emitter, OWN "build({");
    emit_pairs(emitter, table, false);
    buffer_format(emitter->code, "},%d,{", contents.pairs);
    emit_items(emitter, table, contents.tail);
    buffer_format(emitter->code, "},%d", contents.items);
    if (!contents.tail) return;
    emit(emitter, ",");
    emit_multiple(emitter, contents.tail);
}

void emit_table(Emitter *emitter, const Syntax *node) {
    Contents contents = count_items(node);
    if (!contents.tail && !contents.has_computed_key) {
        emit_literal(emitter, node, contents);
    } else if (contents.pairs == 0 && contents.items <= MOST_ARGUMENTS) {
        emit(emitter, OWN "list_of(");
        emit_list(emitter, node->values);
    } else {
        emit_general(emitter, node, contents);
    }
    emit(emitter, ")");
}
