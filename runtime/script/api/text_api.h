// What the files that bind text objects share.
#pragma once

#include "script/api/declarations.h"
#include "text/object.h"

extern const ApiMember text_place_members[], text_look_members[], text_older_members[];

static inline Text *self_text(const ApiCall *call) {
    return call->self;
}

extern const ApiMember text_inner_members[];

// A list of a sprite for each glyph of the page.
Value api_text_letters(ApiCall *call, Text *text);
