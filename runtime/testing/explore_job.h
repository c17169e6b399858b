// One battle of --explore, inside a worker. A job has a "mod", an "encounter" and the "number" of its seed.
#pragma once

#include "testing/fields.h"
#include "testing/test_plan.h"

// Lets a bot play. Beside any failure, the result has the scripts that were "loaded", and the ACT commands
// that were "offered" and "chosen", as explored_command names them.
void explore_job_play(TestPlan *plan, const cJSON *job, cJSON *result);
// Plays it again, then leaves a screenshot and the shortest replay found that fails at the same place.
void explore_job_shorten(TestPlan *plan, const cJSON *job, cJSON *result);
