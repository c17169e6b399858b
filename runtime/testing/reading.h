// The methods with which a test looks at its battle.
#pragma once

#include "testing/test_api.h"

// Nothing or "encounter"; a monster's number, `name` or file;
// "wave" or a running wave's file. 0 if there is none.
ScriptId find_script(const TestRun *run, const cJSON *wanted, Error *error);
