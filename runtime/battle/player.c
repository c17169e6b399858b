#include "battle/player.h"

#include "audio/audio.h"
#include "base/quirks.h"
#include "base/utf8.h"
#include "battle/builtin.h"
#include "battle/game_over.h"
#include "battle/hud.h"
#include "battle/scripting.h"
#include "battle/soul.h"
#include "battle/waves.h"

#include <math.h>

enum { MOST_HP = 999, MOST_LEVEL = 99, LAST_EARNED_LEVEL = 20, MOST_EXPERIENCE = 99999 };
enum { HURT_SOUND_GAP = 3 }; // frames

#define HP_STEPS_PER_POINT 1e5

// The total that each level takes, from level 1.
static const int level_experience[LAST_EARNED_LEVEL] = {
    0,    10,   30,   70,   120,  200,   300,   500,   800,   1200,
    1700, 2500, 3500, 5000, 7000, 10000, 15000, 25000, 50000, MOST_EXPERIENCE,
};

static int level_max_hp(int level) {
    return 16 + 4 * level + (level >= LAST_EARNED_LEVEL ? 3 : 0);
}

static int level_attack(int level) {
    return 8 + 2 * level;
}

static int level_defense(int level) {
    return 10 + (level - 1) / 4;
}

void player_init(Player *player) {
    *player = (Player){
        .name = "Rhenao",
        .hp = level_max_hp(1),
        .level = 1,
        .attack = level_attack(1),
        .defense = level_defense(1),
        .weapon = STARTING_WEAPON,
        .armor = STARTING_ARMOR,
        .last_enemy_chosen = -1,
        .last_hit_multiplier = -1,
    };
}

int player_max_hp(const Player *player) {
    return level_max_hp(player->level) + player->max_hp_shift;
}

// Health

static float round_hp(const Battle *battle, float hp) {
    float rounded = fminf((float)(rint(hp * HP_STEPS_PER_POINT) / HP_STEPS_PER_POINT), MOST_HP);
    return has_quirk(battle->context, QUIRK_WHOLE_PLAYER_HP) ? floorf(rounded) : rounded;
}

static void survive_with(Battle *battle, float hp) {
    battle->player->hp = hp;
    battle->player->is_dying = false;
    hud_show_hp(battle);
}

static void write_hp(Battle *battle, float hp, bool is_preventable) {
    Player *player = battle->player;
    hp = round_hp(battle, hp);
    if (hp > 0 || battle->setup.invincible) {
        player->deaths_prevented += !(hp > 0);
        survive_with(battle, hp > 0 ? hp : fminf(player->hp, 1));
        return;
    }
    if (player->is_dying || game_over_is_running(battle)) return;
    player->is_dying = true;
    if (is_preventable) event_fire(battle, ENCOUNTER_SCRIPT, "BeforeDeath");
    if (player->is_dying) game_over_begin(battle);
}

void player_force_hp(Battle *battle, float hp) {
    float cap = 1.5F * (float)player_max_hp(battle->player);
    if (hp > cap && hp <= MOST_HP && has_quirk(battle->context, QUIRK_CAPPED_FORCE_HP)) hp = floorf(cap);
    write_hp(battle, hp, true);
}

void player_set_hp_from_text(Battle *battle, float hp) {
    write_hp(battle, hp, false);
}

void player_set_hp(Battle *battle, float hp) {
    write_hp(battle, fminf(hp, fmaxf(player_max_hp(battle->player), battle->player->hp)), true);
}

static float damage_after_defense(const Player *player, Hurt hurt) {
    if (!player->uses_defense || hurt.ignores_defense || hurt.damage <= 0) return hurt.damage;
    float damage = hurt.damage + 2 - floorf(((float)player->defense + (float)player->armor.bonus) / 5);
    return damage > 0 ? damage : 1;
}

static void take_hit(Battle *battle, Hurt hurt) {
    Player *player = battle->player;
    int frame = battle->context->clock.frame;
    player->hits++;
    waves_count_hit(battle);
    if (!hurt.is_silent && frame >= player->next_hurt_sound) {
        player->next_hurt_sound = frame + HURT_SOUND_GAP;
        builtin_sound(battle, "hurtsound", VOLUME_SOUND);
    }
    if (hurt.invulnerability >= 0) battle->soul->invulnerable_for = hurt.invulnerability;
    if (hurt.damage != 0) player_force_hp(battle, player->hp - damage_after_defense(player, hurt));
}

void player_hurt(Battle *battle, Hurt hurt) {
    Soul *soul = battle->soul;
    if (hurt.damage == 0 && hurt.invulnerability == 0) {
        soul->invulnerable_for = 0;
        soul_set_visible(soul, true);
    } else if (hurt.damage < 0) {
        if (!hurt.is_silent) builtin_sound(battle, "healsound", VOLUME_SOUND);
        player_set_hp(battle, battle->player->hp - hurt.damage);
    } else if (hurt.damage >= 0 && (!(soul->invulnerable_for > 0) || hurt.invulnerability < 0)) {
        take_hit(battle, hurt);
    }
}

void player_heal(Battle *battle, float amount) {
    player_hurt(battle, (Hurt){.damage = -amount});
}

void player_change_max_hp(Battle *battle, MaxHpChange change) {
    Player *player = battle->player;
    int max_hp = clamp_int(change.max_hp, 0, MOST_HP), gain = max_hp - player_max_hp(player);
    if (!change.is_silent) builtin_sound(battle, gain < 0 ? "hurtsound" : "healsound", VOLUME_SOUND);
    if (gain < 0) battle->soul->invulnerable_for = change.invulnerability;
    if (max_hp == 0) player_set_hp(battle, 0);
    if (max_hp == 0 || gain == 0) return;

    player->max_hp_shift += gain;
    if (change.heals && gain > 0) player_set_hp(battle, player->hp + gain);
    if (player->hp > player_max_hp(player)) player_set_hp(battle, player_max_hp(player));
    hud_show_max_hp(battle);
}

// Name and level

void player_set_name(Battle *battle, const char *name) {
    const char *cut = utf8_skip(name, NAME_MOST_CHARACTERS);
    memmove(battle->player->name, name, cut - name);
    battle->player->name[cut - name] = '\0';
    hud_show_all(battle);
}

void player_set_level(Battle *battle, int level) {
    Player *player = battle->player;
    if (level == player->level) return;
    player->level = level = clamp_int(level, 1, MOST_LEVEL);
    player->attack = level_attack(level);
    player->defense = level_defense(level);
    player->experience = level_experience[clamp_int(level, 1, LAST_EARNED_LEVEL) - 1];
    player->max_hp_shift = clamp_int(player_max_hp(player), 1, MOST_HP) - level_max_hp(level);
    player->hp = fminf(player->hp, player_max_hp(player));
    hud_show_all(battle);
}

void player_reset_stats(Battle *battle, bool max_hp, bool attack, bool defense) {
    Player *player = battle->player;
    if (attack) player->attack = level_attack(player->level);
    if (defense) player->defense = level_defense(player->level);
    if (!max_hp) return;
    player->max_hp_shift = 0;
    hud_show_max_hp(battle);
}

// As in CYF, an earned level leaves the defense as it was.
bool player_gain_experience(Battle *battle, int experience) {
    Player *player = battle->player;
    player->experience += clamp_int(experience, 0, MOST_EXPERIENCE - player->experience);
    int before = player->level;
    while (player->level < LAST_EARNED_LEVEL && player->experience >= level_experience[player->level])
        player->level++;
    if (player->level == before) return false;
    player->attack = level_attack(player->level);
    hud_show_all(battle);
    return true;
}
