// What a long evening leaves behind.
#include "benchmarks.h"
#include "fixture.h"
#include "measure.h"
#include "memory/footprint.h"

enum { FRAMES_IN_A_VOLLEY = 11, WAVES = 1000, BATTLES = 100, EARLY = 10 };

static Result weigh_waves(int *flushes) {
    Fixture fixture = fixture_open_wave("volley", 200);
    fixture_count_flushes(&fixture, flushes);
    fixture_step(&fixture, WAVES / EARLY * FRAMES_IN_A_VOLLEY);
    size_t early = footprint_of_battle(fixture.session);
    fixture_step(&fixture, (WAVES - WAVES / EARLY) * FRAMES_IN_A_VOLLEY);
    size_t late = footprint_of_battle(fixture.session);
    fixture_close(&fixture);
    return result_of((double)late, (double)early);
}

static Result weigh_battles(void) {
    size_t early = 0, late = 0;
    for (int battle = 1; battle <= BATTLES; battle++) {
        Fixture fixture = fixture_open(fixture_endless_example());
        fixture_step(&fixture, 20 * FRAMES_PER_SECOND);
        late = footprint_of_battle(fixture.session);
        if (battle == BATTLES / EARLY) early = late;
        fixture_close(&fixture);
    }
    return result_of((double)late, (double)early);
}

void bench_endurance(void) {
    int flushes = 0;
    table_begin("Memory in use", "After a tenth as many", BYTES);
    table_add("After 1,000 waves", weigh_waves(&flushes), at_most(1.1));
    table_add("In the 100th battle", weigh_battles(), at_most(1.1));
    table_begin("Flushes of the trace cache", "Waves", COUNT);
    table_add("One battle", result_of(flushes, WAVES), at_most(0.002));
}
