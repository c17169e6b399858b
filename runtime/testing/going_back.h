#pragma once

#include "testing/test_run.h"

// Call it once the battle has started. A rewind may have to go back that far.
void going_back_begin(TestRun *run);
void going_back_end(TestRun *run);
