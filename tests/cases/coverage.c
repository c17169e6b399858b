#include "cases/coverage.h"

#include "base/containers.h"
#include "script/api/registry.h"
#include "support/test.h"

#include <ctype.h>
#include <stdio.h>

static struct { char *key; } * used;
static Buffer sources;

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

void coverage_note_case(const Case *test) {
    FOR_EACH (section, test->sections) buffer_add(&sources, buffer_text(&section->body));
}

static bool is_named(const ApiMember *member) {
    const char *text = buffer_text(&sources);
    for (const char *at = strstr(text, member->name); at; at = strstr(at + 1, member->name)) {
        char before = at > text ? at[-1] : ' ', after = at[strlen(member->name)];
        if (member->kind == API_KIND_COMMAND && before != '[' && before != ':') continue;
        if (!isalnum((unsigned char)before) && !isalnum((unsigned char)after)) return true;
    }
    return false;
}

static bool is_exercised(const ApiClass *owner, const ApiMember *member) {
    return member->kind <= API_KIND_HANDLER ? used && shgeti(used, key_of(owner, member)) >= 0
                                            : is_named(member);
}

void coverage_check(void **state) {
    (void)state;
    int missed = 0;
    for (int i = 0; api_owner(i); i++) {
        for (ApiCursor at = {.class = api_owner(i)}; api_next(&at);) {
            if (is_exercised(at.class, at.member)) continue;
            fprintf(stderr, "no case exercises %s.%s\n", at.class->name, at.member->name);
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}
