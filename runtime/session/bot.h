// Plays a battle by pressing the keys that a player could. It never presses Escape.
#pragma once

#include "battle/battle.h"
#include "input/input.h"

typedef enum BotKind {
    BOT_NONE,
    BOT_FIGHT,  // attacks, advances text and moves in waves
    BOT_RANDOM, // also tries every menu
    BOT_DODGE,  // as BOT_FIGHT, but a Dodger (dodge/dodger.h) plays its waves
} BotKind;

typedef struct Bot {
    BotKind kind;
    Random random;
    char state[32]; // as last seen
    int frames_in_state;
    int wanted_entry; // of the open menu, or -1 before one is chosen
    int turns_without_attack;
    unsigned actions_tried; // a bit for each of the four buttons
    bool has_seen_every_menu;
    int taps_withheld;       // in a row, while a mod's menu stood on its way back
    int rest;                // frames until the next tap
    unsigned steering, held; // a bit for each Button that it wants down, and that is down
    int steering_left;       // frames
} Bot;

bool bot_kind_from_name(const char *name, BotKind *kind, Error *error);
Bot bot_start(BotKind kind, uint64_t seed);
// Adds what it holds down in the coming frame.
void bot_play(Bot *bot, const Battle *battle, FrameInput *input);

// Holds down the key that a player would use for a button.
void bot_press(const Battle *battle, Button button, FrameInput *input);
// Whether the mod has lately looked at Confirm, or has text that waits for it.
bool bot_sees_use_for_confirm(const Battle *battle);
