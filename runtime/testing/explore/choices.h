// What the player can choose in a turn, and the keys that choose it.
#pragma once

#include "testing/explore/walk.h"

enum { DEEPEST_MENU = 3 }; // ACT, an enemy, a command

// The entries that lead from a turn's first menu to something happening.
typedef struct Choice {
    char *name; // the same in any turn that offers it, wherever its entries are
    int entries[DEEPEST_MENU], length;
    bool is_attack;
    bool is_command; // of ACT, or of a select box
} Choice;

// Whether a turn's first menu is open and has not been used yet.
bool choices_are_offered(const Walk *walk);
// Opens each menu from `start`, where the battle must be, and leaves the battle in any of them. Gives an
// stb_ds array, for choices_free.
Choice *choices_list(Walk *walk, const WalkSnapshot *start);
void choices_free(Choice *choices);
// False if it had no effect, as when an entry is disabled or the mod moves the cursor itself.
bool choice_make(Walk *walk, const Choice *choice);
