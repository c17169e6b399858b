// Finds the mods' written tests, and has the crew run them.
#pragma once

#include "app/testing/tally.h"

void suite_run(Tally *tally);
