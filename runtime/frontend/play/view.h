// Puts a performance in the window: the battle or what stands in for it, and the overlays.
#pragma once

#include "frontend/play/play_state.h"

void view_present(PlayState *play);
// Just the battle or its stand-in. The list lasts until the next drawing.
NEVER_NULL const DrawList *view_draw_picture(PlayState *play);
void view_take_still(PlayState *play);
