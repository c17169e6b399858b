// The player's name, level and health. Changes refresh the HUD, and a fatal one fires BeforeDeath, so most of
// these can run scripts.
#pragma once

#include "battle/battle.h"
#include "battle/scripted_hits.h"

enum { NAME_MOST_CHARACTERS = 9, UTF8_MOST_BYTES = 4 };

#define USUAL_INVULNERABILITY 1.7F

typedef struct Equipment {
    const char *name; // lasts as long as the inventory
    int bonus;
} Equipment;

#define STARTING_WEAPON ((Equipment){"Stick", 0})
#define STARTING_ARMOR ((Equipment){"Bandage", 0})

typedef struct Player {
    char name[NAME_MOST_CHARACTERS * UTF8_MOST_BYTES + 1];
    float hp;
    int max_hp_shift; // from what the level gives
    int level, experience, attack, defense;
    Equipment weapon, armor;
    bool uses_defense; // AllowPlayerDef

    int last_enemy_chosen;
    float last_hit_multiplier;
    int hits;
    ScriptedHits scripted_hits;
    int deaths_prevented; // by --invincible

    bool is_dying;       // from a fatal write until the next one that is not; more fatal ones are ignored
    int next_hurt_sound; // the first frame on which it may play again
} Player;

typedef struct Hurt {
    float damage;          // negative heals
    float invulnerability; // seconds; negative hurts even the invulnerable, and leaves their time alone
    bool ignores_defense, is_silent;
} Hurt;

typedef struct MaxHpChange {
    int max_hp;
    float invulnerability; // after a decrease
    bool heals, is_silent;
} MaxHpChange;

void player_init(Player *player);

int player_max_hp(const Player *player);

void player_hurt(Battle *battle, Hurt hurt);
void player_heal(Battle *battle, float amount);
// Goes no higher than the maximum, or the present HP if that is more.
void player_set_hp(Battle *battle, float hp);
void player_force_hp(Battle *battle, float hp);
// For the text command [health], whose deaths BeforeDeath cannot prevent.
void player_set_hp_from_text(Battle *battle, float hp);
void player_change_max_hp(Battle *battle, MaxHpChange change);

void player_set_name(Battle *battle, const char *name);
void player_set_level(Battle *battle, int level);
// Returns each chosen one to what the level gives.
void player_reset_stats(Battle *battle, bool max_hp, bool attack, bool defense);
// Says whether the level changed.
bool player_gain_experience(Battle *battle, int experience);
