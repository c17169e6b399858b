#include "battle/ending.h"

#include "audio/audio.h"
#include "base/quirks.h"
#include "battle/attack.h"
#include "battle/box.h"
#include "battle/builtin.h"
#include "battle/inventory.h"
#include "battle/player.h"
#include "battle/soul.h"
#include "battle/waves.h"

enum { ESCAPE_DIE_SIDES = 9, ESCAPE_THRESHOLD = 4, RUNNER_LAST_X = -20 };

#define SPARED_COLOR ((Color){1, 1, 1, 0.4F})
#define RUNNER_FRAME_TIME 0.1F

static const char *const runner_images[] = {"spr_heartgtfo_0", "spr_heartgtfo_1"};

static const char *const flee_texts[] = {
    "You exit, stage left.",
    "You remember an appointment.",
    "You bow out.",
    "Perhaps another time.",
};

static const char *const failed_flee_texts[] = {
    "...[w:15]The exit turns out to be\rpainted on.",
    "...[w:15]You run a full circle.",
    "...[w:15]You come back for your\rcoat.",
    "...[w:15]But the scene is not over.",
};

static void add_reward(Battle *battle, int *total, const Enemy *enemy, const char *variable) {
    *total = truncate_to_int((double)*total + variable_int(battle, enemy->script, variable));
}

// Grants the rewards, and makes a page of `headline` that also tells of any new level.
static const char *grant_rewards(Battle *battle, const char *headline) {
    const Ending *ending = battle->ending;
    bool rose = player_gain_experience(battle, ending->experience);
    return region_format(&battle->context->scratch, "%s%s\nYou gain %d XP and %d gold.%s",
                         rose ? "[sound:levelup]" : "", headline, ending->experience, ending->gold,
                         rose ? "\nYour LV goes up." : "");
}

// Killing and sparing

static void win(Battle *battle) {
    if (battle->outcome == OUTCOME_RUNNING) battle->outcome = OUTCOME_WON;
    channel_stop(audio_music(battle->audio));
    inventory_drop_custom_items(battle);
    box_say(battle, grant_rewards(battle, "VICTORY!"), STATE_DONE);
}

static void take_out_of_battle(Battle *battle, Enemy *enemy, bool with_sound) {
    add_reward(battle, &battle->ending->gold, enemy, "gold");
    if (with_sound) builtin_sound(battle, "enemydust", VOLUME_SLASH);
    enemy_set_active(battle, enemy, false);
    attack_cancel_on(battle, enemy);
    if (battle->has_started && enemies_active(battle).count == 0) win(battle);
}

void ending_kill(Battle *battle, Enemy *enemy, bool with_sound) {
    if (!enemy->is_active) return;
    add_reward(battle, &battle->ending->experience, enemy, "xp");
    dust_create(enemy->sprite);
    take_out_of_battle(battle, enemy, with_sound);
}

void ending_spare(Battle *battle, Enemy *enemy, bool with_sound) {
    if (!enemy->is_active) return;
    enemy->sprite->color = SPARED_COLOR;
    dust_puff(enemy->sprite);
    take_out_of_battle(battle, enemy, with_sound);
}

// Who can be spared is settled first, whatever an OnSpare then does to the others.
static EnemyList spareable_enemies(const Battle *battle) {
    EnemyList list = enemies_active(battle);
    int count = 0;
    for (int i = 0; i < list.count; i++)
        if (variable_flag(battle, list.items[i]->script, "canspare")) list.items[count++] = list.items[i];
    return (EnemyList){list.items, count};
}

void ending_spare_all(Battle *battle) {
    EnemyList spareable = spareable_enemies(battle);
    bool any_spared = false;
    for (int i = 0; i < spareable.count; i++) {
        if (event_fire(battle, spareable.items[i]->script, "OnSpare")) continue;
        ending_spare(battle, spareable.items[i], !any_spared);
        any_spared = true;
    }
    if (enemies_active(battle).count > 0) enemies_broadcast(battle, "HandleSpare", NULL, 0);
}

// Fleeing

// As in CYF, a mod that sets `fleetexts` gets no rewards for fleeing.
static const char *flee_text(Battle *battle) {
    Value own = variable_get(battle, ENCOUNTER_SCRIPT, "fleetexts");
    if (own.type == VALUE_LIST && own.length > 0)
        return strings_pick(battle, strings_from_value(battle, own));
    if (battle->ending->experience > 0 || battle->ending->gold > 0)
        return grant_rewards(battle, "You get away.");
    return flee_texts[random_below(&battle->context->random, COUNT_OF(flee_texts))];
}

static void start_running(Battle *battle) {
    const Sprite *soul = battle->soul->sprite;
    Sprite *runner = builtin_sprite(battle, layers_find(battle->scene, "Top"), runner_images[0]);
    builtin_animate(battle, runner, runner_images, COUNT_OF(runner_images), RUNNER_FRAME_TIME);
    node_move_to_screen(&runner->node, node_screen_position(&soul->node));
    runner->color = (Color){soul->color.r, soul->color.g, soul->color.b, 1};
    sprite_destroy(battle->ending->runner);
    battle->ending->runner = runner;
}

void ending_flee(Battle *battle) {
    if (battle->outcome == OUTCOME_RUNNING) battle->outcome = OUTCOME_FLED;
    soul_set_visible(battle->soul, false);
    builtin_sound(battle, "runaway", VOLUME_SOUND);
    box_say(battle, flee_text(battle), STATE_ENEMYDIALOGUE);
    battle->ending->is_fleeing = true;
    channel_pause(audio_music(battle->audio));
    start_running(battle);
}

void ending_step(Battle *battle) {
    Sprite *runner = battle->ending->runner;
    if (!runner) return;
    Vec2 position = node_screen_position(&runner->node);
    if (position.x > RUNNER_LAST_X) node_move_to_screen(&runner->node, (Vec2){position.x - 1, position.y});
}

// Unitale could not leave a battle, so fleeing showed a joke and went on to the enemies' turn.
static void fail_to_flee(Battle *battle) {
    const char *pages[] = {"You make a run for it.",
                           failed_flee_texts[battle->ending->failed_escapes++ % COUNT_OF(failed_flee_texts)]};
    builtin_sound(battle, "runaway", VOLUME_SOUND);
    box_begin_dialog(battle, (Strings){pages, COUNT_OF(pages)}, STATE_ENEMYDIALOGUE);
    channel_pause(audio_music(battle->audio));
    battle->ending->music_awaits_state_change = true;
}

void ending_resume_music(Battle *battle) {
    if (battle->ending->music_awaits_state_change) channel_unpause(audio_music(battle->audio));
    battle->ending->music_awaits_state_change = false;
}

// The odds are four in nine at first, and one more for each turn survived.
static bool escape_succeeds(Battle *battle) {
    Value fixed = variable_get(battle, ENCOUNTER_SCRIPT, "fleesuccess");
    if (value_as_flag(fixed) || fixed.type == VALUE_BOOLEAN) return value_as_flag(fixed);
    return random_below(&battle->context->random, ESCAPE_DIE_SIDES) + battle->waves->turns > ESCAPE_THRESHOLD;
}

void ending_try_to_flee(Battle *battle) {
    if (has_quirk(battle->context, QUIRK_FLEEING_FAILS)) {
        fail_to_flee(battle);
        return;
    }
    Value success = value_boolean(escape_succeeds(battle));
    if (enemies_broadcast(battle, "HandleFlee", &success, 1)) return;
    if (success.boolean)
        ending_flee(battle);
    else
        state_change(battle, STATE_ENEMYDIALOGUE);
}
