#include "session/dodge/dodger.h"

#include <math.h>

// A wave that lasts longer may be waiting for the player, or be a screen of the mod's own.
enum { LONGEST_USUAL_WAVE = 45 * FRAMES_PER_SECOND };

void dodger_free(Dodger *dodger) {
    arrfree(dodger->plan.keys);
    *dodger = (Dodger){0};
}

bool dodger_can_search(const Session *session, Error *error) {
    return session_allows_snapshots(session) ||
           error_set(error, "dodging needs snapshots, and the system refused the address space for them");
}

// After a rewind, or a new turn, the plan is for another frame.
static void check_plan(Dodger *dodger, const Session *session) {
    int turn = turns_count(battle_turns(session->battle));
    if (turn == dodger->turn && session_frame(session) == dodger->next_frame) return;
    dodger_free(dodger);
    *dodger = (Dodger){.turn = turn, .margin = INFINITY};
}

static void renew_plan(Dodger *dodger, Session *session) {
    if (dodger->plan.is_quiet && session->battle->scene->live_bullets == 0) return;
    int age = session_frame(session) - arrlast(battle_turns(session->battle)->all).frame;
    arrfree(dodger->plan.keys);
    dodger->is_searching = true;
    dodger->plan = dodge_search(session, age > LONGEST_USUAL_WAVE);
    dodger->is_searching = false;
    dodger->played = 0;
    dodger->margin = fminf(dodger->margin, dodger->plan.margin);
}

void dodger_play(Dodger *dodger, Bot *bot, Session *session, FrameInput *input) {
    FrameInput usual = *input;
    bot_play(bot, session->battle, &usual);
    bool may_search =
        bot->kind == BOT_DODGE && session_allows_snapshots(session) && !session_is_replaying(session);
    if (!may_search || !is_in_turn(session->battle, turns_count(battle_turns(session->battle)))) {
        *input = usual;
        return;
    }
    check_plan(dodger, session);
    if (dodger->played == arrlen(dodger->plan.keys)) renew_plan(dodger, session);
    if (dodger->played < arrlen(dodger->plan.keys))
        buttons_hold(dodger->plan.keys[dodger->played++], session->battle, input);
    else
        *input = usual;
    dodger->next_frame = session_frame(session) + 1;
}
