// Puts a performance in the window: the battle or what stands in for it, and the overlays.
#pragma once

#include "app/play/show.h"

void view_present(Show *show);
// Just the battle or its stand-in. The list lasts until the next drawing.
NEVER_NULL const DrawList *view_draw_picture(Show *show);
void view_take_still(Show *show);
