// The player's attack: the meter with its moving cursor, the strikes that follow, and the check for deaths.
#pragma once

#include "battle/strike.h"

typedef struct Attack {
    Sprite *meter, *cursor; // NULL outside ATTACKING
    float cursor_offset;    // from the meter's centre
    bool is_aiming;
    int stopped_on; // the frame

    Strike **strikes; // stb_ds arrays
    int *targets;     // of the next attack, if MultiTarget chose them, by number
    Slash slash;
    bool wants_death_check; // Player.CheckDeath
} Attack;

void attack_free(Attack *attack);

// Enters ATTACKING. Fails if no enemy is active.
bool attack_begin(Battle *battle, Error *error);
// Strikes already swung play on.
void attack_remove_meter(Battle *battle);
void attack_confirm(Battle *battle);
void attack_set_paused(Battle *battle, bool paused);

// A frame's parts, in their order.
void attack_step_strikes(Battle *battle);
void attack_step_cursor(Battle *battle);
// Once the attack is over, or on request, kills the enemies that are out of HP and moves the battle on.
void attack_check_deaths(Battle *battle);
// Frees the strikes that are over. Call it before the removed enemies are freed.
void attack_collect(Battle *battle);

void attack_cancel_on(Battle *battle, const Enemy *enemy);

// For scripts. Enemies are numbered as in enemies_by_number.

bool attack_change_target(Battle *battle, int number, Error *error);
// They are the next attack's, in place of the selected enemy.
bool attack_set_targets(Battle *battle, const int *numbers, int count, Error *error);
// Strikes now, with no meter and no check for deaths. A damage may be DAMAGE_UNSET.
// Does nothing in ATTACKING.
bool attack_force(Battle *battle, const int *numbers, const int *damages, int count, Error *error);
// No images make the slash one blank frame.
void attack_set_slash(Attack *attack, Strings images, float frame_time, const char *folder);
void attack_reset_slash(Attack *attack);
