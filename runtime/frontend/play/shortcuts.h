// The keys that control the window rather than the battle. They are ones that mods leave alone, and
// settings/bindings.c keeps the player from binding them.
#pragma once

#include "frontend/display/canvas.h"
#include "platform/window.h"

typedef struct PlayState PlayState;

// Takes those keys out of the battle's input.
void shortcuts_hide(FrameInput *input);

void shortcuts_take(PlayState *play, const WindowEvent *event);
// Escape, or the gamepad button that usually cancels.
bool is_leaving_key(Key key);

void shortcuts_draw_help(const PlayState *play, Canvas *canvas);
