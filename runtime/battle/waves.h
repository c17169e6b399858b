// The wave scripts of DEFENDING, which share one timer.
#pragma once

#include "battle/battle.h"
#include "battle/turns.h"

typedef struct Waves {
    ScriptId *scripts; // stb_ds array; kept until the next ones begin
    double began_at, ends_at;
    int turns;   // how often DEFENDING has been entered
    char **seen; // stb_ds array
    Turns history;

    char *chosen; // by battle_start_wave, in place of `nextwaves`; a name on each line
    bool repeats_chosen;
    char *setup_file; // NULL unless there is Lua to run before them
    Buffer setup;
} Waves;

void waves_free(Waves *waves);

// Runs each of `nextwaves` in a fresh environment, sets `Wave`, and starts the timer.
void waves_begin(Battle *battle);
// Runs the setup, clears away whatever an intro has left, and enters DEFENDING with the chosen waves.
void waves_start_chosen(Battle *battle);
// Updates every wave, or leaves for ACTIONSELECT if the time is up.
void waves_step(Battle *battle);
// For the present turn, if there is one.
void waves_count_hit(Battle *battle);
// EndWave: the time is up, for all of them, at the next step.
void waves_expire(Battle *battle);
// Clears the bullets away, between EndingWave and DefenseEnding.
void waves_end(Battle *battle);
// For a game over: clears them away with no events.
void waves_abandon(Battle *battle);

// Empties the encounter's `Wave`.
void waves_publish_none(Battle *battle);
