// The list that ENEMYSELECT, ACTMENU, ITEMMENU and MERCYMENU show in the box, with the soul as its cursor.
#pragma once

#include "battle/battle.h"
#include "battle/grid.h"
#include "scene/bar.h"

typedef struct Menu {
    char **labels; // without inline commands; NULL while no menu is open. All are stb_ds arrays.
    Grid grid;
    int cursor;
    Bar **life_bars; // of the enemies on the page, when the player means to fight
    char **commands_chosen;
} Menu;

void menu_free(Menu *menu);

// Opens the current state's. Fails if there is nothing to list.
bool menu_open(Battle *battle, Error *error);
void menu_close(Battle *battle);

// Each direction is -1 (left, up), 0 or 1.
void menu_move(Battle *battle, int across, int down);
void menu_confirm(Battle *battle);

// As the player reads it. In the scratch.
const char *menu_plain_label(Battle *battle, const char *label);
