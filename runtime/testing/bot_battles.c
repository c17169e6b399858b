#include "testing/bot_battles.h"

#include "base/containers.h"

bool bot_battles_check(const TestPlan *plan, Error *error) {
    FOR_EACH (mod, plan->mods)
        if (plan->encounter && !files_find_script(mod->files, SCRIPT_ENCOUNTER, plan->encounter, error))
            return false;
    return true;
}

Job *bot_battles(const TestPlan *plan, int mod, JobKind kind, int *number) {
    Files *files = plan->mods[mod].files;
    Job *battles = NULL;
    char **encounters = plan->encounter ? NULL : files_encounters(files);
    if (plan->encounter) arrput(encounters, mem_string(plan->encounter));
    FOR_EACH (encounter, encounters) {
        const File *file = files_find_script(files, SCRIPT_ENCOUNTER, *encounter, NULL);
        for (int i = 0; i < (kind == JOB_DODGE ? plan->dodge : plan->explore); i++)
            if (is_in_shard(plan, (*number)++))
                arrput(battles,
                       ((Job){kind, mod, mem_string(file ? file->short_path : *encounter),
                              mem_string(kind == JOB_DODGE ? "dodge" : "explore"),
                              .encounter = mem_string(*encounter), .seed = (int64_t)plan->seed + i}));
    }
    strings_free(encounters);
    return battles;
}

bool is_last_of_encounter(const Job *battles, const Job *battle) {
    return battle == &arrlast(battles) || strcmp(battle[1].encounter, battle->encounter) != 0;
}
