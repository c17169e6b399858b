// --explore: bots play each mod with no written test. Each place where it fails is one failure, and each
// encounter that never fails is one pass.
#pragma once

#include "testing/reporter.h"

void explore_run(Reporter *reporter);
