// FIGHT, ACT, ITEM and MERCY.
#pragma once

#include "battle/battle.h"
#include "scene/sprite.h"

typedef enum Action { ACTION_FIGHT, ACTION_ACT, ACTION_ITEM, ACTION_MERCY, ACTION_NONE } Action;

enum { ACTION_COUNT = ACTION_NONE };

#define SOUL_ON_BUTTON ((Vec2){16, 19})

typedef struct StandardButton {
    const char *name, *node_name, *image, *selected_image;
    Vec2 home; // from the corner of the row
} StandardButton;

typedef struct ActionButton {
    const StandardButton *standard;
    Sprite *sprite;
    const Image *selected_image;
    Vec2 soul_offset;
    bool is_disabled;
} ActionButton;

typedef struct Buttons {
    ActionButton each[ACTION_COUNT];
    Action current;
    Action forced; // what ENEMYSELECT is for, until ACTIONSELECT is next entered
    char **labels; // the four names, as an stb_ds array for observers
} Buttons;

// In capitals. ACTION_NONE has none.
const char *action_name(Action action);
// Fails unless the name is exactly a button's.
bool action_parse(const char *name, Action *action, Error *error);

void buttons_build(Battle *battle);
void buttons_free(Buttons *buttons);
// In ACTIONSELECT, lights the current button and puts the soul on it; otherwise lights none.
void buttons_show(Battle *battle);
// Steps left (-1) or right (1), over disabled buttons and round the ends.
void buttons_move(Battle *battle, int direction);
// SetAction: goes to that button or the next enabled one. ACTION_NONE only clears `forced`.
void buttons_force(Battle *battle, Action action);
void buttons_confirm(Battle *battle);

// NULL restores the default image.
bool button_set_selected_image(Battle *battle, ActionButton *button, const char *image, Error *error);
void buttons_set_alpha(Buttons *buttons, float alpha);
void buttons_reset(Battle *battle);
