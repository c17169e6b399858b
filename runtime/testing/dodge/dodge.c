#include "testing/dodge/dodge.h"

#include "base/containers.h"
#include "base/words.h"
#include "testing/bot_battles.h"
#include "testing/dodge/dodge_job.h"
#include "testing/explore/explored.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDEST_NAME = 40 };

#define ROW_FORMAT "%-*s  %-12s  %-7s  %s"

typedef struct DodgeReport {
    Reporter *reporter;
    Job *battles;        // stb_ds arrays
    WaveRecord *records; // of the present encounter
    bool has_failed;     // one of its battles
    Explored explored;
} DodgeReport;

// The caller frees it.
static char *describe_example(const TurnExample *example) {
    if (example->hits)
        return mem_format("no way found: at best %d hit%s, from frame %d with seed %" PRId64, example->hits,
                          plural(example->hits), example->first_hit, example->seed);
    if (!example->has_ended)
        return mem_format("the turn from frame %d with seed %" PRId64
                          " had no hit, but had not ended; try more --frames",
                          example->began, example->seed);
    return mem_format("%s%s", example->replay ? example->replay : "",
                      example->follows_hit ? " (an earlier turn has hits)" : "");
}

static void print_row(const WaveRecord *record, int width) {
    char dodged[32], margin[16] = "-", *description = describe_example(&record->example);
    snprintf(dodged, sizeof dodged, "%d of %d", record->dodged, record->turns);
    if (record->margin != NO_MARGIN) snprintf(margin, sizeof margin, "%d px", record->margin);
    bool has_failed = record->example.hits > 0, has_ended = record->example.has_ended;
    LabelColor color = has_failed ? LABEL_RED : has_ended ? LABEL_GREEN : LABEL_YELLOW;
    const char *label = has_failed ? "FAIL" : has_ended ? "dodged" : "cut";
    print_labelled(color, label, ROW_FORMAT, width, record->name, dodged, margin, description);
    mem_free(description);
}

static void add_case(Reporter *reporter, const Job *battle, const WaveRecord *record) {
    const TurnExample *example = &record->example;
    Job test = {.mod = battle->mod, .file = battle->file, .name = record->name, .seed = example->seed};
    JobResult result = {.failed = example->hits > 0,
                        .frame = example->first_hit,
                        .replay = example->replay,
                        .screenshot = example->screenshot};
    error_set(&result.failure, "no way found through \"%s\" in %d of %d turn%s; the fewest hits were %d",
              record->name, record->turns - record->dodged, record->turns, plural(record->turns),
              example->hits);
    reporter_add_case(reporter, &test, &result);
}

static void print_table(DodgeReport *report, const Job *battle) {
    const TestPlan *plan = report->reporter->plan;
    int width = (int)strlen("Wave");
    FOR_EACH (record, report->records)
        width = max_int(width, min_int((int)strlen(record->name), WIDEST_NAME));
    print_line(stdout, "%s%s%s%s", arrlen(plan->mods) > 1 ? plan->mods[battle->mod].name : "",
               arrlen(plan->mods) > 1 ? "/" : "", battle->file,
               report->records || report->has_failed ? "" : ": no wave was reached");
    if (report->records)
        print_labelled(LABEL_YELLOW, "", ROW_FORMAT, width, "Wave", "Turns dodged", "Margin", "Replay");
    FOR_EACH (record, report->records) print_row(record, width);
    FOR_EACH (record, report->records) {
        add_case(report->reporter, battle, record);
        mem_free(record->name);
        mem_free(record->example.replay);
        mem_free(record->example.screenshot);
    }
    arrfree(report->records);
    report->has_failed = false;
}

static void receive_battle(void *user, const Job *job, JobResult *result) {
    DodgeReport *report = user;
    reporter_add_work(report->reporter, job, result);
    explored_merge(&report->explored, &result->explored);
    FOR_EACH (record, result->waves) wave_records_add(&report->records, *record);
    arrfree(result->waves);
    report->has_failed |= result->failed;
    if (result->failed)
        reporter_add_verdict(report->reporter, job, result);
    else
        FOR_EACH (note, result->notes) print_line(stderr, "warning: %s", *note);
    if (is_last_of_encounter(report->battles, job)) print_table(report, job);
}

void dodge_run(Reporter *reporter) {
    for (int mod = 0, number = 0; mod < arrlen(reporter->plan->mods); mod++) {
        DodgeReport report = {reporter, bot_battles(reporter->plan, mod, JOB_DODGE, &number),
                              .records = NULL};
        worker_pool_run(reporter->workers, report.battles, receive_battle, &report);
        if (report.battles) explored_print_missed(&report.explored, reporter->plan, report.battles, false);
        explored_free(&report.explored);
        jobs_free(report.battles);
    }
}
