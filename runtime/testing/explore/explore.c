#include "testing/explore/explore.h"

#include "base/containers.h"
#include "testing/bot_battles.h"
#include "testing/explore/explored.h"
#include "testing/explore/shorten.h"

// The battles that failed at one place.
typedef struct Finding {
    int battles;
    const Job *job; // of the one that failed soonest
    JobResult result;
} Finding;

typedef struct Exploration {
    Reporter *reporter;
    Job *battles;      // stb_ds array
    Finding *findings; // likewise
    int reported;      // of those
    Explored explored;
    int cut_short; // battles that ran out of time
    bool has_encounter_failed;
} Exploration;

static Finding *finding_for(Exploration *exploration, const Error *failure) {
    FOR_EACH (finding, exploration->findings)
        if (is_same_place(&finding->result.failure, failure)) return finding;
    arrput(exploration->findings, (Finding){0});
    return &arrlast(exploration->findings);
}

static void note_failure(Exploration *exploration, const Job *job, JobResult *result) {
    Finding *finding = finding_for(exploration, &result->failure);
    exploration->has_encounter_failed = true;
    if (finding->battles++ > 0 && finding->result.frame <= result->frame) return;
    JobResult later = finding->result;
    finding->job = job;
    finding->result = *result;
    *result = later;
}

static void receive_battle(void *user, const Job *job, JobResult *result) {
    Exploration *exploration = user;
    reporter_add_work(exploration->reporter, job, result);
    explored_merge(&exploration->explored, &result->explored);
    exploration->cut_short += !result->failed && result->seconds >= exploration->reporter->plan->timeout;
    if (result->failed) note_failure(exploration, job, result);
    if (!is_last_of_encounter(exploration->battles, job)) return;
    if (!exploration->has_encounter_failed) reporter_add_verdict(exploration->reporter, job, result);
    exploration->has_encounter_failed = false;
}

// If the worker crashed or hung while shortening, the original failure is reported.
static void receive_shortened(void *user, const Job *job, JobResult *result) {
    Exploration *exploration = user;
    Finding *finding = &exploration->findings[exploration->reported++];
    if (result->frame == NO_BATTLE) result = &finding->result;
    arrput(result->notes,
           mem_format("%d of %d battles failed here", finding->battles, (int)arrlen(exploration->battles)));
    reporter_add_verdict(exploration->reporter, job, result);
}

static void report_findings(Exploration *exploration) {
    Job *jobs = NULL; // which borrow the battles' strings
    FOR_EACH (finding, exploration->findings) {
        arrput(jobs, *finding->job);
        arrlast(jobs).kind = JOB_SHORTEN;
    }
    worker_pool_run(exploration->reporter->workers, jobs, receive_shortened, exploration);
    arrfree(jobs);
    FOR_EACH (finding, exploration->findings) job_result_free(&finding->result);
    arrfree(exploration->findings);
}

static void explore_mod(Reporter *reporter, int mod_index, int *number) {
    const TestPlan *plan = reporter->plan;
    Exploration exploration = {.reporter = reporter,
                               .battles = bot_battles(plan, mod_index, JOB_EXPLORE, number)};

    worker_pool_run(reporter->workers, exploration.battles, receive_battle, &exploration);
    report_findings(&exploration);
    if (exploration.cut_short > 0)
        print_labelled(LABEL_YELLOW, "cut",
                       "%d of %d battles ran out of time; a longer --timeout may reach more",
                       exploration.cut_short, (int)arrlen(exploration.battles));
    if (exploration.battles) explored_print_missed(&exploration.explored, plan, exploration.battles, true);
    explored_free(&exploration.explored);
    jobs_free(exploration.battles);
}

void explore_run(Reporter *reporter) {
    for (int mod = 0, number = 0; mod < arrlen(reporter->plan->mods); mod++)
        explore_mod(reporter, mod, &number);
}
