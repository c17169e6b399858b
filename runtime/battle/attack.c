#include "battle/attack.h"

#include "audio/audio.h"
#include "base/containers.h"
#include "battle/arena.h"
#include "battle/box.h"
#include "battle/builtin.h"
#include "battle/ending.h"
#include "battle/player.h"
#include "battle/soul.h"

#include <math.h>

enum { CURSOR_SPEED = 450, PERFECT_DISTANCE = 12 };

#define PERFECT_MULTIPLIER 2.2F
#define CURSOR_FRAME_TIME (1.0F / 12)
#define BLANK_SLASH_SECONDS (1.0F / 30)

static const char *const cursor_images[] = {"UI/Battle/spr_targetchoice_0", "UI/Battle/spr_targetchoice_1"};

void attack_reset_slash(Attack *attack) {
    strings_free(attack->slash.images);
    mem_free(attack->slash.folder);
    attack->slash = (Slash){0};
}

void attack_set_slash(Attack *attack, Strings images, float frame_time, const char *folder) {
    attack_reset_slash(attack);
    bool is_blank = images.count == 0;
    attack->slash = (Slash){.folder = mem_string(is_blank ? "" : folder),
                            .frame_time = is_blank ? BLANK_SLASH_SECONDS : frame_time};
    for (int i = 0; i < images.count; i++) arrput(attack->slash.images, mem_string(images.items[i]));
    if (is_blank) arrput(attack->slash.images, mem_string("empty"));
}

void attack_free(Attack *attack) {
    FOR_EACH (strike, attack->strikes) mem_free(*strike);
    arrfree(attack->strikes);
    arrfree(attack->targets);
    attack_reset_slash(attack);
}

// Strikes. Events may add more to the array, but none leaves it before the frame ends.

static void add_strike(Attack *attack, Enemy *enemy, int damage, bool holds_turn) {
    Strike *strike = NEW(Strike);
    *strike = (Strike){.enemy = enemy, .damage = damage, .holds_turn = holds_turn};
    arrput(attack->strikes, strike);
}

static bool holds_turn(const Strike *strike) {
    return strike->holds_turn && strike->phase != STRIKE_OVER;
}

void attack_cancel_on(Battle *battle, const Enemy *enemy) {
    FOR_EACH (strike, battle->attack->strikes)
        if ((*strike)->enemy == enemy && (*strike)->phase != STRIKE_MISSING) strike_end(battle, *strike);
}

void attack_step_strikes(Battle *battle) {
    Attack *attack = battle->attack;
    for (int i = 0, count = arrlen(attack->strikes); i < count; i++) strike_step(battle, attack->strikes[i]);
}

void attack_collect(Battle *battle) {
    Attack *attack = battle->attack;
    for (int i = arrlen(attack->strikes) - 1; i >= 0; i--) {
        Strike *strike = attack->strikes[i];
        if (strike->phase != STRIKE_OVER && !strike->enemy->is_removed) continue;
        strike_end(battle, strike);
        mem_free(strike);
        arrdel(attack->strikes, i);
    }
}

static void pause_animation(Sprite *sprite, bool paused) {
    if (sprite && sprite->animation) sprite->animation->is_paused = paused;
}

void attack_set_paused(Battle *battle, bool paused) {
    pause_animation(battle->attack->cursor, paused);
    FOR_EACH (strike, battle->attack->strikes) pause_animation((*strike)->slash, paused);
}

// The meter

void attack_remove_meter(Battle *battle) {
    Attack *attack = battle->attack;
    sprite_destroy(attack->cursor);
    sprite_destroy(attack->meter);
    attack->meter = attack->cursor = NULL;
    FOR_EACH (strike, attack->strikes)
        if (attack->is_aiming && (*strike)->phase == STRIKE_WAITING) strike_end(battle, *strike);
    attack->is_aiming = false;
}

static void place_cursor(Attack *attack, float offset) {
    attack->cursor_offset = offset;
    node_move_to(&attack->cursor->node, (Vec2){offset, 0});
}

static float meter_half_width(const Attack *attack) {
    return attack->meter->node.size.x / 2;
}

static void show_meter(Battle *battle) {
    Attack *attack = battle->attack;
    attack_remove_meter(battle);
    attack->meter = builtin_sprite(battle, &battle->arena->interior->node, "UI/Battle/spr_target_0");
    attack->meter->node.name = "FightUI";
    node_send_to_bottom(&attack->meter->node);
    attack->cursor = builtin_sprite(battle, &attack->meter->node, cursor_images[0]);
    attack->is_aiming = true;
    place_cursor(attack, meter_half_width(attack));
}

bool attack_begin(Battle *battle, Error *error) {
    Attack *attack = battle->attack;
    EnemyList active = enemies_active(battle);
    if (active.count == 0) return error_set(error, "cannot enter the state ATTACKING with no active enemies");
    for (int i = 0; i < active.count; i++) attack_cancel_on(battle, active.items[i]);
    soul_set_visible(battle->soul, false);
    show_meter(battle);
    FOR_EACH (number, attack->targets)
        if (*number <= active.count) add_strike(attack, active.items[*number - 1], DAMAGE_UNSET, true);
    if (arrlen(attack->targets) == 0) add_strike(attack, enemies_selected(battle), DAMAGE_UNSET, true);
    box_clear(battle);
    return true;
}

