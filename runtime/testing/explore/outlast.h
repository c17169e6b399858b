// A mod that has a game over of its own may end a wave at one hit, however much HP is left. The way on is
// then the keys with which the wave lasts longest.
#pragma once

#include "testing/explore/walk.h"

// Plays the present turn, and tries its last seconds again with other keys while that makes it last longer.
// Leaves the battle where the longest try ended.
void outlast_wave(Walk *walk, Random *random);
