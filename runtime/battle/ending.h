// The ways out of a battle that the player survives: killing, sparing and fleeing.
#pragma once

#include "battle/enemies.h"

typedef struct Ending {
    int experience, gold; // earned so far, and granted at the end
    bool is_fleeing;      // only DONE can follow
    Sprite *runner;       // the soul that walks off the screen
    int failed_escapes;   // under QUIRK_FLEEING_FAILS
    bool music_awaits_state_change;
} Ending;

// These ignore an inactive enemy, and win the battle if it was the last.
void ending_kill(Battle *battle, Enemy *enemy, bool with_sound);
void ending_spare(Battle *battle, Enemy *enemy, bool with_sound);
void ending_flee(Battle *battle);

// The two entries of the mercy menu.
void ending_spare_all(Battle *battle);
void ending_try_to_flee(Battle *battle);

// Walks the fleeing soul off the screen.
void ending_step(Battle *battle);
// After a failed escape under QUIRK_FLEEING_FAILS.
void ending_resume_music(Battle *battle);
