// What is done to a page once, when it is given to a text.
#pragma once

#include "base/memory.h"

// Turns a backslash before n, r or t into that control character, and [name] into the player's name. With
// `asterisks`, each paragraph gets "* " after its leading commands, and "\r" starts an indented line. The
// caller frees the result.
NEVER_NULL char *prepare_page(const char *page, const char *player_name, bool asterisks);

// Unitale reads a command's name in any case, and never shows a bracket group. This lowers the names and
// drops the groups that are not commands. The caller frees the result.
NEVER_NULL char *prepare_unitale_commands(const char *page);
// Likewise, but only for the groups that have the form [word:argument].
NEVER_NULL char *prepare_misspelt_commands(const char *page);

// Where a paragraph's asterisk goes: after the bracket groups that it starts with, whether or not they are
// commands, but before a [starcolor] or [letters].
const char *after_leading_groups(const char *paragraph);
