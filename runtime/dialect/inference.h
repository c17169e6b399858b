// What can be told of an expression without running it. The emitter uses this to leave out helpers.
#pragma once

#include "dialect/syntax.h"

// Ignores what locals hold, so it may be asked while the rest of the chunk is still unread.
Known known_by_form(const Syntax *node);
Known known_value(const Syntax *node);

// Whether the node may give any number of values when it is last in a list.
bool gives_many(const Syntax *node);
// Whether `nil` is spelt out as one of the things that it may give.
bool spells_nil(const Syntax *node);
// Whether evaluating it before or after a call gives the same.
bool is_stable(const Syntax *node);

bool calls_global(const Syntax *node, const char *name);
// Whether a call may be to a method of an engine object, all of which are capitalised.
bool may_call_engine_method(const Syntax *call);
// Whether a call is, by its name, to a function that the chunk itself defines.
bool calls_own_function(const Syntax *call);
