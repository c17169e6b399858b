// The text inside the arena: the encounter's line, dialogs, and whatever the menus write there.
#pragma once

#include "battle/scripting.h"
#include "battle/states.h"
#include "scene/sprite.h"
#include "text/text.h"

typedef struct Box {
    Handle text;
    Sprite *mugshot, *mugshot_mask;
    char *encounter_text; // as last read; NULL if it was not a string
    State after_dialog;
    bool mod_has_spoken; // through BattleDialog, since the item menu last opened
} Box;

void box_build(Battle *battle);
void box_free(Box *box);

// NULL if a script has removed it.
static inline Text *box_text(const Battle *battle) {
    return texts_find(battle->texts, battle->box->text);
}

void box_read_encounter_text(Battle *battle);
// It waits to type until the arena has stopped resizing.
void box_show_encounter_text(Battle *battle);
void box_show_menu(Battle *battle, const char *page);
void box_clear(Battle *battle);
void box_clear_mugshot(Battle *battle);
void box_pause(Battle *battle);

// Asks for DIALOGRESULT, and shows the pages even if a script turns that request elsewhere.
void box_begin_dialog(Battle *battle, Strings pages, State after);
// For the engine's own messages.
// Unlike a mod's, whose timing is CYF's, they wait until the arena can hold them.
void box_say(Battle *battle, const char *page, State after);
// BattleDialog. A monster's [func] commands run in that monster.
bool box_battle_dialog(Battle *battle, ScriptId speaker, Value pages, Error *error);
void box_end_dialog(Battle *battle);

// Resumes typing once the arena is still, and turns the pages that ask for it.
void box_step(Battle *battle);
void box_confirm(Battle *battle);
