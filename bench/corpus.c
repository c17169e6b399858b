// A minute of each encounter that MODS lists.
#include "base/containers.h"
#include "benchmarks.h"
#include "frames.h"
#include "measure.h"
#include "mod_list.h"
#include "platform/os.h"
#include "programs.h"

#include <cjson/cJSON.h>

enum { MINUTE = 60 * FRAMES_PER_SECOND };

typedef struct Entry {
    const char *mod, *encounter;
    double cost; // processor seconds for a minute of battle
    double worst_frame;
    bool has_failed;
} Entry;

static int frames_reported(const char *path) {
    Buffer text = {0};
    Error error = {0};
    insist(os_read_file(path, &text, &error), &error);
    cJSON *report = cJSON_Parse(buffer_text(&text));
    int frames = (int)cJSON_GetNumberValue(cJSON_GetObjectItem(report, "frames"));
    cJSON_Delete(report);
    buffer_free(&text);
    return frames;
}

// A battle that ends early is charged as if it were played again until the minute is up.
static double time_minute(void *state) {
    Entry *entry = state;
    const char *report = SCRATCH "/report.json";
    const char *words[] = {PROGRAM, "run",   entry->mod,     "--encounter", entry->encounter,
                           "--bot", "fight", "--invincible", "--json",      NULL};
    Cost cost = program_try(words, report);
    entry->has_failed |= !cost.succeeded;
    return cost.succeeded ? cost.cpu * MINUTE / frames_reported(report) : 0;
}

// The first frame is part of the launch: nothing moves yet.
static void time_window_work(Entry *entry, double **all_times, int *flushes) {
    double *times =
        time_frames(fixture_launch(entry->mod, entry->encounter, BOT_FIGHT), MINUTE, UNPACED, flushes);
    for (ptrdiff_t i = 1; i < arrlen(times); i++) {
        arrput(*all_times, times[i]);
        if (times[i] > entry->worst_frame) entry->worst_frame = times[i];
    }
    arrfree(times);
}

static void print_minutes(Entry *entries) {
    double *costs = NULL, minute = 60;
    FOR_EACH (entry, entries) {
        entry->cost = race((Runner){time_minute, entry}, fixed_time(&minute), 3).ours;
        if (!entry->has_failed) arrput(costs, entry->cost);
    }
    char *title = mem_format("A headless minute, of %d encounters", (int)arrlen(costs));
    table_begin(title, "Real time", SECONDS);
    table_add("The median", result_of(percentile(costs, 0.5), minute), times_faster(1000));
    table_add("The slowest", result_of(percentile(costs, 1), minute), times_faster(30));
    free(title);
    arrfree(costs);
}

static void print_frames(Entry *entries) {
    double *times = NULL, *worst = NULL;
    int flushes = 0;
    FOR_EACH (entry, entries) {
        if (entry->has_failed) continue;
        time_window_work(entry, &times, &flushes);
        arrput(worst, entry->worst_frame);
    }
    table_begin("One of their frames, drawn", "1/60 s", SECONDS);
    table_add("99th percentile", result_of(percentile(times, 0.99), FRAME_SECONDS), at_most(1));
    table_add("The median encounter's worst", result_of(percentile(worst, 0.5), FRAME_SECONDS), at_most(1));
    table_add("The worst of all", result_of(percentile(worst, 1), FRAME_SECONDS), at_most(1));
    table_begin("Flushes of the trace cache", "Encounters", COUNT);
    table_add("In their minutes", result_of(flushes, (double)arrlen(worst)), at_most(0));
    arrfree(worst);
    arrfree(times);
}

static void save_details(const Entry *entries, const char *path) {
    Buffer text = {0};
    buffer_add(&text, "minute_ms\tworst_frame_ms\tmod\tencounter\n");
    FOR_EACH (entry, entries)
        buffer_format(&text, "%.1f\t%.1f\t%s\t%s\n", entry->cost * 1000, entry->worst_frame * 1000,
                      entry->mod, entry->encounter);
    Error error = {0};
    insist(os_write_file(path, text.data, text.length, &error), &error);
    printf("\nEach encounter's figures are in %s\n", path);
    buffer_free(&text);
}

void bench_corpus(void) {
    ListedEncounter *listed = mod_list_read();
    Entry *entries = NULL;
    FOR_EACH (each, listed) arrput(entries, ((Entry){.mod = each->mod, .encounter = each->encounter}));
    print_minutes(entries);
    print_frames(entries);
    save_details(entries, SCRATCH "/corpus.tsv");
    FOR_EACH (entry, entries)
        if (entry->has_failed) printf("Left out, since it fails: %s, %s\n", entry->mod, entry->encounter);
    arrfree(entries);
    mod_list_free(listed);
}
