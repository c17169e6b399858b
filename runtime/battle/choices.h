// What each of the four menus offers, and what choosing does.
#pragma once

#include "battle/enemies.h"
#include "battle/states.h"

typedef struct Choice {
    const char *label; // may hold inline commands
    bool is_highlighted;
    Color highlight;
} Choice;

// In the scratch.
typedef struct Choices {
    Choice *items;
    int count;
} Choices;

// Those of the current state, which must be a menu.
Choices choices_read(Battle *battle);
// Unless this is the mercy menu, the index must be one that choices_read has just given.
void choices_take(Battle *battle, int index);
