// A battle that runs in this process, as `understudy run` would run it. Any failure of the mod gives up.
#pragma once

#include "app/cli/launch.h"

typedef struct Rig {
    Launch launch;
    Session *session;
    int batch; // how many frames rig_time_batch runs
} Rig;

// For an invincible player.
Launch rig_launch(const char *mod, const char *encounter, BotKind bot);
// For a copy of the benchmarks' own mod. `prologue` sets the variables that the wave reads.
Launch rig_launch_wave(const char *mod, const char *wave, const char *prologue);
Rig rig_open(Launch launch);
// The benchmarks' own mod, looping a wave with the encounter's `count` set. `wave` may be NULL.
Rig rig_open_wave(const char *wave, int count);
// The example mod, against a monster that the bot cannot wear down.
Launch rig_endless_example(void);
void rig_close(Rig *rig);

void rig_step(Rig *rig, int frames);
// A Runner: processor time.
double rig_time_batch(void *rig);
// Runs Lua in the encounter script, and gives the number that it returns.
double rig_evaluate(Rig *rig, const char *lua);

// From now on, adds one to `*flushes` whenever LuaJIT throws away all of the battle's compiled code.
void rig_count_flushes(Rig *rig, int *flushes);
