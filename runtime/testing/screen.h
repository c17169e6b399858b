// What a player would see of a battle, and would press to get on.
#pragma once

#include "battle/observe.h"
#include "input/input.h"
#include "scene/node.h"

// Neither it nor an ancestor is hidden or removed.
bool screen_shows(const Node *node);

// The open menu, be it the engine's or the select box of understudy.theater.
typedef struct ScreenMenu {
    MenuFacts facts;
    char **box_labels; // NULL unless it is the select box
} ScreenMenu;

// Lasts until the battle next runs, and must be freed.
ScreenMenu screen_menu_read(const Battle *battle);
void screen_menu_free(ScreenMenu *menu);
// Confirm if the cursor is on the entry; otherwise the direction that leads there.
Button screen_menu_button(const MenuFacts *menu, int entry);

// What a player in a hurry does: skips text and cutscenes, tapping at that interval in frames, and strikes at
// the target's centre.
FrameInput screen_hurry(const Battle *battle, int interval);
