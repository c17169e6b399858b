// The keys that control a performance rather than its battle. They are ones that mods leave alone.
#pragma once

#include "frontend/display/canvas.h"
#include "platform/window.h"

typedef struct PlayState PlayState;

bool is_shortcut_key(Key key);
// Takes those keys out of the battle's input.
void shortcuts_hide(InputSnapshot *input);

void shortcuts_take(PlayState *play, const WindowEvent *event);
// Escape, or the gamepad button that usually cancels.
bool is_leaving_key(Key key);

void shortcuts_draw_help(Canvas *canvas);
