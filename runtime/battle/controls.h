// What the keys do in each state. Steering the soul and skipping text are their own modules' business.
#pragma once

#include "battle/battle.h"

// Heeds one newly pressed key: Confirm, else Cancel, else the arrows.
void controls_step(Battle *battle);
