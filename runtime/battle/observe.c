#include "battle/observe.h"

#include "audio/audio.h"
#include "base/containers.h"
#include "battle/arena.h"
#include "battle/attack.h"
#include "battle/buttons.h"
#include "battle/game_over.h"
#include "battle/inventory.h"
#include "battle/menu.h"
#include "battle/player.h"
#include "battle/soul.h"
#include "battle/states.h"
#include "battle/waves.h"
#include "input/input.h"
#include "scene/scene.h"
#include "text/text.h"

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"running", "won", "fled", "died", "done"};
    return names[outcome];
}

const char *battle_state_name(const Battle *battle) {
    return state_name(battle, battle->states->current);
}

bool battle_is_game_over(const Battle *battle) {
    return game_over_is_running(battle);
}

float battle_wave_time(const Battle *battle) {
    return state_is(battle, STATE_DEFENDING)
               ? (float)(battle->context->clock.elapsed - battle->waves->began_at)
               : -1;
}

char *const *battle_states_seen(const Battle *battle) {
    return battle->states->seen;
}

char *const *battle_waves_seen(const Battle *battle) {
    return battle->waves->seen;
}

const Turns *battle_turns(const Battle *battle) {
    return &battle->waves->history;
}

char *const *battle_commands_chosen(const Battle *battle) {
    return battle->menu->commands_chosen;
}

const char *battle_invincible_hint(const Battle *battle) {
    if (!battle->player->deaths_prevented) return "";
    return " (--invincible prevented a death, which may be the cause)";
}

bool battle_timer_will_end_wave(const Battle *battle) {
    enum { LONGEST_USUAL_TIMER = 300 }; // seconds
    return state_is(battle, STATE_DEFENDING) &&
           battle->waves->ends_at - battle->context->clock.elapsed < LONGEST_USUAL_TIMER;
}

bool battle_may_await_death(const Battle *battle) {
    enum { LONG_STAY = 20 * FRAMES_PER_SECOND };
    return battle->player->deaths_prevented && !battle_is_over(battle) &&
           !battle_timer_will_end_wave(battle) &&
           battle->context->clock.frame - battle->states->entered_at > LONG_STAY;
}

PlayerFacts battle_player_facts(const Battle *battle) {
    const Player *player = battle->player;
    return (PlayerFacts){
        .name = player->name,
        .hp = player->hp,
        .max_hp = player_max_hp(player),
        .level = player->level,
        .deaths_prevented = player->deaths_prevented,
        .position = node_screen_position(&battle->soul->sprite->node),
        .hits = player->hits,
        .scripted_hits = player->scripted_hits.count,
    };
}

int battle_enemy_count(const Battle *battle) {
    return arrlen(battle->enemies->all);
}

EnemyFacts battle_enemy_facts(const Battle *battle, int index) {
    const Enemy *enemy = battle->enemies->all[index];
    return (EnemyFacts){
        .script = enemy->script,
        .name = enemy_name(battle, enemy),
        .sprite = enemy->sprite->image_name,
        .hp = variable_int(battle, enemy->script, "hp"),
        .max_hp = variable_int(battle, enemy->script, "maxhp"),
        .is_active = enemy->is_active,
        .can_spare = variable_flag(battle, enemy->script, "canspare"),
    };
}

MenuFacts battle_menu_facts(const Battle *battle) {
    const Menu *menu = battle->menu;
    const Buttons *buttons = battle->buttons;
    bool is_live = !battle->states->is_paused && !game_over_is_running(battle);
    if (state_is(battle, STATE_ACTIONSELECT))
        return (MenuFacts){buttons->labels, buttons->current, ACTION_COUNT, ACTION_COUNT,
                           is_live && !arena_is_changing(battle->arena)};
    if (!menu->labels) return (MenuFacts){0};
    return (MenuFacts){menu->labels, menu->cursor, menu->grid.columns, grid_page_size(menu->grid), is_live};
}

bool battle_attack_cursor(const Battle *battle, float *offset) {
    *offset = battle->attack->cursor_offset;
    return battle->attack->is_aiming;
}

static void digest_player(const Battle *battle, Digest *digest) {
    const Player *player = battle->player;
    const double numbers[] = {
        player->hp,
        player->max_hp_shift,
        player->level,
        player->experience,
        player->attack,
        player->defense,
        player->weapon.bonus,
        player->armor.bonus,
        player->hits,
        battle->soul->speed,
        battle->soul->invulnerable_for,
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) digest_number(digest, numbers[i]);
    digest_string(digest, player->name);
    for (int i = 0; i < battle->inventory->count; i++)
        digest_string(digest, battle->inventory->slots[i].name);
}

static void digest_enemies(const Battle *battle, Digest *digest) {
    for (int i = 0; i < battle_enemy_count(battle); i++) {
        EnemyFacts enemy = battle_enemy_facts(battle, i);
        digest_string(digest, enemy.name);
        digest_int(digest, enemy.hp);
        digest_int(digest, enemy.is_active);
        digest_int(digest, enemy.can_spare);
    }
}

uint64_t battle_digest(const Battle *battle) {
    Digest digest = {0};
    const int64_t counts[] = {
        battle->context->clock.frame,
        (int64_t)battle->context->random.state,
        battle->outcome,
        battle->states->is_paused,
        battle->waves->turns,
        battle->buttons->current,
        battle->menu->cursor,
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) digest_int(&digest, counts[i]);
    digest_string(&digest, battle_state_name(battle));
    digest_player(battle, &digest);
    digest_enemies(battle, &digest);
    input_digest(battle->input, &digest);
    audio_digest(battle->audio, &digest);
    scene_digest(battle->scene, &digest);
    texts_digest(battle->texts, &digest);
    return digest.hash;
}
