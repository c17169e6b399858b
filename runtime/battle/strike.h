// One blow on one enemy: the slash, then the damage with its number, life bar and shake.
#pragma once

#include "battle/enemies.h"
#include "scene/bar.h"

typedef enum StrikePhase {
    STRIKE_WAITING, // for the player to stop the cursor
    STRIKE_SLASHING,
    STRIKE_SHAKING,
    STRIKE_MISSING, // the player never swung, and "MISS" is showing
    STRIKE_OVER,
} StrikePhase;

// The frames of a slash.
typedef struct Slash {
    char **images; // stb_ds array; NULL for the default ones
    char *folder;
    float frame_time;
} Slash;

typedef struct Strike {
    Enemy *enemy;
    StrikePhase phase;
    int damage;      // DAMAGE_UNSET until it is known
    bool holds_turn; // ATTACKING lasts until it is over
    float time;      // spent in this phase
    float shake;     // by which the enemy is displaced now
    Sprite *slash;   // these three exist only for part of its life
    Bar *bar;
    Handle number;
} Strike;

// Fires BeforeDamageCalculation, settles the damage and starts the slash.
void strike_swing(Battle *battle, Strike *strike, const Slash *slash, float multiplier);
// Fires HandleAttack(-1).
void strike_miss(Battle *battle, Strike *strike);
void strike_retarget(Battle *battle, Strike *strike, Enemy *enemy);
void strike_step(Battle *battle, Strike *strike);
// Takes it off the screen. Harmless in any phase and from inside its own events; repeat it before freeing.
void strike_end(Battle *battle, Strike *strike);
