// --dodge: the dodging bot plays each encounter, and a table says which waves it got through. Each wave is
// one pass or one failure.
#pragma once

#include "testing/reporter.h"

void dodge_run(Reporter *reporter);
