// Names for the console's Tab key. Finding them runs none of the mod's code, so it cannot change the battle.
#pragma once

#include "script/host.h"

// What could finish the last name in `line`, such as "Player.h" or "x = enemies[1].sp": whole names, in
// order, for strings_free. `*typed` is how many of their bytes the line already has.
char **host_complete(ScriptHost *host, ScriptId script, const char *line, size_t *typed);
