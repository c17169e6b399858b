// One battle, from its encounter script's first line to its last frame.
//
//     Battle *battle = battle_create(&(BattleSetup){context, files, assets, saves, .encounter = "moth"});
//     context->scripts = ...;
//     battle_start(battle);
//     while (!battle_is_over(battle)) {
//         context_tick(context);
//         battle_step(battle, &pressed);
//     }
//     battle_destroy(battle);
//
// A failure is recorded in the context's Log. battle/observe.h tells what is going on inside.
#pragma once

#include "base/context.h"

typedef struct Assets Assets;
typedef struct Audio Audio;
typedef struct Files Files;
typedef struct Input Input;
typedef struct FrameInput FrameInput;
typedef struct Saves Saves;
typedef struct Scene Scene;
typedef struct Texts Texts;
typedef struct UserKeys UserKeys;

typedef struct Battle Battle;

// Set as soon as it is decided, which may be long before the battle is over. A revival undoes OUTCOME_DIED.
typedef enum Outcome { OUTCOME_RUNNING, OUTCOME_WON, OUTCOME_FLED, OUTCOME_DIED, OUTCOME_DONE } Outcome;

typedef struct BattleSetup {
    // These are the caller's, and outlive the battle.
    Context *context;
    Files *files;
    Assets *assets;
    Saves *saves;

    const char *encounter;     // the script's name; copied
    bool invincible;           // bullets still hit, but the player never dies
    const UserKeys *user_keys; // NULL for the defaults

    // Optional: runs once the scripts are loaded, just before EncounterStarting.
    void (*before_starting)(void *listener);
    void *listener;
} BattleSetup;

struct Battle {
    Context *context;
    Files *files;
    Assets *assets;
    Saves *saves;
    Input *input;
    Audio *audio;
    Scene *scene;
    Texts *texts;

    Outcome outcome;
    bool has_started; // from just before EncounterStarting
    bool has_ended;
    BattleSetup setup;

    // The parts, each described by the header of its name.
    struct Arena *arena;
    struct Attack *attack;
    struct Box *box;
    struct Buttons *buttons;
    struct Ending *ending;
    struct Enemies *enemies;
    struct GameOver *game_over;
    struct Hud *hud;
    struct Inventory *inventory;
    struct Menu *menu;
    struct Player *player;
    struct Soul *soul;
    struct States *states;
    struct Waves *waves;
};

// Makes the input, audio, scene and texts. No script runs until battle_start.
NEVER_NULL Battle *battle_create(const BattleSetup *setup);
// Touches no script, so the scripts may be destroyed before or after.
void battle_destroy(Battle *battle);

// Runs the encounter and its monsters, lays out the screen and fires EncounterStarting. Needs
// Context.scripts. False if the mod failed.
bool battle_start(Battle *battle);
// Runs one frame, then collects what it removed from the scene and texts.
// Does nothing once the battle is over.
void battle_step(Battle *battle, const FrameInput *pressed);

// Passes the encounter's `noscalerotationbug` on to the scene. Every frame begins with this.
void battle_read_scene_settings(Battle *battle);

// Ends the battle after this frame, as closing the window does.
void battle_end(Battle *battle);

static inline bool battle_is_over(const Battle *battle) {
    return battle->has_ended || battle->context->log.failed;
}

// Enters DEFENDING now, with these waves, one on each line, in place of `nextwaves`. With `repeat`, they
// start again whenever they end. False if the mod failed.
bool battle_start_wave(Battle *battle, const char *names, bool repeat);
// Lua for the encounter's script to run each time that such waves are about to start. `file` is for errors.
void battle_set_wave_setup(Battle *battle, const char *file, const char *source);
