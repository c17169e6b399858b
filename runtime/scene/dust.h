// A sprite's picture crumbling away. The particles are a pure function of a seed and an age, worked out only
// when they are drawn, so a headless run never looks at the pixels.
#pragma once

#include "scene/sprite.h"

// Leaves the dust just above the sprite, which it outlives, and sets the sprite's alpha to 0. Plays no sound.
void dust_create(Sprite *sprite);
// The ten clouds that leave the middle of a spared enemy.
void dust_puff(Sprite *sprite);
