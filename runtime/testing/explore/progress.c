#include "testing/explore/progress.h"

#include "battle/observe.h"
#include "testing/explore/explored.h"

enum {
    // So that an enemy which is huge, or keeps healing, is not progress without end.
    HP_STEPS = 40,
    MOST_REFILLS = 4,

    FIRST_WAVE_FACTOR = 2, // a story may come before it

    WAIT_FOR_GAIN = 20 * FRAMES_PER_SECOND,
    FRAMES_PER_UNRUN_LINE = 3,
    MOST_UNRUN_LINES = 2000,
    LONGEST_WAIT = 240 * FRAMES_PER_SECOND, // between two waves
};

Progress progress_start(Walk *walk, char *const *named_waves) {
    return (Progress){walk, named_waves, .last_gain = walk->frames_left, .last_wave = walk->frames_left};
}

static int64_t enemies_hp(const Battle *battle) {
    int64_t hp = 0;
    Heap *before = mem_use_heap(heap_of(battle));
    for (int i = 0; i < battle_enemy_count(battle); i++) {
        EnemyFacts enemy = battle_enemy_facts(battle, i);
        if (enemy.is_active) hp += max_int(enemy.hp, 0);
    }
    mem_use_heap(before);
    return hp;
}

// A refill gives back more than a quarter of the enemies' HP.
static void note_refill(Progress *progress, int64_t hp) {
    WalkState *state = &progress->walk->state;
    bool is_refill = state->enemies_hp > 0 && hp - state->enemies_hp > progress->highest_hp / 4;
    state->refills += is_refill && state->refills < MOST_REFILLS;
    if (hp > 0) state->enemies_hp = hp;
    if (state->refills <= progress->refills) return;
    progress->refills = state->refills;
    progress->lowest_hp = hp;
}

static bool note_damage(Progress *progress) {
    int64_t hp = enemies_hp(progress->walk->session->battle);
    note_refill(progress, hp);
    if (progress->walk->state.refills < progress->refills) return false;
    if (hp > progress->highest_hp) progress->highest_hp = progress->lowest_hp = hp;
    if (hp == 0 || hp >= progress->lowest_hp - progress->highest_hp / HP_STEPS) return false;
    progress->lowest_hp = hp;
    return true;
}

Gain progress_note(Progress *progress) {
    Walk *walk = progress->walk;
    Gain gain = walk_note_lines(walk) > 0 ? GAIN_LINES : GAIN_NONE;
    if (note_damage(progress)) gain = GAIN_DAMAGE;
    if (arrlen(walk->result->explored.loaded) > progress->wave_count) gain = GAIN_WAVE;
    progress->wave_count = arrlen(walk->result->explored.loaded);
    if (gain != GAIN_NONE) progress->last_gain = walk->frames_left;
    if (gain == GAIN_WAVE) progress->last_wave = walk->frames_left;
    return gain;
}

static bool has_waves_left(const Progress *progress) {
    FOR_EACH (wave, progress->named_waves)
        if (!explored_has(progress->walk->result->explored.loaded, *wave)) return true;
    return false;
}

bool progress_awaits_wave(const Progress *progress, int frames) {
    int waited = progress->last_wave - progress->walk->frames_left;
    return has_waves_left(progress) && waited < frames * (progress->wave_count == 0 ? FIRST_WAVE_FACTOR : 1);
}

bool progress_has_stopped(const Progress *progress) {
    const Walk *walk = progress->walk;
    int wait = WAIT_FOR_GAIN + min_int(walk->unrun_lines, MOST_UNRUN_LINES) * FRAMES_PER_UNRUN_LINE;
    return progress->last_gain - walk->frames_left > wait ||
           progress->last_wave - walk->frames_left > LONGEST_WAIT;
}
