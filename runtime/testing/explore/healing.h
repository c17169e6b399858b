// Some mods end the fight themselves when HP would run out, so being invincible does not get a bot through.
#pragma once

#include "session/session.h"

// Start from `Healing healing = {0};`. It may be copied along with a snapshot.
typedef struct Healing {
    float hp_in_wave; // after the last frame, or 0 if that was outside a wave
    bool is_hurt;     // in this wave, since the last healing
    float total;      // HP that has been given back
    int turn;         // of the last healing
} Healing;

// Call it after each frame. It fills up HP that a wave has brought below half, and leaves alone HP that the
// mod has made low at another time. Each healing is recorded, so a replay does the same.
void heal_if_low(Healing *healing, Session *session);
// Whether it has healed in this turn, or the player would have no HP to spare without it.
bool healing_may_have_saved(const Healing *healing, const Battle *battle);
bool has_been_healed(const Session *session);
