// The saved data that a test's battle starts with.
#pragma once

#include "testing/fields.h"
#include "testing/test_plan.h"

// What --data-dir holds, if it was given, and over that a test's `saves` option, which may be NULL. The
// result never touches the disk.
Saves *saved_data_create(const TestPlan *plan, const TestedMod *mod, const cJSON *wanted, Error *error);
// The globals, in the shape of that option.
NEVER_NULL cJSON *saved_data_globals(Saves *saves);
