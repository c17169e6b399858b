// Editing and spelling the keys that are bound to each of the player's buttons.
#pragma once

#include "input/input.h"

// Takes a key off the button if it is there. Otherwise adds it, and takes it off any other.
// Refuses the program's own keys, and to leave a button with none.
bool bindings_toggle(UserKeys *keys, Button button, Key key, Error *error);

// As "Z, Return", by the names that mods use. The caller frees it.
NEVER_NULL char *bindings_format(const UserKeys *keys, Button button);
// Reads that form, in any letter case. A failure changes nothing.
bool bindings_parse(UserKeys *keys, Button button, const char *text, Error *error);

// A battle keeps the keys that it began with, as its replay does. This makes the present ones work like
// those.
void bindings_translate(const UserKeys *present, const UserKeys *original, FrameInput *input);

static inline bool key_is_on_gamepad(Key key) {
    return key >= KEY_JOYSTICK_BUTTON_0;
}

// As it is printed on the keyboard, or on an Xbox pad.
NEVER_NULL const char *key_label(Key key);
