// One battle of --explore, inside a worker.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// Lets a bot play. The result has any failure, and what was explored.
void explore_job_play(TestPlan *plan, const Job *job, JobResult *result);
// Plays it again, then leaves a screenshot and the shortest replay found that fails at the same place.
void explore_job_shorten(TestPlan *plan, const Job *job, JobResult *result);
