// What the files that bind text objects share.
#pragma once

#include "script/api/declarations.h"
#include "text/object.h"

extern const ApiMember text_place_members[], text_look_members[], text_older_members[];

static inline Text *self_text(const ApiCall *call) {
    return call->self;
}
