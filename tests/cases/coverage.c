#include "cases/coverage.h"

#include "base/containers.h"
#include "base/words.h"
#include "script/api/registry.h"
#include "support/test.h"
#include "text/state.h"

#include <ctype.h>
#include <stdio.h>

static struct { char *key; } * used;
static const Case *watched;
static Scripts original; // the functions that the ones below stand in front of

static const char *key_of(const ApiClass *owner, const ApiMember *member) {
    static char key[128];
    // A table that two kinds of script share is the same code in both.
    snprintf(key, sizeof key, "%s %p", owner->class_name ? owner->name : "", (const void *)member);
    return key;
}

void coverage_note_use(const ApiClass *owner, const ApiMember *member) {
    if (!used) sh_new_arena(used);
    char *key = (char *)key_of(owner, member);
    if (shgeti(used, key) < 0) shputs(used, (typeof(*used)){key});
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

static bool is_in_lua(const char *name) {
    FOR_EACH (section, watched->sections)
        if (has_word("encounter monster wave start frame file", section->kind) &&
            has_word(buffer_text(&section->body), name))
            return true;
    return false;
}

static void note_global(Scripts *scripts, ScriptId script, const char *name, ApiKind kind) {
    bool is_wave = starts_with(scripts->file(scripts, script), "Lua/Waves");
    const ApiClass *owners[] = {api_common_globals(),
                                api_script_globals(script == ENCOUNTER_SCRIPT ? SCRIPT_ENCOUNTER
                                                   : is_wave                  ? SCRIPT_WAVE
                                                                              : SCRIPT_MONSTER)};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        const ApiMember *member = api_find(owners[i], name);
        if (member && member->kind == kind && (kind == API_KIND_EVENT || is_in_lua(name)))
            coverage_note_use(owners[i], member);
    }
}

static bool watch_call(Scripts *scripts, ScriptId script, const char *name, const Value *arguments,
                       int count) {
    if (scripts->defines(scripts, script, name)) note_global(scripts, script, name, API_KIND_EVENT);
    return original.call(scripts, script, name, arguments, count);
}

static Value watch_get(Scripts *scripts, ScriptId script, const char *name) {
    Value value = original.get(scripts, script, name);
    if (value.type != VALUE_NIL) note_global(scripts, script, name, API_KIND_VARIABLE);
    return value;
}

static void watch_set(Scripts *scripts, ScriptId script, const char *name, Value value) {
    note_global(scripts, script, name, API_KIND_VARIABLE);
    original.set(scripts, script, name, value);
}

void coverage_watch(const Case *test, Session *session) {
    Scripts *scripts = session->context->scripts;
    watched = test;
    original = *scripts;
    scripts->call = watch_call;
    scripts->get = watch_get;
    scripts->set = watch_set;
    for (ApiCursor at = {.class = api_common_globals()}; api_next(&at);)
        if (at.member->type[0] != '(' && is_in_lua(at.member->name)) coverage_note_use(at.class, at.member);
    if (is_in_lua("[name]")) coverage_note_use(api_text_commands(), api_find(api_text_commands(), "name"));
}

// A tag such as skipover ends another command.
static bool has_command(const char *page, const char *name) {
    for (const char *at = strstr(page, name); at; at = strstr(at + 1, name))
        if (at > page && strchr("[:", at[-1]) && strchr(":]", at[strlen(name)])) return true;
    return false;
}

void coverage_note_texts(const Session *session) {
    const Text *text;
    for (int position = 0; (text = texts_next(session->battle->texts, &position));)
        for (ApiCursor at = {.class = api_text_commands()}; text->layout.source && api_next(&at);)
            if (has_command(text->layout.source, at.member->name)) coverage_note_use(at.class, at.member);
}

void coverage_check(void **state) {
    (void)state;
    int missed = 0;
    for (int i = 0; api_owner(i); i++) {
        for (ApiCursor at = {.class = api_owner(i)}; api_next(&at);) {
            if (used && shgeti(used, key_of(at.class, at.member)) >= 0) continue;
            fprintf(stderr, "no case exercises %s.%s\n", at.class->name, at.member->name);
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}
