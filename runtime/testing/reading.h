// The methods with which a test looks at its battle.
#pragma once

#include "testing/test_api.h"

// `wanted` is nil or "encounter"; a monster's number, `name` or file; "wave" or a running wave's file. Gives
// 0, with the call's error set, if there is none.
ScriptId find_script(const ApiCall *call, Value wanted);
