#include "testing/explore/healing.h"

#include "battle/observe.h"
#include "battle/states.h"

// A mod may put HP back on every frame, and each healing takes up room in the replay.
static bool was_just_healed(const Session *session) {
    enum { SHORTEST_GAP = FRAMES_PER_SECOND / 4 };
    return has_been_healed(session) &&
           session_frame(session) - arrlast(session->recording.actions).frame < SHORTEST_GAP;
}

void heal_if_low(Session *session) {
    if (!state_is(session->battle, STATE_DEFENDING) || was_just_healed(session)) return;
    PlayerFacts player = battle_player_facts(session->battle);
    if (player.hp * 2 >= (float)player.max_hp) return;
    char *code = mem_format("Player.hp = %d", player.max_hp);
    session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, code, NULL);
    mem_free(code);
}

// An explorer does nothing else to a battle but press keys.
bool has_been_healed(const Session *session) {
    return arrlen(session->recording.actions) > 0;
}
