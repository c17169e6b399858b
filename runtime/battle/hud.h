// The background, and the row that shows the player's name, level and health. Showing text runs
// OnTextDisplay.
#pragma once

#include "battle/battle.h"
#include "scene/bar.h"

typedef struct Hud {
    Sprite *background;
    Handle name_text, hp_text;
    Node *health; // holds the label, the bar and the numbers
    Sprite *hp_label;
    Bar *hp_bar;
    bool is_laid_out;
    bool is_frozen; // by UI.StopUpdate
} Hud;

// Makes the parts, which stay blank until hud_lay_out.
void hud_build(Battle *battle);
void hud_lay_out(Battle *battle);

// Each refreshes what the one before does, and more. A part that they place loses any position that a
// script gave it.
void hud_show_hp(Battle *battle);
void hud_show_max_hp(Battle *battle);
void hud_show_all(Battle *battle);

void hud_set_alpha(Battle *battle, float alpha);
// Lines the bar up after the label, and the numbers after the bar, wherever a script has put the label.
void hud_close_gaps(Battle *battle);
// Undoes what scripts have done to the images, fonts, colours and places.
void hud_reset(Battle *battle);
// Takes the buttons too. "default" returns them, and an unknown layer is ignored.
void hud_move_to_layer(Battle *battle, const char *layer);
