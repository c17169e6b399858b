// The bot `dodge`. In a wave it searches for keys that avoid every hit, and then presses them; elsewhere an
// ordinary bot plays. It is kept apart from Bot, which is copied freely. Start from `Dodger dodger = {0};`.
#pragma once

#include "session/bot.h"
#include "session/dodge/search.h"

typedef struct Dodger {
    DodgePlan plan;
    int next_frame, played; // the frame that the plan expects, and how much of it has been used
    int turn;
    float margin;      // the narrowest of this turn's plans
    bool is_searching; // so the frames that run are only tries
} Dodger;

// As bot_play, which is all that it does unless the bot's kind is BOT_DODGE. A search runs and restores the
// session, so nothing that was borrowed from the battle may be in use.
void dodger_play(Dodger *dodger, Bot *bot, Session *session, FrameInput *input);
void dodger_free(Dodger *dodger);
// Without this it plays as BOT_FIGHT does.
bool dodger_can_search(const Session *session, Error *error);