static void stop_aiming(Battle *battle) {
    battle->attack->is_aiming = false;
    battle->attack->stopped_on = battle->context->clock.frame;
    arrclear(battle->attack->targets);
}

void attack_step_cursor(Battle *battle) {
    Attack *attack = battle->attack;
    if (!attack->is_aiming) return;
    place_cursor(attack, attack->cursor_offset - CURSOR_SPEED * battle->context->clock.dt);
    if (attack->cursor_offset >= -meter_half_width(attack)) return;
    stop_aiming(battle);
    attack->cursor->is_blank = true;
    for (int i = 0, count = arrlen(attack->strikes); i < count; i++) strike_miss(battle, attack->strikes[i]);
}

static float multiplier_at_cursor(const Attack *attack) {
    float distance = fabsf(attack->cursor_offset);
    return distance <= PERFECT_DISTANCE ? PERFECT_MULTIPLIER
                                        : fmaxf(2 - 2 * distance / meter_half_width(attack), 0);
}

static void swing_from(Battle *battle, int first, float multiplier) {
    Attack *attack = battle->attack;
    builtin_sound(battle, "slice", VOLUME_SLASH);
    for (int i = first, count = arrlen(attack->strikes); i < count; i++)
        strike_swing(battle, attack->strikes[i], &attack->slash, multiplier);
}

void attack_confirm(Battle *battle) {
    Attack *attack = battle->attack;
    if (!attack->is_aiming) return;
    stop_aiming(battle);
    builtin_animate(battle, attack->cursor, cursor_images, COUNT_OF(cursor_images), CURSOR_FRAME_TIME);
    battle->player->last_hit_multiplier = multiplier_at_cursor(attack);
    swing_from(battle, 0, battle->player->last_hit_multiplier);
}

// Deaths

static bool is_over(const Battle *battle) {
    const Attack *attack = battle->attack;
    if (!state_is(battle, STATE_ATTACKING) || attack->is_aiming ||
        attack->stopped_on == battle->context->clock.frame)
        return false;
    FOR_EACH (strike, attack->strikes)
        if (holds_turn(*strike)) return false;
    return true;
}

static bool fire_on_death(Battle *battle, const Enemy *enemy) {
    battle->states->is_deferring = true;
    bool is_defined = event_fire(battle, enemy->script, "OnDeath");
    battle->states->is_deferring = false;
    return is_defined;
}

// Kills each enemy that is out of HP, or fires its OnDeath. Says whether any of them had one.
static bool kill_defeated(Battle *battle) {
    EnemyList active = enemies_active(battle);
    bool any_handled = false, any_killed = false;
    for (int i = 0; i < active.count; i++) {
        Enemy *enemy = active.items[i];
        if (!enemy->is_active || enemy_hp(battle, enemy) > 0 ||
            variable_flag(battle, enemy->script, "unkillable"))
            continue;
        if (fire_on_death(battle, enemy)) {
            any_handled = true;
        } else {
            ending_kill(battle, enemy, !any_killed);
            any_killed = true;
        }
    }
    return any_handled;
}

// An OnDeath that asks for no state leaves the battle here, to be checked again every frame.
void attack_check_deaths(Battle *battle) {
    if (!battle->attack->wants_death_check && !is_over(battle)) return;
    bool any_handled = kill_defeated(battle);
    battle->attack->wants_death_check = false;
    if (!is_over(battle)) return;

    State deferred = battle->states->deferred;
    battle->states->deferred = STATE_UNUSED;
    if (deferred != STATE_UNUSED)
        state_change(battle, deferred);
    else if (!any_handled)
        state_change(battle, STATE_ENEMYDIALOGUE);
}

// For scripts

bool attack_change_target(Battle *battle, int number, Error *error) {
    if (!state_is(battle, STATE_ATTACKING)) return true;
    Enemy *enemy = enemies_by_number(battle, number, error);
    if (!enemy) return false;
    bool is_first = true;
    FOR_EACH (strike, battle->attack->strikes) {
        if (!holds_turn(*strike)) continue;
        if (is_first)
            strike_retarget(battle, *strike, enemy);
        else
            strike_end(battle, *strike);
        is_first = false;
    }
    return true;
}

static bool all_exist(const Battle *battle, const int *numbers, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!enemies_by_number(battle, numbers[i], error)) return false;
    return limit_allows(&battle->context->limits, LIMIT_OBJECTS, arrlen(battle->attack->strikes) + count,
                        "attacks", error);
}

bool attack_set_targets(Battle *battle, const int *numbers, int count, Error *error) {
    if (!all_exist(battle, numbers, count, error)) return false;
    arrclear(battle->attack->targets);
    for (int i = 0; i < count; i++) arrput(battle->attack->targets, numbers[i]);
    return true;
}

bool attack_force(Battle *battle, const int *numbers, const int *damages, int count, Error *error) {
    if (!all_exist(battle, numbers, count, error)) return false;
    if (state_is(battle, STATE_ATTACKING)) return true;
    int first = arrlen(battle->attack->strikes);
    EnemyList active = enemies_active(battle);
    for (int i = 0; i < count; i++)
        add_strike(battle->attack, active.items[numbers[i] - 1], damages[i], false);
    swing_from(battle, first, PERFECT_MULTIPLIER);
    return true;
}
