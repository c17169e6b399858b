// What the keys do in each state. The soul and the texts read their own keys.
#pragma once

#include "battle/battle.h"

// Handles one newly pressed key: Confirm, else Cancel, else the arrows.
void controls_step(Battle *battle);
