// A battle that runs in this process, as `understudy run` would run it. Any failure of the mod gives up.
#pragma once

#include "session/launch.h"

typedef struct Fixture {
    Launch launch;
    Session *session;
    int batch; // how many frames fixture_time_batch runs
} Fixture;

// For an invincible player.
Launch fixture_launch(const char *mod, const char *encounter, BotKind bot);
// For a copy of the benchmarks' own mod. `prologue` sets the variables that the wave reads.
Launch fixture_launch_wave(const char *mod, const char *wave, const char *prologue);
Fixture fixture_open(Launch launch);
// The benchmarks' own mod, looping a wave with the encounter's `count` set. `wave` may be NULL.
Fixture fixture_open_wave(const char *wave, int count);
// The example mod, against a monster that the bot cannot wear down.
Launch fixture_endless_example(void);
void fixture_close(Fixture *fixture);

void fixture_step(Fixture *fixture, int frames);
// A Runner: processor time.
double fixture_time_batch(void *fixture);
// Runs Lua in the encounter script, and gives the number that it returns.
double fixture_evaluate(Fixture *fixture, const char *lua);

// From now on, adds one to `*flushes` whenever LuaJIT throws away all of the battle's compiled code.
void fixture_count_flushes(Fixture *fixture, int *flushes);
