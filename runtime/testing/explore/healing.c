#include "testing/explore/healing.h"

#include "battle/observe.h"
#include "battle/states.h"

// A mod may put HP back on every frame, and each healing takes up room in the replay.
static bool was_just_healed(const Session *session) {
    enum { SHORTEST_GAP = FRAMES_PER_SECOND / 4 };
    return has_been_healed(session) &&
           session_frame(session) - arrlast(session->recording.actions).frame < SHORTEST_GAP;
}

static void heal(Healing *healing, Session *session, PlayerFacts player) {
    char *code = mem_format("Player.hp = %d", player.max_hp);
    session_act(session, ACTION_EVALUATE, ENCOUNTER_SCRIPT, code, NULL);
    mem_free(code);
    *healing = (Healing){.hp_in_wave = (float)player.max_hp,
                         .total = healing->total + (float)player.max_hp - player.hp,
                         .turn = turns_count(battle_turns(session->battle))};
}

void heal_if_low(Healing *healing, Session *session) {
    PlayerFacts player = battle_player_facts(session->battle);
    bool is_in_wave = state_is(session->battle, STATE_DEFENDING);
    healing->is_hurt = is_in_wave && (healing->is_hurt || player.hp < healing->hp_in_wave);
    healing->hp_in_wave = is_in_wave ? player.hp : 0;
    if (healing->is_hurt && player.hp * 2 < (float)player.max_hp && !was_just_healed(session))
        heal(healing, session, player);
}

bool healing_may_have_saved(const Healing *healing, const Battle *battle) {
    return healing->total > 0 && (healing->turn == turns_count(battle_turns(battle)) ||
                                  battle_player_facts(battle).hp - healing->total <= 1);
}

// An explorer does nothing else to a battle but press keys.
bool has_been_healed(const Session *session) {
    return arrlen(session->recording.actions) > 0;
}
