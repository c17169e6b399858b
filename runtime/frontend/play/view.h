// Draws the battle, or the progress or error screen that replaces it, and the overlays.
#pragma once

#include "frontend/play/play_state.h"

void view_present(PlayState *play);
// Without the overlays. The list lasts until the next drawing.
NEVER_NULL const DrawList *view_draw_picture(PlayState *play);
void view_take_still(PlayState *play);
// The mod's name, unless a script has set a title.
void view_set_title(const PlayState *play);
