// Finds declarations: by class, by kind of script, or all of them in the manual's order.
#pragma once

#include "base/quirks.h"
#include "script/api/api.h"

const ApiClass *api_class(ObjectKind kind);

// The globals, as classes whose members they are. Every script has the common ones and those of its kind.
const ApiClass *api_common_globals(void);
const ApiClass *api_script_globals(ScriptKind kind);
const ApiClass *api_text_commands(void);

// Everything above, for an index from 0; NULL past the end.
const ApiClass *api_owner(int index);

static inline bool api_is_global_object(const ApiClass *class) {
    return !class->pool && !class->size && class != api_class(OBJECT_SCRIPT);
}

// Walks a class's members:  for (ApiCursor at = {.class = class}; api_next(&at);) use(at.member);
typedef struct ApiCursor {
    const ApiClass *class;
    const ApiMember *member;
    int table;
} ApiCursor;

bool api_next(ApiCursor *cursor);

// By exact name; NULL if there is none. The script class also has the monster's API_ON_SCRIPT_OBJECT members.
const ApiMember *api_find(const ApiClass *class, const char *name);

// Whether a class or member with these flags exists under a profile.
static inline bool api_is_in_profile(unsigned flags, Profile profile) {
    return !(flags & (profile_has_quirk(profile, QUIRK_VERSION_065) ? API_SINCE_066 : API_UNTIL_065));
}
