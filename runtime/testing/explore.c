#include "testing/explore.h"

#include "base/containers.h"
#include "testing/explored.h"
#include "testing/shorten.h"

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
    bool has_encounter_failed;
} Exploration;

bool explore_check(const TestPlan *plan, Error *error) {
    FOR_EACH (mod, plan->mods)
        if (plan->encounter && !files_find_script(mod->files, SCRIPT_ENCOUNTER, plan->encounter, error))
            return false;
    return true;
}

// `*number` counts the battles of every shard.
static void add_battles(Job **jobs, const TestPlan *plan, int mod, const char *encounter, int *number) {
    const File *file = files_find_script(plan->mods[mod].files, SCRIPT_ENCOUNTER, encounter, NULL);
    for (int i = 0; i < plan->explore; i++)
        if (is_in_shard(plan, (*number)++))
            arrput(*jobs, ((Job){JOB_EXPLORE, mod, mem_string(file ? file->short_path : encounter),
                                 mem_string("explore"), .encounter = mem_string(encounter),
                                 .seed = (int64_t)plan->seed + i}));
}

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
    if (result->failed) note_failure(exploration, job, result);
    if (job < &arrlast(exploration->battles) && strcmp(job[1].encounter, job->encounter) == 0) return;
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

// Frees the names.
static void report_missed(const char *kind, char **names) {
    FOR_EACH (name, names) print_labelled(LABEL_YELLOW, "missed", "%s never reached: %s", kind, *name);
    strings_free(names);
}

static void explore_mod(Reporter *reporter, int mod_index, int *number) {
    const TestPlan *plan = reporter->plan;
    const TestedMod *mod = &plan->mods[mod_index];
    Exploration exploration = {.reporter = reporter};
    char **encounters = plan->encounter ? NULL : files_encounters(mod->files);
    if (plan->encounter) arrput(encounters, mem_string(plan->encounter));
    FOR_EACH (encounter, encounters) add_battles(&exploration.battles, plan, mod_index, *encounter, number);
    strings_free(encounters);

    worker_pool_run(reporter->workers, exploration.battles, receive_battle, &exploration);
    report_findings(&exploration);
    if (exploration.battles) {
        report_missed("wave", explored_missed_waves(&exploration.explored, mod));
        report_missed("command",
                      explored_missed_commands(&exploration.explored, mod, &plan->setup.start.limits));
    }
    explored_free(&exploration.explored);
    jobs_free(exploration.battles);
}

void explore_run(Reporter *reporter) {
    for (int mod = 0, number = 0; mod < arrlen(reporter->plan->mods); mod++)
        explore_mod(reporter, mod, &number);
}
