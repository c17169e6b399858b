// Golden screenshots. UPDATE_GOLDEN=1 writes them instead of comparing.
#pragma once

#include "session/session.h"

// Compares the session's picture with tests/golden/NAME.png, and with what OpenGL draws if there is a
// display. A picture that differs is left in build/failed.
void golden_check(const Session *session, const char *name, Buffer *faults);
