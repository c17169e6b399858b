// A list of key changes that plays a battle without a player. Each line is one change:
//
//     30 press Confirm     # down for that frame alone; the first frame is 1
//     40 hold Left
//     90 release Left
//
// A name is a keybind, or else a key. A keybind stands for the first key that it has on that frame.
#pragma once

#include "input/input.h"

typedef struct InputScript InputScript;

// `file` is only for errors. Lines may come in any order.
InputScript *input_script_parse(const char *file, const char *text, size_t length, Error *error);
void input_script_destroy(InputScript *script);

// Adds to `pressed` what is down on `frame`. Going back to an earlier frame starts the script over.
// Fails on a name that is neither a key nor a keybind. Mods can add keybinds as they start, so names are
// checked on the first call rather than by the parser.
bool input_script_play(InputScript *script, const Input *input, int frame, FrameInput *pressed, Error *error);
