// The monsters. Their statistics live in their scripts' variables, and are read at each use.
#pragma once

#include "battle/scripting.h"
#include "scene/sprite.h"

// Stands for no damage given. It is CYF's number, because mods see it in what MultiTarget returns.
enum { DAMAGE_UNSET = -478294 };

typedef enum EnemyPlace { PLACE_ON_ARENA, PLACE_OVER_ARENA, PLACE_UNDER_ARENA } EnemyPlace;

// A pointer to one stays valid until the end of the frame in which it is removed.
typedef struct Enemy {
    ScriptId script;
    Sprite *sprite;
    Sprite *bubble;
    Handle speech; // the text in the bubble
    EnemyPlace place;
    bool is_active; // neither killed, spared, removed nor set aside by its script
    bool is_removed;
    bool is_speaking;
    int next_damage; // from SetDamage, or DAMAGE_UNSET
    Vec2 bubble_offset, damage_offset, slash_offset;
} Enemy;

typedef struct Enemies {
    Enemy **all; // stb_ds arrays
    Enemy **removed;
    ScriptId *unreleased; // of freed enemies, until they are released
    int selected;         // in the enemy menu, among the active ones
} Enemies;

// A copy in the scratch, so it can be walked while scripts add and remove enemies.
typedef struct EnemyList {
    Enemy **items;
    int count;
} EnemyList;

void enemies_free(Enemies *enemies);
// Makes the encounter's `enemies`, and replaces each name there with its script.
void enemies_load(Battle *battle);
// Runs a monster script. `position` is from the middle of the arena's top edge. 0 if the battle has failed.
ScriptId enemies_add(Battle *battle, const char *name, Vec2 position);
// Writes each one's `posx` and `posy`.
void enemies_publish_positions(Battle *battle);
// Frees those removed during the frame.
void enemies_collect(Battle *battle);

EnemyList enemies_all(const Battle *battle);
EnemyList enemies_active(const Battle *battle);
// NULL unless the script is a monster's. One removed during this frame is still found.
Enemy *enemies_find(const Battle *battle, ScriptId script);
// The first stands in if the selected one is no longer active. NULL if none is.
Enemy *enemies_selected(const Battle *battle);
// Counts the active ones from 1, as scripts do.
Enemy *enemies_by_number(const Battle *battle, int number, Error *error);

// Fires the encounter's event or, if it has none, every monster's. Says whether any script had it.
bool enemies_broadcast(Battle *battle, const char *event, const Value *arguments, int count);
// RandomEncounterText. Empty if there is nothing to say.
const char *enemies_random_comment(Battle *battle);

const char *enemy_name(const Battle *battle, const Enemy *enemy);
int enemy_hp(const Battle *battle, const Enemy *enemy);
// How full its life bar is at `hp`, from 0 to 1.
float enemy_share_of_max(const Battle *battle, const Enemy *enemy, double hp);

void enemy_set_active(Battle *battle, Enemy *enemy, bool active);
// Keeps its position on the screen.
void enemy_set_place(Battle *battle, Enemy *enemy, EnemyPlace place);
void enemy_remove(Battle *battle, Enemy *enemy);
