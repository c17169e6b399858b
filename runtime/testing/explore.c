#include "testing/explore.h"

#include "base/containers.h"
#include "files/files.h"
#include "testing/artefacts.h"
#include "testing/explored.h"
#include "testing/shorten.h"

#include <inttypes.h>

// The battles that failed at one place.
typedef struct Finding {
    Error place;
    int battles;
    cJSON *job, *result; // of the one that failed soonest
} Finding;

typedef struct Exploration {
    Reporter *reporter;
    Finding *findings; // stb_ds array
    int reported;      // of those
    int battles;
    cJSON *explored;
    bool has_encounter_failed;
} Exploration;

bool explore_check(const TestPlan *plan, Error *error) {
    FOR_EACH (mod, plan->mods)
        if (plan->encounter && !files_find_script(mod->files, SCRIPT_ENCOUNTER, plan->encounter, error))
            return false;
    return true;
}

// `*number` counts the battles of every shard.
static void add_battles(cJSON *jobs, const TestPlan *plan, int mod, const char *encounter, int *number) {
    const File *file = files_find_script(plan->mods[mod].files, SCRIPT_ENCOUNTER, encounter, NULL);
    cJSON *job = NULL;
    for (int i = 0; i < plan->explore; i++) {
        if (!is_in_shard(plan, (*number)++)) continue;
        char *seed = mem_format("%" PRId64, (int64_t)plan->seed + i);
        job = add_job(jobs, "explore", mod);
        cJSON_AddStringToObject(job, "encounter", encounter);
        cJSON_AddStringToObject(job, "file", file ? file->short_path : encounter);
        cJSON_AddStringToObject(job, "name", "explore");
        cJSON_AddStringToObject(job, "seed", seed);
        cJSON_AddNumberToObject(job, "number", i);
        mem_free(seed);
    }
    if (job) cJSON_AddTrueToObject(job, "is_last");
}

static Finding *finding_for(Exploration *exploration, const cJSON *result) {
    Finding wanted = {0};
    error_at(&wanted.place, field_text(result, "file"), field_int(result, "line"), "%s",
             field_text(result, "message"));
    FOR_EACH (finding, exploration->findings)
        if (is_same_place(&finding->place, &wanted.place)) return finding;
    arrput(exploration->findings, wanted);
    return &arrlast(exploration->findings);
}

static void note_failure(Exploration *exploration, const cJSON *job, const cJSON *result) {
    Finding *finding = finding_for(exploration, result);
    exploration->has_encounter_failed = true;
    if (finding->battles++ > 0 && field_int(finding->result, "frame") <= field_int(result, "frame")) return;
    cJSON_Delete(finding->job);
    cJSON_Delete(finding->result);
    finding->job = cJSON_Duplicate(job, true);
    finding->result = cJSON_Duplicate(result, true);
}

static void hear_battle(void *user, const cJSON *job, const cJSON *result) {
    Exploration *exploration = user;
    exploration->battles++;
    reporter_add_work(exploration->reporter, job, result);
    explored_merge(exploration->explored, result);
    if (is_failure(result)) note_failure(exploration, job, result);
    if (!field(job, "is_last")) return;
    if (!exploration->has_encounter_failed) reporter_add_verdict(exploration->reporter, job, result);
    exploration->has_encounter_failed = false;
}

// If shortening itself came to grief, the finding still stands.
static void hear_shortened(void *user, const cJSON *job, const cJSON *result) {
    Exploration *exploration = user;
    const Finding *finding = &exploration->findings[exploration->reported++];
    cJSON *verdict = cJSON_Duplicate(field(result, "frame") ? result : finding->result, true);
    char *note = mem_format("%d of %d battles failed here", finding->battles, exploration->battles);
    add_to_list(verdict, "notes", note);
    reporter_add_verdict(exploration->reporter, job, verdict);
    mem_free(note);
    cJSON_Delete(verdict);
}

static void report_findings(Exploration *exploration) {
    cJSON *jobs = cJSON_CreateArray();
    FOR_EACH (finding, exploration->findings) {
        cJSON_SetValuestring(field(finding->job, "kind"), "shorten");
        cJSON_AddItemToArray(jobs, finding->job);
    }
    worker_pool_run(exploration->reporter->worker_pool, jobs, hear_shortened, exploration);
    cJSON_Delete(jobs);
    FOR_EACH (finding, exploration->findings) cJSON_Delete(finding->result);
    arrfree(exploration->findings);
}

// Frees the names.
static void report_missed(const char *kind, char **names) {
    FOR_EACH (name, names) print_labelled(INK_YELLOW, "missed", "%s never reached: %s", kind, *name);
    strings_free(names);
}

static void explore_mod(Reporter *reporter, int mod_index, int *number) {
    const TestPlan *plan = reporter->plan;
    const TestedMod *mod = &plan->mods[mod_index];
    cJSON *jobs = cJSON_CreateArray();
    char **encounters = plan->encounter ? NULL : files_encounters(mod->files);
    if (plan->encounter) arrput(encounters, mem_string(plan->encounter));
    FOR_EACH (encounter, encounters) add_battles(jobs, plan, mod_index, *encounter, number);
    strings_free(encounters);

    Exploration exploration = {.reporter = reporter, .explored = cJSON_CreateObject()};
    worker_pool_run(reporter->worker_pool, jobs, hear_battle, &exploration);
    report_findings(&exploration);
    if (exploration.battles > 0) {
        report_missed("wave", explored_missed_waves(exploration.explored, mod->files));
        report_missed("command",
                      explored_missed_commands(exploration.explored, mod->files, &plan->setup.start.limits));
    }
    cJSON_Delete(exploration.explored);
    cJSON_Delete(jobs);
}

void explore_run(Reporter *reporter) {
    for (int mod = 0, number = 0; mod < arrlen(reporter->plan->mods); mod++)
        explore_mod(reporter, mod, &number);
}
