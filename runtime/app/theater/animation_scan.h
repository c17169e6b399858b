// Which animations a mod defines through understudy.anim or bcpanim. Only running its scripts can tell, so
// each encounter and wave is started, unseen and with nothing saved, and then asked.
#pragma once

#include "session/session.h"

// Adds Lua that hands the findings to the viewer. Scans the setup's encounter, or all if it names none.
// An encounter that fails is passed over with a warning.
void scan_animations(const SessionSetup *setup, Files *files, Buffer *lua);

// Adds `text` as a Lua string.
void lua_add_string(Buffer *lua, const char *text);
