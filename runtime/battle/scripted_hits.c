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

void scripted_hits_update(Battle *battle) {
    Player *player = battle->player;
    ScriptedHits *seen = &player->scripted_hits;
    int frame = battle->context->clock.frame;
    bool was_hurt = player->hits > seen->hits;
    bool was_harmed = has_played_hurt_sound(battle, &seen->next_cue) || player->hp < seen->hp ||
                      player->deaths_prevented > seen->deaths_prevented;
    Turn *turns = battle->waves->history.all;
    if (was_harmed && !was_hurt && frame >= seen->counts_from && state_is(battle, STATE_DEFENDING) &&
        arrlen(turns) > 0) {
        seen->count++;
        arrlast(turns).scripted_hits++;
    }
    if (was_hurt || was_harmed) seen->counts_from = frame + GAP_BETWEEN_HITS;
    seen->hp = player->hp;
    seen->hits = player->hits;
    seen->deaths_prevented = player->deaths_prevented;
}
