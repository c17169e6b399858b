// From GLFW's keys, which are positions on a US keyboard, to the keys that mods name.
#pragma once

#include "input/keys.h"

// `label` is what the player's layout prints on the key, or NULL. Gives KEY_NONE for a key with no name.
Key keymap_translate(int glfw_key, const char *label);
