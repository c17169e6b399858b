// Whether the LuaJIT that the program was loaded with is new enough.
#pragma once

#include "base/error.h"

// If it is not, the error says what to do.
bool luajit_check_version(Error *error);
