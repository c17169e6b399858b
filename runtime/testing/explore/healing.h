// Some mods end the fight themselves when HP would run out, so being invincible does not get a bot through.
#pragma once

#include "session/session.h"

// Call it after each frame. In a wave, it fills up HP that is below half. That is recorded, so a replay does
// the same.
void heal_if_low(Session *session);
bool has_been_healed(const Session *session);
