// The battles that --explore and --dodge play: each encounter of a mod, with each of a run of seeds.
#pragma once

#include "testing/job.h"
#include "testing/test_plan.h"

// Fails, having run nothing, if --encounter names one that a mod lacks.
bool bot_battles_check(const TestPlan *plan, Error *error);
// This shard's, for jobs_free, with those of one encounter together. `*number` counts the battles of every
// shard.
Job *bot_battles(const TestPlan *plan, int mod, JobKind kind, int *number);
bool is_last_of_encounter(const Job *battles, const Job *battle);
