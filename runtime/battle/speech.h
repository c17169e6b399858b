// ENEMYDIALOGUE: every active enemy speaks in its own bubble, and the bubbles turn their pages together.
#pragma once

#include "battle/battle.h"

// If an enemy has nothing to say, warns and goes straight to DEFENDING.
void speech_open(Battle *battle);
void speech_close(Battle *battle);
// Turns the pages that ask for it.
void speech_step(Battle *battle);
void speech_confirm(Battle *battle);
