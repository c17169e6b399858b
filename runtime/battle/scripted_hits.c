#include "battle/scripted_hits.h"

#include "audio/audio.h"
#include "base/utf8.h"
#include "battle/player.h"
#include "battle/states.h"
#include "battle/waves.h"

// Such mods hurt on every frame of a touch.
enum { GAP_BETWEEN_HITS = FRAMES_PER_SECOND / 2 };

static bool has_played_hurt_sound(const Battle *battle, int64_t *next_cue) {
    bool has_played = false;
    for (const Cue *cue; (cue = audio_next_cue(battle->audio, next_cue));)
        has_played |= cue->clip && utf8_equal_ignoring_case(clip_name(cue->clip), "hurtsound");
    return has_played;
}

// HP that a mod sets as a turn begins is not a hit, since the player has had no chance to move.
static bool is_turn_under_way(const Battle *battle) {
    const Turn *turns = battle->waves->history.all;
    return state_is(battle, STATE_DEFENDING) && arrlen(turns) > 0 &&
           arrlast(turns).frame < battle->context->clock.frame;
}

void scripted_hits_update(Battle *battle, float hp_before) {
    Player *player = battle->player;
    ScriptedHits *seen = &player->scripted_hits;
    int frame = battle->context->clock.frame;
    bool was_hurt = player->hits > seen->hits;
    bool was_harmed = has_played_hurt_sound(battle, &seen->next_cue) || player->hp < hp_before ||
                      player->deaths_prevented > seen->deaths_prevented;
    if (was_harmed && !was_hurt && frame >= seen->counts_from && is_turn_under_way(battle)) {
        seen->count++;
        arrlast(battle->waves->history.all).scripted_hits++;
    }
    if (was_hurt || was_harmed) seen->counts_from = frame + GAP_BETWEEN_HITS;
    seen->hits = player->hits;
    seen->deaths_prevented = player->deaths_prevented;
}
