// The saved data that a test's battle starts with.
#pragma once

#include "testing/test_plan.h"

// What --data-dir holds, if it was given, and over that a test's `saves` option, which may be nil. The
// result never touches the disk.
Saves *saved_data_create(const TestPlan *plan, const TestedMod *mod, Value wanted, Error *error);
// The globals, in the shape of that option.
Value saved_data_globals(Saves *saves, Region *region);
