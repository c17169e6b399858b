// Finds the mods' written tests, and has the worker pool run them.
#pragma once

#include "testing/reporter.h"

void suite_run(Reporter *reporter);
