// The name that a wrong one was probably meant to be. Each dictionary is filled when it is first needed.
#include "battle/states.h"
#include "check/checker.h"
#include "text/markup.h"

// Gives whether it is new, and so must be filled.
static bool open_dictionary(Checker *checker, const void *key, Dictionary **dictionary) {
    *dictionary = hmget(checker->dictionaries, key);
    if (*dictionary) return false;
    *dictionary = region_alloc(&checker->region, sizeof **dictionary);
    hmput(checker->dictionaries, key, *dictionary);
    return true;
}

void suggestions_free(Checker *checker) {
    for (ptrdiff_t i = 0; i < hmlen(checker->dictionaries); i++)
        dictionary_free(checker->dictionaries[i].value);
    hmfree(checker->dictionaries);
}

// Frees the array.
static void add_copies(Checker *checker, Dictionary *dictionary, char **names) {
    FOR_EACH (name, names) dictionary_add(dictionary, region_string(&checker->region, *name));
    strings_free(names);
}

static void add_members(Dictionary *dictionary, const ApiClass *class) {
    for (ApiCursor at = {.class = class}; api_next(&at);)
        if (at.member->kind != API_KIND_INDEXER) dictionary_add(dictionary, at.member->name);
}

static void add_marked(Checker *checker, Dictionary *dictionary, unsigned marks) {
    for (ptrdiff_t i = 0; i < shlen(checker->marks); i++)
        if (checker->marks[i].value & marks) dictionary_add(dictionary, checker->marks[i].key);
}

const char *suggest_file_name(Checker *checker, const NameType *type, const char *wanted) {
    Dictionary *names;
    if (open_dictionary(checker, type, &names))
        add_copies(checker, names, name_type_list(type, checker->files));
    char *plain = name_type_normalize(type, wanted);
    const char *close = dictionary_close_name(names, plain);
    mem_free(plain);
    return is_named(close, wanted) ? NULL : close;
}

const char *suggest_member(Checker *checker, const ApiClass *class, const char *wanted) {
    Dictionary *members;
    if (open_dictionary(checker, class, &members)) add_members(members, class);
    return dictionary_close_name(members, wanted);
}

const char *suggest_marked(Checker *checker, unsigned marks, const char *wanted) {
    Dictionary *words;
    const char *key = checker_intern(checker, region_format(&checker->region, "marks %u", marks));
    if (open_dictionary(checker, key, &words)) add_marked(checker, words, marks);
    return dictionary_close_name(words, wanted);
}

const char *suggest_state(Checker *checker, const char *wanted) {
    static const char key;
    Dictionary *names;
    if (open_dictionary(checker, &key, &names)) {
        States states;
        states_init(&states);
        FOR_EACH (name, states.names) dictionary_add(names, region_string(&checker->region, *name));
        states_free(&states);
        add_marked(checker, names, MARK_STATE);
    }
    return dictionary_close_name(names, wanted);
}

const char *suggest_text_command(Checker *checker, const char *wanted) {
    static const char key;
    Dictionary *names;
    if (open_dictionary(checker, &key, &names))
        for (CommandName name = COMMAND_NONE + 1; name < COMMAND_COUNT; name++)
            dictionary_add(names, markup_command_name(name));
    return dictionary_close_name(names, wanted);
}

const char *suggest_from_library(Checker *checker, const char *table, const char *wanted) {
    Dictionary names = {0};
    library_add_names(checker->library, table, &names);
    const char *close = dictionary_close_name(&names, wanted);
    dictionary_free(&names);
    return close;
}

static void add_engine_globals(Checker *checker, Dictionary *names) {
    static const char *const keywords[] = {"true", "false", "nil"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) dictionary_add(names, keywords[i]);
    add_members(names, api_common_globals());
    for (ScriptKind kind = SCRIPT_ENCOUNTER; kind <= SCRIPT_WAVE; kind++)
        if (!checker->script.kind || checker->script.kind == api_script_globals(kind))
            add_members(names, api_script_globals(kind));
    for (ObjectKind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        if (api_is_global_object(api_class(kind))) dictionary_add(names, api_class(kind)->name);
    library_add_names(checker->library, NULL, names);
}

const char *suggest_variable(Checker *checker, const char *wanted) {
    Script *script = &checker->script;
    if (!script->names.names) {
        add_engine_globals(checker, &script->names);
        for (ptrdiff_t i = 0; i < hmlen(script->variables); i++) {
            const Variable *variable = script->variables[i].value;
            if (variable->is_given_value) dictionary_add(&script->names, variable->name);
        }
    }
    return dictionary_close_name(&script->names, wanted);
}
