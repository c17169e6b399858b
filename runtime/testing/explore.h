// --explore: bots play each mod with no written test. Each place where it fails is one failure, and each
// encounter that never fails is one pass.
#pragma once

#include "testing/reporter.h"

// Fails, having run nothing, if --encounter names one that a mod lacks.
bool explore_check(const TestPlan *plan, Error *error);
void explore_run(Reporter *reporter);
