// What reports, bots and tests can see of a battle. Nothing here changes it.
//
// Lists are stb_ds arrays. They and all strings are borrowed, and last until the battle next runs.
#pragma once

#include "base/geometry.h"
#include "battle/battle.h"
#include "battle/turns.h"

// "running", "won", "fled", "died" or "done".
const char *outcome_name(Outcome outcome);

// As GetCurrentState gives it.
const char *battle_state_name(const Battle *battle);
// True from a fatal hit until the battle ends or the player is revived.
bool battle_is_game_over(const Battle *battle);

// Seconds since the wave began; -1 outside DEFENDING.
float battle_wave_time(const Battle *battle);
// Within five minutes. A longer `wavetimer` means that the wave is meant to end itself.
bool battle_timer_will_end_wave(const Battle *battle);

// Each name once, in the order first seen.
char *const *battle_states_seen(const Battle *battle);
char *const *battle_waves_seen(const Battle *battle);
const Turns *battle_turns(const Battle *battle);
// Every ACT command confirmed, oldest first, as "enemy name/label".
char *const *battle_commands_chosen(const Battle *battle);

typedef struct PlayerFacts {
    const char *name;
    float hp;
    int max_hp, level;
    Vec2 position;     // of the soul's centre, on the screen
    int hits;          // times that the player has been hurt
    int scripted_hits; // that the mod has dealt in other ways
    int deaths_prevented;
} PlayerFacts;

PlayerFacts battle_player_facts(const Battle *battle);

// A mod may count on the player's death. This is what to add to a message about a battle that has failed or
// stuck: empty unless --invincible has prevented one.
const char *battle_invincible_hint(const Battle *battle);
// Whether a death was prevented, and the battle has now been in one state for a long time with no end in
// sight.
bool battle_may_await_death(const Battle *battle);

typedef struct EnemyFacts {
    ScriptId script;
    const char *name; // empty if the script has none
    const char *sprite;
    int hp, max_hp;
    bool is_active, can_spare;
} EnemyFacts;

// Counts inactive enemies, but not removed ones.
int battle_enemy_count(const Battle *battle);
// Reads the monster's variables, so it needs Context.scripts.
EnemyFacts battle_enemy_facts(const Battle *battle, int index);

typedef struct MenuFacts {
    char *const *labels; // without inline commands or stars; NULL if no menu is open
    int cursor;          // an index into `labels`
    int columns;         // entries fill rows from left to right
    int page_size;       // entries on a full page
    bool is_ready;       // Confirm would be heeded
} MenuFacts;

// In ACTIONSELECT the menu is one row of FIGHT, ACT, ITEM and MERCY, disabled buttons included.
MenuFacts battle_menu_facts(const Battle *battle);

// The attack cursor's distance right of the target's centre. False unless it is waiting for Confirm.
bool battle_attack_cursor(const Battle *battle, float *offset);

// A hash of the battle and its scene: equal runs give equal digests. Needs Context.scripts.
uint64_t battle_digest(const Battle *battle);
