// What the window shows in place of a battle that has failed.
#pragma once

#include "app/ui/canvas.h"

void error_screen_draw(Canvas *canvas, const Log *log);
