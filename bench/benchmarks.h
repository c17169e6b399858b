// Each of these prints a table or two. They run from the project's folder, once tools/bench.sh has prepared
// it.
#pragma once

#define PROGRAM "build/release/understudy"
#define EXAMPLE_MOD "mods/OpeningNight"
#define SCRATCH "build/bench"
#define BENCH_MOD SCRATCH "/mod" // a copy of bench/mod, to which images are added

// scripting.c
void bench_swarm(void);
void bench_scripts(void);
void bench_compiler(void);
void bench_growth(void);

// drawing.c
void bench_sprites(void);
void bench_software(void);
// Adds Sprites/backdropN.png to BENCH_MOD.
void write_backdrop(int number, int width, int height);

// hitches.c
void bench_hitches(void);

// whole_program.c
void bench_launch(void);
void bench_idle(void);
void bench_authoring(void);

// endurance.c
void bench_endurance(void);

// seeking.c
void bench_seeking(void);

// dodging.c
void bench_dodging(void);

// editing.c
void bench_editing(void);

// corpus.c
void bench_corpus(void);

// video.c
void bench_video(void);

// baseline.c
void bench_baseline(void);
